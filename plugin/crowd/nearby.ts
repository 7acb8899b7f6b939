import type { Member } from "./member.js";

/** Keeps a search local on ground that costs next to nothing. */
const LEAST_EFFORT = 0.25;

/** A cell that a member could walk to. `effort` is about the number of steps, tolls included. */
export interface Spot {
  readonly id: number;
  readonly effort: number;
  readonly parent?: Spot;
}

/**
 * The cells around a member, nearest first, starting with its own. `tollOf` adds to a cell's effort; Infinity bars it.
 * Unlike a Pathfinder's searches this needs no memory for the whole map, and stops when the turn's allowance is spent.
 */
export function* spotsNear(member: Member, tollOf: (id: number) => number, mustReturn = false): Generator<Spot> {
  const { crowd, finder, plan, footing } = member;
  const { graph } = finder;
  const underfoot = graph.costs[footing.id];
  const usualCost = underfoot > 0 && underfoot < Infinity ? underfoot : 1;
  const open: Spot[] = [{ id: footing.id, effort: 0 }];
  const efforts = new Map([[footing.id, 0]]);

  while (open.length > 0 && crowd.allowance-- > 0) {
    const spot = open.pop()!;
    if (spot.effort > efforts.get(spot.id)!) continue;
    yield spot;
    graph.forEachStep(spot.id, (id, cost, link) => {
      const best = efforts.get(id) ?? Infinity;
      let effort = spot.effort + Math.max(cost / usualCost, LEAST_EFFORT);
      if (effort >= best || footing.touches(id, plan.avoid) || (effort += tollOf(id)) >= best) return;
      if (mustReturn && (link || crowd.grid.barriers.exist) && graph.stepCost(id, spot.id) === Infinity) return;
      efforts.set(id, effort);
      open.splice(open.findLastIndex((other) => other.effort > effort) + 1, 0, { id, effort, parent: spot });
    });
  }
}

/** The steps from the member's own cell to a spot. */
export function stepsTo(spot: Spot): number[] {
  const steps = [];
  for (; spot.parent; spot = spot.parent) steps.unshift(spot.id);
  return steps;
}

/** The steps to the nearest spot that `fits`. */
export function stepsToFirst(spots: Iterable<Spot>, fits: (id: number) => boolean): number[] | undefined {
  for (const spot of spots) if (spot.parent && fits(spot.id)) return stepsTo(spot);
  return undefined;
}
