import { NOWHERE } from "../grid/lattice.js";
import { patched } from "../grid/patch.js";
import { findPockets } from "../grid/pockets.js";
import type { StepGraph } from "../grid/step-graph.js";
import type { Explorer } from "../search/explorer.js";
import type { Query } from "./options.js";
import { Strategy } from "./strategy.js";
import type { Workshop } from "./workshop.js";

/** Resumable work: it yields when the seeker's allowance is spent. */
export type Work<T> = Generator<void, T>;

/** A long search looks up this often, in cells, to see whether its goals have turned out to be cut off. */
const CHECK_EVERY = 1024;

/** Runs the searches of one query from its start, on one borrowed explorer, within an allowance of work. */
export class Seeker {
  readonly graph: StepGraph;
  readonly start: number;
  readonly query: Query;
  /** The cells that it may still expand before it yields. */
  allowance = 0;
  /** Of the latest search. */
  explorer: Explorer | undefined;
  strategy: Strategy | undefined;
  /** Of all its searches. */
  expanded = 0;
  visits = 0;
  private readonly workshop: Workshop;
  /** Cells that are in the start's region, but that the query's own walls seal off. */
  private sealed: Set<number> | undefined;

  constructor(workshop: Workshop, start: number, query: Query) {
    this.workshop = workshop;
    this.graph = workshop.graph;
    this.start = start;
    this.query = query;
  }

  release(): void {
    if (this.explorer) this.workshop.pool.giveBack(this.explorer);
    this.explorer = undefined;
  }

  /** The query's patch must be applied. */
  mayEndAt(id: number): boolean {
    return this.graph.costs[id] < Infinity && this.query.mayEndAt(id);
  }

  /** Whether a cell is not known to be cut off. `home` are the regions around the start. */
  mayReach(id: number, home: readonly number[]): boolean {
    return home.includes(this.graph.regions.at(id)) && !this.sealed?.has(id);
  }

  /** Those of `ends` that are not known to be cut off. */
  hopeful(ends: readonly number[]): number[] {
    const home = this.graph.regions.around(this.start);
    return ends.filter((id) => this.mayReach(id, home));
  }

  /** Searches for the best of `allEnds`; NOWHERE if none can be reached. */
  *seek(allEnds: readonly number[]): Work<number> {
    const ends = this.hopeful(allEnds);
    if (ends.length === 0) return NOWHERE;
    const explorer = this.begin(ends);
    for (let nextCheck = CHECK_EVERY; !this.explore(nextCheck - explorer.expanded);) {
      if (explorer.expanded >= nextCheck) {
        if (nextCheck === CHECK_EVERY) this.query.patch?.during(() => this.findSealed(ends));
        this.graph.regions.settle(CHECK_EVERY);
        if (this.hopeful(ends).length === 0) return NOWHERE;
        nextCheck += CHECK_EVERY;
      }
      if (this.allowance <= 0) yield;
    }
    return explorer.found === NOWHERE ? NOWHERE : this.strategy!.idOf(explorer.found);
  }

  /** Visits every cell that can be reached, the cheapest first. */
  *survey(visit: (id: number) => void): Work<void> {
    this.begin([], (id) => {
      visit(id);
      return true;
    });
    while (!this.explore(Infinity)) yield;
  }

  private findSealed(ends: readonly number[]): void {
    const { graph, start } = this;
    const exits = [start];
    graph.forEachStep(start, (next) => exits.push(next));
    const pockets = findPockets(graph, ends, 0).sealed.filter((cells) => !exits.some((id) => cells.includes(id)));
    this.sealed = new Set([...(this.sealed ?? []), ...pockets.flat()]);
  }

  private begin(goals: readonly number[], onTake?: (id: number) => boolean): Explorer {
    this.explorer ??= this.workshop.pool.borrow();
    this.strategy = new Strategy(this.workshop, this.query, this.start, goals, onTake);
    this.strategy.begin(this.explorer);
    // The look at the start.
    this.visits++;
    return this.explorer;
  }

  /** Runs the explorer for `cells`, or for what is left of the allowance. Returns true when it has ended. */
  private explore(cells: number): boolean {
    const explorer = this.explorer!;
    const { expanded, visits } = explorer;
    const hasEnded = patched(this.query.patch, () => explorer.run(Math.min(cells, Math.ceil(this.allowance))));
    this.allowance -= explorer.expanded - expanded;
    this.expanded += explorer.expanded - expanded;
    this.visits += explorer.visits - visits;
    return hasEnded;
  }
}
