import type { Member } from "./member.js";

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
  const { crowd, finder, plan, body } = member;
  const { lattice, barriers } = finder.grid;
  const underfoot = finder.costAt(body.cell);
  const usualCost = underfoot > 0 && underfoot < Infinity ? underfoot : 1;
  const open: Spot[] = [{ id: body.id, effort: 0 }];
  const efforts = new Map([[body.id, 0]]);

  for (let spot; (spot = open.pop()) && crowd.allowance-- > 0;) {
    if (spot.effort > efforts.get(spot.id)!) continue;
    yield spot;
    for (const step of finder.neighbours(lattice.cellOf(spot.id))) {
      const id = lattice.idOf(step.col, step.row);
      const best = efforts.get(id) ?? Infinity;
      let effort = spot.effort + Math.max(step.cost / usualCost, 0.25);
      if (effort >= best || body.touches(id, plan.avoid) || (effort += tollOf(id)) >= best) continue;
      if (mustReturn && (step.link || barriers.exist) && plan.stepCost(id, spot.id) === Infinity) continue;
      efforts.set(id, effort);
      open.splice(open.findLastIndex((other) => other.effort > effort) + 1, 0, { id, effort, parent: spot });
    }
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
