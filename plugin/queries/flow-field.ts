import type { Cell } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import type { StepGraph } from "../grid/step-graph.js";
import { Explorer } from "../search/explorer.js";
import type { Pathfinder } from "./pathfinder.js";

/** An edit that spoils more cells than this starts the field again, which stalls nothing. */
const MAX_REPAIR = 8192;
const SLICE = 64;

/**
 * The cheapest way from every cell to the nearest goal. It is one search outward from the goals, which goes only as far
 * as it has been asked about, and after an edit works out again only the cells whose way led through it.
 */
export class FlowField {
  readonly finder: Pathfinder;
  readonly goals: readonly Cell[];
  private readonly graph: StepGraph;
  private readonly goalIds: Set<number>;
  private readonly explorer: Explorer;
  private graphVersion: number;

  /** @internal */
  constructor(finder: Pathfinder, graph: StepGraph, goals: readonly Cell[]) {
    this.goalIds = new Set(goals.map((goal) => graph.grid.idOf("goal", goal)));
    this.goalIds.delete(NOWHERE);
    this.finder = finder;
    this.goals = goals.map(({ col, row }) => ({ col, row }));
    this.graph = graph;
    this.explorer = new Explorer(graph.lattice);
    this.graphVersion = graph.changes.version;
    this.restart();
  }

  /** The cost from a cell to the nearest goal; `Infinity` where there is no way. */
  costAt(cell: Cell): number {
    const id = this.graph.grid.idOf("cell", cell);
    this.settle(id, Infinity);
    if (this.goalIds.has(id)) return 0;
    return this.graph.costs[id] === Infinity ? this.wayOut(id).cost : this.explorer.costOf(id);
  }

  /** The cell to step to; undefined at a goal, or where there is no way. */
  next(cell: Cell): Cell | undefined {
    return this.nextInto(cell, { col: 0, row: 0 });
  }

  /** @internal `next`, without allocating. */
  nextInto(cell: Cell, out: { col: number; row: number }): Cell | undefined {
    const { graph, explorer } = this;
    const id = graph.grid.idOf("cell", cell);
    this.settle(id, Infinity);
    let next = explorer.costOf(id) < Infinity ? explorer.parents[id] : NOWHERE;
    if (graph.costs[id] === Infinity && !this.goalIds.has(id)) next = this.wayOut(id).next;
    return next === NOWHERE ? undefined : graph.lattice.cellInto(next, out);
  }

  /** Does about `cells` cells of the work that `costAt(cell)` would do at once. Returns true when none is left. */
  workToward(cell: Cell, cells: number): boolean {
    return this.settle(this.graph.grid.idOf("cell", cell), cells);
  }

  private settle(id: number, cells: number): boolean {
    const { graph, explorer } = this;
    graph.sync();
    if (this.graphVersion !== graph.changes.version) this.repair();
    if (id === NOWHERE || explorer.costOf(id) <= explorer.open.lowestKey) return true;
    if (graph.costs[id] === Infinity) return this.settleWaysOut(id, cells);
    if (explorer.costOf(id) === Infinity && !this.sharesRegionWithGoal(id)) return true;
    for (; cells > 0 && explorer.costOf(id) > explorer.open.lowestKey; cells -= SLICE) explorer.run(SLICE);
    return explorer.costOf(id) <= explorer.open.lowestKey;
  }

  private settleWaysOut(id: number, cells: number): boolean {
    let isSettled = true;
    this.graph.forEachStep(id, (next) => (isSettled &&= this.settle(next, cells)));
    return isSettled;
  }

  private sharesRegionWithGoal(id: number): boolean {
    const { regions } = this.graph;
    for (const goal of this.goalIds) if (regions.at(goal) === regions.at(id)) return true;
    return false;
  }

  /** The best step off a blocked cell, which the search itself never enters. */
  private wayOut(id: number): { next: number; cost: number } {
    let best = { next: NOWHERE, cost: Infinity };
    this.graph.forEachStep(id, (next, stepCost) => {
      const cost = stepCost + this.explorer.costOf(next);
      if (cost < best.cost) best = { next, cost };
    });
    return best;
  }

  private restart(): void {
    this.explorer.begin({ ways: this.graph, backwards: true });
    for (const id of this.goalIds) this.seedGoal(id);
  }

  private seedGoal(id: number): void {
    if (this.graph.costs[id] < Infinity) this.explorer.seed(id, 0);
  }

  private repair(): void {
    const { graph, explorer } = this;
    const changed = graph.changes.since(this.graphVersion);
    this.graphVersion = graph.changes.version;
    if (!changed || explorer.open.size > graph.costs.length) return this.restart();

    const spoilt = [...new Set(changed)];
    for (const id of spoilt) explorer.forget(id);
    for (const id of spoilt) {
      if (spoilt.length > MAX_REPAIR) return this.restart();
      graph.forEachJoined(id, (other) => {
        if (explorer.parents[other] !== id || explorer.costOf(other) === Infinity) return;
        explorer.forget(other);
        spoilt.push(other);
      });
    }
    for (const id of spoilt) {
      if (this.goalIds.has(id)) this.seedGoal(id);
      graph.forEachStep(id, (next) => explorer.revisit(next));
    }
  }
}
