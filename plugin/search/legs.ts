import { DIRECTIONS, firstDirection, NOWHERE } from "../grid/lattice.js";
import { LINKED, type StepGraph } from "../grid/step-graph.js";
import type { Explorer } from "./explorer.js";

/** The "direction" of a leg that is a link. */
export const BY_LINK = DIRECTIONS;

/** Some steps in one direction, or one link. */
export interface Leg {
  readonly direction: number;
  count: number;
  /** The id where it ends. */
  to: number;
}

export function appendLeg(legs: Leg[], direction: number, count: number, to: number): void {
  if (count === 0) return;
  const last = legs.length > 0 ? legs[legs.length - 1] : undefined;
  if (last?.direction === direction && direction !== BY_LINK) {
    last.count += count;
    last.to = to;
  } else {
    legs.push({ direction, count, to });
  }
}

/** Whether `count` steps in one direction are all legal. */
export function isClearRun({ steps, lattice }: StepGraph, id: number, direction: number, count: number): boolean {
  const offset = lattice.offsets[direction];
  const bit = 1 << direction;
  for (; count > 0 && steps[id] & bit; count--) id += offset;
  return count === 0;
}

/** The ids from the explorer's seed to `end`, last first. */
export function ancestry({ parents }: Explorer, end: number): number[] {
  const ids: number[] = [];
  for (let id = end; id !== NOWHERE; id = parents[id]) ids.push(id);
  return ids;
}

/** The legs through `ids`, last first, each of which is one step or link from the next. Undefined if an edit took one away. */
export function legsThrough(graph: StepGraph, ids: readonly number[]): Leg[] | undefined {
  const legs: Leg[] = [];
  for (let index = ids.length - 1; index > 0; index--) {
    const from = ids[index];
    const to = ids[index - 1];
    let direction = graph.directionOfStep(from, to);
    if (direction === BY_LINK || graph.steps[from] & LINKED) {
      const cost = graph.stepCost(from, to);
      if (cost === Infinity) return undefined;
      if (cost < graph.metric.lengths[direction] * graph.costs[to]) direction = BY_LINK;
    }
    appendLeg(legs, direction, 1, to);
  }
  return legs;
}

/** A shortest walk over open ground with one turn at most: so many steps in one direction, and so many in another. */
export interface Bend {
  readonly first: number;
  readonly firstCount: number;
  readonly second: number;
  readonly secondCount: number;
}

/** Splits a change in x and y between the two directions on either side of it. Either count may be 0. */
export function bendFor({ lattice, metric }: StepGraph, dx: number, dy: number): Bend {
  const { stepX, stepY } = lattice;
  let first = 31 - Math.clz32(metric.directions);
  for (let bits = metric.directions; ; bits &= bits - 1) {
    const second = firstDirection(bits);
    const firstShare = dx * stepY[second] - dy * stepX[second];
    const secondShare = dy * stepX[first] - dx * stepY[first];
    if (firstShare >= 0 && secondShare >= 0) {
      const area = stepX[first] * stepY[second] - stepY[first] * stepX[second];
      return { first, firstCount: (firstShare / area) | 0, second, secondCount: (secondShare / area) | 0 };
    }
    first = second;
  }
}
