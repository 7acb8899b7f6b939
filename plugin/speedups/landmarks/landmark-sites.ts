import type { UnitGraph } from "../../grid/graph/unit-graph.js";
import type { Lattice } from "../../grid/lattice.js";

const SAMPLE_COUNT = 2048;
/** A region with a smaller share of the open cells gets no landmarks: searching all of it is quick anyway. */
const SMALLEST_SHARE = 1 / 64;

/** Cells spread evenly over each large region, among which landmarks are chosen. One table serves every region. */
export function sampleRegions({ costs, regions }: UnitGraph): number[][] {
  const byRegion = new Map<number, number[]>();
  const tries = Math.min(costs.length, SAMPLE_COUNT);
  let total = 0;
  for (let index = 0; index < tries; index++) {
    // A fixed stride could line up with the rows, so each sample is shifted by the golden ratio.
    const id = Math.floor(((index + ((index * 0.618033988749895) % 1)) * costs.length) / tries);
    if (costs[id] === Infinity) continue;
    const region = regions.at(id);
    if (!byRegion.has(region)) byRegion.set(region, []);
    byRegion.get(region)!.push(id);
    total++;
  }
  return [...byRegion.values()].filter((samples) => samples.length >= total * SMALLEST_SHARE);
}

/** For open country: the sample nearest to a point on the box round them all, `turn` of the way round it. */
export function siteOnRim(lattice: Lattice, ids: readonly number[], turn: number): number {
  const along = (values: number[], phase: number): number => {
    const share = Math.min(1, Math.max(0, Math.abs(4 * ((turn + phase) % 1) - 2) - 0.5));
    return Math.min(...values) * share + Math.max(...values) * (1 - share);
  };
  const xs = ids.map((id) => lattice.xOf(id));
  const ys = ids.map((id) => lattice.yOf(id));
  const [x, y] = [along(xs, 0.125), along(ys, 0.375)];
  const distances = xs.map((_, index) => lattice.lengthOf(xs[index] - x, ys[index] - y));
  return ids[distances.indexOf(Math.min(...distances))];
}

/** For dungeons and mazes: the sample that is farthest from the landmarks so far. */
export function farthestSite(ids: readonly number[], costFromNearest: (id: number) => number): number {
  const costs = ids.map(costFromNearest);
  return ids[costs.indexOf(Math.max(...costs))];
}
