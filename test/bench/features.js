// Each feature of the core at three sizes. Every map repeats one 32 x 32 tile, so a local job is the same job on each.
import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { countryMap } from "../support/maps.js";

export const SIZES = [32, 256, 2048];
const TILE = countryMap(32, 21).costs.map((cost) => (cost === Infinity ? 8 : cost));
const at = (col, row) => ({ col, row });

/** Microseconds a call: the mean over 100 ms, after 30 ms to warm up. */
function timeCalls(work) {
  const meanOver = (ms) => {
    const start = performance.now();
    let calls = 0;
    for (let batch = 1; performance.now() - start < ms; batch = Math.min(2 * batch, 256)) {
      for (let left = batch; left > 0; left--) work(calls++);
    }
    return (1000 * (performance.now() - start)) / calls;
  };
  meanOver(30);
  return meanOver(100);
}

function timeOnce(work) {
  const start = performance.now();
  work();
  return 1000 * (performance.now() - start);
}

/** By feature, microseconds. */
export function timeFeatures(size) {
  const costs = Float64Array.from(
    { length: size * size },
    (_, index) => TILE[(Math.floor(index / size) % 32) * 32 + (index % 32)],
  );
  const [from, near, far, cell, vault] = [at(3, 3), at(13, 9), at(size - 2, size - 3), at(8, 6), at(24, 24)];
  for (const col of [23, 24, 25])
    for (const row of [23, 24, 25]) if (col !== 24 || row !== 24) costs[row * size + col] = Infinity;
  const crowd = Array.from({ length: 8 }, (_, index) => at(5 + index, 5 + (index % 3)));
  const times = {};
  let finder;
  times["`new Grid` and the first query"] = timeOnce(() => {
    finder = new Pathfinder(new Grid({ width: size, height: size, costs }));
    finder.findPath(from, near);
  });
  const { grid } = finder;
  times["Across the map, unprepared"] = timeCalls(() => finder.findPath(from, far));
  times["`prepare`"] = timeOnce(() => finder.prepare());
  const field = finder.flowField(near);
  const toggle = (call) => (call % 2 ? grid.clearCost(cell) : grid.setCost(cell, Infinity));
  times["A whole flow field"] = timeOnce(() => field.costAt(far));
  const features = {
    "Across the map": () => finder.findPath(from, far),
    "Across the map, smooth": () => finder.findPath(from, far, { smooth: true }),
    "A short query": () => finder.findPath(from, near),
    "A short query, avoiding 8 cells": () => finder.findPath(from, near, { avoid: crowd }),
    "A short query, `within: 3`": () => finder.findPath(from, near, { within: 3 }),
    "A cut-off goal": () => finder.findPath(from, vault),
    "`closest` to a cut-off goal": () => finder.findPath(from, vault, { closest: true }),
    "`range`, budget 8": () => finder.range(near, 8),
    "`wouldBlock`, 2 x 2": () => finder.wouldBlock([at(8, 8), at(9, 8), at(8, 9), at(9, 9)], from, far),
    "`lineOfSight`, 12 cells": () => finder.lineOfSight(from, near),
    "`spotsAround`, 20 units": () => finder.spotsAround(near, 20),
    "`field.next`": () => field.next(from),
    "An edit and a short query": (call) => [toggle(call), finder.findPath(from, near)],
    "An edit and `field.next` near it": (call) => [toggle(call), field.next(from)],
  };
  for (const [name, work] of Object.entries(features)) times[name] = timeCalls(work);
  return times;
}
