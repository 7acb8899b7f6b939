import type { Route } from "../../search/route.js";
import type { Search } from "../../queries/search.js";
import type { Cell } from "../../grid/cell.js";
import type { Lattice } from "../../grid/lattice.js";
import type { Job } from "./frame-budget.js";

/** A search that runs within the frame budget. It starts at its first slice, so one that is cancelled before costs nothing. */
export class SearchJob implements Job {
  readonly distance: number;
  private readonly start: () => Search;
  private readonly deliver: (route: Route) => void;
  private search: Search | undefined;

  constructor(distance: number, start: () => Search, deliver: (route: Route) => void) {
    this.distance = distance;
    this.start = start;
    this.deliver = deliver;
  }

  work(cells: number): boolean {
    const search = (this.search ??= this.start());
    if (!search.step(cells)) return false;
    const route = search.route!;
    this.release();
    this.deliver(route);
    return true;
  }

  release(): void {
    this.search?.release();
    this.search = undefined;
  }
}

export function distanceToNearest(lattice: Lattice, from: Cell, goals: readonly Cell[]): number {
  return goals.length > 0 ? lattice.distance(from, goals[indexOfNearest(lattice, from, goals)]) : 0;
}

/** The first of equals. */
export function indexOfNearest(lattice: Lattice, from: Cell, cells: readonly Cell[]): number {
  let nearest = 0;
  let least = Infinity;
  cells.forEach((cell, index) => {
    const distance = lattice.distance(from, cell);
    if (distance < least) [nearest, least] = [index, distance];
  });
  return nearest;
}
