import type { Cell } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import { refuse } from "../grid/misuse.js";
import type { Route } from "../search/route.js";
import type { Attempt } from "./attempt.js";

/** A cell that a search has reached. */
export interface SearchCell extends Cell {
  /** The cost from the start, and the estimate of the rest. */
  readonly g: number;
  readonly h: number;
  /** Undefined at the start. */
  readonly parent: Cell | undefined;
}

/** A query that runs a few cells at a time. Any number may be in flight, between other queries and edits. */
export class Search {
  /** Set once the search is done. It is legal at that moment, and the cheapest unless the map changed meanwhile. */
  route: Route | undefined;
  private readonly newAttempt: () => Attempt;
  private attempt: Attempt | undefined;
  /** Doubles whenever an edit spoils an attempt, so that the search ends however often the map changes. */
  private haste = 1;
  private isReleased = false;

  /** @internal */
  constructor(newAttempt: () => Attempt) {
    this.newAttempt = newAttempt;
  }

  get done(): boolean {
    return this.route !== undefined || this.isReleased;
  }

  get expanded(): number {
    return this.route?.expanded ?? this.attempt?.seeker.expanded ?? 0;
  }

  get visits(): number {
    return this.route?.visits ?? this.attempt?.seeker.visits ?? 0;
  }

  /** Expands up to `cells` more cells. Returns true when the search is done. */
  step(cells = 1): boolean {
    if (typeof cells !== "number" || !(cells >= 1)) refuse("cells", cells, "a number, 1 or more");
    if (this.done) return true;
    this.attempt ??= this.newAttempt();
    const outcome = this.attempt.advance(Math.floor(cells) * this.haste);
    if (outcome !== "spoilt") {
      this.route = outcome;
      return this.done;
    }
    this.attempt.release();
    this.attempt = undefined;
    this.haste *= 2;
    return cells === Infinity && this.step(cells);
  }

  /** The frontier: cells that have been reached and not yet expanded. */
  open(): SearchCell[] {
    return this.cells(false);
  }

  closed(): SearchCell[] {
    return this.cells(true);
  }

  /** Hands the search's memory (17 bytes a cell) on to other searches, and cancels it if it is not done. */
  release(): void {
    this.attempt?.release();
    this.attempt = undefined;
    this.isReleased = true;
  }

  private cells(closed: boolean): SearchCell[] {
    const { explorer, strategy, graph } = this.attempt?.seeker ?? {};
    if (!explorer || !strategy || !graph) return [];
    const estimate = strategy.newEstimate();
    const cellOf = (node: number): Cell => graph.lattice.cellOf(strategy.idOf(node));
    const cells: SearchCell[] = [];
    for (let node = 0; node < graph.lattice.idCount; node++) {
      const g = explorer.costOf(node);
      if (g === Infinity || explorer.isClosed(node) !== closed) continue;
      const h = estimate?.at(strategy.idOf(node)) ?? 0;
      const parent = explorer.parents[node];
      cells.push({ ...cellOf(node), g, h, parent: parent === NOWHERE ? undefined : cellOf(parent) });
    }
    return cells;
  }
}
