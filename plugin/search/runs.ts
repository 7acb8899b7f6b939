import type { Link } from "../grid/links.js";
import type { Patch } from "../grid/patch.js";
import type { StepGraph } from "../grid/step-graph.js";
import { ROUNDING } from "./open-list.js";
import { BY_LINK, idsAlong, type Leg } from "./legs.js";

/** The "direction" of a run that is an any-angle line. */
export const BY_LINE = BY_LINK + 1;

/** A leg, or a part of one, over ground of one cost. It holds its prices, so that later edits cannot change a route. */
export interface Run extends Leg {
  /** The length of each of its `count` steps. A link or a line is one step. */
  readonly stepLength: number;
  /** What a length of 1 costs, with and without the query's extra costs. */
  readonly rate: number;
  readonly groundRate: number;
  readonly link: Link | undefined;
}

export function costOfRun(run: Run): number {
  return run.count * run.stepLength * run.rate;
}

/** Adds a run to a list, as part of the last one if they are alike. */
export function appendRun(runs: Run[], run: Run): void {
  const last = runs.at(-1);
  if (last?.direction === run.direction && !run.link && last.rate === run.rate && last.groundRate === run.groundRate) {
    last.count += run.count;
    last.to = run.to;
  } else {
    runs.push(run);
  }
}

/** Prices legs on today's ground. The patch, if any, must be applied. */
export function runsOf(graph: StepGraph, patch: Patch | undefined, start: number, legs: readonly Leg[]): Run[] {
  const { costs, lattice, metric } = graph;
  const isEven = graph.census.isEven && !patch;
  const runs: Run[] = [];
  let id = start;
  for (const { direction, count, to } of legs) {
    if (direction === BY_LINK) {
      const link = graph.links.cheapest(id, to)!;
      runs.push({ direction, count, to, stepLength: 1, rate: link.cost, groundRate: link.cost, link });
      id = to;
    }
    while (id !== to) {
      const offset = lattice.offsets[direction];
      const rate = isEven ? graph.census.lowest : costs[id + offset];
      const groundRate = patch ? patch.groundAt(id + offset) : rate;
      let steps = isEven ? count : 1;
      id += steps * offset;
      for (
        ;
        id !== to && costs[id + offset] === rate && (!patch || patch.groundAt(id + offset) === groundRate);
        id += offset
      )
        steps++;
      runs.push({
        direction,
        count: steps,
        to: id,
        stepLength: metric.lengths[direction],
        rate,
        groundRate,
        link: undefined,
      });
    }
  }
  return runs;
}

/** The longest start of the runs that costs no more than `budget` and ends where `mayEndAt`. */
export function runsWithin(
  graph: StepGraph,
  runs: readonly Run[],
  budget: number,
  mayEndAt: (id: number) => boolean,
): Run[] {
  const kept: Run[] = [];
  let pending: Run[] = [];
  let cost = 0;
  for (const run of runs) {
    for (const to of idsAlong(graph.lattice, run)) {
      cost += run.stepLength * run.rate;
      if (cost > budget * ROUNDING) return kept;
      pending.push({ ...run, count: 1, to });
      if (!mayEndAt(to)) continue;
      for (const step of pending) appendRun(kept, step);
      pending = [];
    }
  }
  return kept;
}
