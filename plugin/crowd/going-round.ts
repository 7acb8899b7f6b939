import type { Cell } from "../grid/cell.js";
import type { Search } from "../queries/search.js";
import type { Member } from "./member.js";
import { spotsNear, stepsTo } from "./nearby.js";

/** The cells of a search across the map that one turn pays for. */
const SLICE = 2000;

/** How far, in steps, a member looks for a place nearer to a goal that is taken. */
const SETTLING_RANGE = 8;

/** Looks for free cells that lead back onto the way, at most `slack` steps longer. Returns whether there are any. */
export function goRound(member: Member, slack: number): boolean {
  const { footing, plan, finder } = member;
  const { near, field } = plan;
  const fieldCostAt = (id: number): number => field!.costAt(finder.grid.lattice.cellOf(id));
  const isFree = (id: number): boolean => footing.isFreeAt(id);
  const firstFree = near.findIndex((id, index) => index > 0 && isFree(id));
  const reach = 1.5 * (Math.max(firstFree, 1) + 1) + slack;

  for (const spot of spotsNear(member, (id) => (isFree(id) ? 0 : Infinity))) {
    if (spot.effort > reach) break;
    const passed = near.indexOf(spot.id) + 1;
    const isFurtherDownField = field && spot.parent && fieldCostAt(spot.id) <= fieldCostAt(near[1] ?? near[0]);
    if (passed < Math.min(2, near.length) && !isFurtherDownField) continue;
    const steps = stepsTo(spot);
    if (steps.length === 0 || footing.blockersOf(steps[0]).length > 0) continue;
    plan.divert(field ? Infinity : passed, steps);
    return true;
  }
  return false;
}

/** For a goal that is taken: heads for the cell nearest to it, or for a field's other goal. False if it is there. */
export function drawNearer(member: Member): boolean {
  const { footing, plan, finder } = member;
  const { lattice } = finder.grid;
  const goal = plan.way.at(-1)!;
  const distanceOf = (id: number): number => {
    const cell = lattice.cellOf(id);
    return plan.field?.costAt(cell) === 0 ? 0 : lattice.distance(cell, lattice.cellOf(goal));
  };
  let best = { id: footing.id, effort: 0 };
  for (const spot of spotsNear(member, (id) => (member.isTaken(id) ? Infinity : 0))) {
    if (spot.effort > SETTLING_RANGE) break;
    if (distanceOf(spot.id) < distanceOf(best.id)) best = spot;
  }
  plan.divert(Infinity, stepsTo(best).concat(distanceOf(best.id) > 0 ? goal : []));
  return best.id !== footing.id;
}

/** Searches the whole map for another way, a slice a turn. A crowd runs one at a time, as each borrows much memory. */
export class Rerouter {
  private owner: Member | undefined;
  private search: Search | undefined;

  /** Returns whether the member has a new way, or undefined while that is not known yet. */
  advance(member: Member, blockers: Member[]): boolean | undefined {
    const { footing, plan, finder, crowd } = member;
    const { lattice } = finder.grid;
    if (this.owner?.isSilent) this.cancel(this.owner);
    if (!this.owner) {
      const cellsOf = (ids: Iterable<number>): Cell[] => Array.from(ids, (id) => lattice.cellOf(id));
      const goal = plan.way.at(-1)!;
      // Whoever is on the goal is dealt with on getting there.
      const spared = plan.field ? [] : footing.othersOn(goal).filter((other) => !blockers.includes(other));
      const obstacles = [...crowd.members].filter(
        (other) => (other.standsGround || blockers.includes(other)) && !spared.includes(other),
      );
      const avoid = cellsOf([...plan.avoid, ...obstacles.flatMap((other) => other.footing.cover())]);
      this.search = finder.search(footing.cell, plan.field?.goals ?? cellsOf([goal]), { avoid });
      this.owner = member;
    }
    if (this.owner !== member || !this.search!.step(SLICE)) return undefined;

    const { status, cells } = this.search!.route!;
    this.cancel(member);
    if (status === "found")
      plan.divert(
        Infinity,
        cells.slice(1).map(({ col, row }) => lattice.idOf(col, row)),
      );
    return status === "found";
  }

  cancel(member: Member): void {
    if (this.owner !== member) return;
    this.search!.release();
    this.owner = this.search = undefined;
  }
}
