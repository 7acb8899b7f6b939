import type { Cell, CellCost } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import { patched } from "../grid/patch.js";
import { LINKED, type StepGraph } from "../grid/step-graph.js";
import type { Explorer } from "../search/explorer.js";
import { ROUNDING } from "../search/open-list.js";
import { legsThrough } from "../search/legs.js";
import { noRoute, Route } from "../search/route.js";
import { appendRun, type Run, runsOf } from "../search/runs.js";
import { answer } from "./attempt.js";
import type { Workshop } from "./workshop.js";
import type { Query } from "./options.js";

/** How a cell in range was reached. */
interface Arrival {
  readonly cost: number;
  readonly parent: number;
  /** The step from the parent; undefined at the start. */
  readonly run: Run | undefined;
}

/** Every cell that a unit could afford to end on when the range was asked for. Later edits do not change it. */
export class Range {
  /** Cheapest first, from the start at cost 0. */
  readonly cells: readonly CellCost[];
  readonly #workshop: Workshop;
  readonly #start: number;
  readonly #query: Query;
  readonly #gridVersion: number;
  readonly #arrivals = new Map<number, Arrival>();

  /** @internal */
  constructor(workshop: Workshop, start: number, budget: number, query: Query) {
    const { graph, pool } = workshop;
    this.#workshop = workshop;
    this.#start = start;
    this.#query = query;
    this.#gridVersion = graph.grid.version;
    const cells: CellCost[] = [];
    this.cells = cells;
    if (start === NOWHERE) return;

    pool.use((explorer) => {
      const onTake = (id: number): boolean => {
        const cost = explorer.costs[id];
        if (cost > budget * ROUNDING) return false;
        this.#arrivals.set(id, this.#arrivalAt(graph, explorer, id));
        const { col, row } = graph.lattice.cellOf(id);
        if (this.#mayEndAt(id)) cells.push({ col, row, cost });
        return true;
      };
      explorer.begin({ ways: graph, onTake });
      explorer.seed(start, 0);
      patched(query.patch, () => explorer.run(Infinity));
    });
  }

  /** `Infinity` for a cell that is not in range. */
  costAt(cell: Cell): number {
    const id = this.#workshop.graph.grid.idOf("cell", cell);
    return this.#mayEndAt(id) ? (this.#arrivals.get(id)?.cost ?? Infinity) : Infinity;
  }

  /** "unreachable" for a cell that is not in range. */
  routeTo(cell: Cell): Route {
    const { grid, lattice } = this.#workshop.graph;
    const end = grid.idOf("cell", cell);
    if (this.costAt(cell) === Infinity) return noRoute(lattice, end === NOWHERE ? "goal-off-map" : "cut-off");
    grid.beforeRead?.();
    // While the map is as it was, an ordinary query gives the same cost with the fewest turns.
    if (grid.version === this.#gridVersion) return answer(this.#workshop, this.#start, [cell], this.#query);
    const steps: Run[] = [];
    for (let at = this.#arrivals.get(end)!; at.run; at = this.#arrivals.get(at.parent)!) steps.push({ ...at.run });
    const runs: Run[] = [];
    for (const step of steps.toReversed()) appendRun(runs, step);
    return new Route(lattice, { start: this.#start, runs, reason: undefined, cut: false, expanded: 0, visits: 0 });
  }

  #mayEndAt(id: number): boolean {
    return id === this.#start || this.#query.mayEndAt(id);
  }

  #arrivalAt(graph: StepGraph, { costs, parents, headings }: Explorer, id: number): Arrival {
    const { patch } = this.#query;
    const parent = parents[id];
    if (parent === NOWHERE) return { cost: 0, parent, run: undefined };
    const legs =
      graph.steps[parent] & LINKED
        ? legsThrough(graph, [id, parent])!
        : [{ direction: headings[id], count: 1, to: id }];
    return { cost: costs[id], parent, run: runsOf(graph, patch, parent, legs)[0] };
  }
}
