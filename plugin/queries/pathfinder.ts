import { Body } from "../grid/body.js";
import { asList, type Cell, type CellCost, checkCell } from "../grid/cell.js";
import { Grid } from "../grid/grid.js";
import { NOWHERE } from "../grid/lattice.js";
import type { Link } from "../grid/links.js";
import { Metric } from "../grid/metric.js";
import { checkAmount, refuse } from "../grid/misuse.js";
import { StepGraph } from "../grid/step-graph.js";
import { type FullRules, fullRules, type UnitRules } from "../grid/unit-rules.js";
import { poolFor } from "../search/explorer-pool.js";
import type { Route } from "../search/route.js";
import { Speedups } from "../speedups/speedups.js";
import { answer, Attempt } from "./attempt.js";
import type { Workshop } from "./workshop.js";
import { FlowField } from "./flow-field.js";
import { DETOURS, type Detours, type PathOptions, Query } from "./options.js";
import { Range } from "./range.js";
import { Search } from "./search.js";
import { hasLineOfSight } from "./sight.js";
import { Smoother } from "./smoothing.js";
import { spotsAround } from "./spots.js";
import { wouldBlock } from "./would-block.js";

/** A cell that is one step or link away, with the cost of going there. */
export interface Neighbour extends CellCost {
  readonly link?: Link;
}

export interface SpotOptions extends Detours {
  /** Where the units come from. If `place` cannot be reached from there, the spots gather round the closest cell that can. */
  readonly from?: Cell;
}

/** Answers the questions of one kind of unit about a grid. Keep one for each kind: its data is built once, and follows edits. */
export class Pathfinder {
  readonly grid: Grid;
  /** With the defaults filled in. */
  readonly rules: FullRules;
  private readonly body: Body;
  private built: Workshop | undefined;

  constructor(grid: Grid, rules: UnitRules = {}) {
    if (!(grid instanceof Grid)) refuse("grid", grid, "a Grid: new Grid({ width, height, costs })");
    this.grid = grid;
    this.rules = fullRules(rules);
    this.body = new Body(grid, this.rules);
  }

  /** A cheapest route to `to`, or to whichever of several goals is cheapest to reach. */
  findPath(from: Cell, to: Cell | readonly Cell[], options: PathOptions = {}): Route {
    const workshop = this.workshop();
    return answer(workshop, this.grid.idOf("from", from), goalsOf(to), new Query(workshop.graph, options));
  }

  /** The same as `findPath`, a few cells at a time. */
  search(from: Cell, to: Cell | readonly Cell[], options: PathOptions = {}): Search {
    const workshop = this.workshop();
    const start = this.grid.idOf("from", from);
    const goals = goalsOf(to).map(({ col, row }) => ({ col, row }));
    const query = new Query(workshop.graph, options);
    return new Search(() => new Attempt(workshop, start, goals, query));
  }

  /** Builds the speed-ups now. From then on, queries keep them in step with edits. */
  prepare(): void {
    while (!this.prepareSome(Infinity));
    this.workshop().speedups!.chargesQueries = true;
  }

  /** Does about `cells` cells of the work of `prepare`. Returns true when none is left; call it again after edits. */
  prepareSome(cells: number): boolean {
    checkAmount("cells", cells);
    const workshop = this.workshop();
    workshop.speedups ??= new Speedups(workshop.graph, workshop.pool);
    // The work is shared, so that a map whose regions are always in doubt still gets its speed-ups.
    const regionsAreSettled = workshop.graph.regions.settle(cells);
    return workshop.speedups.work(cells) && regionsAreSettled;
  }

  /** Every cell that costs at most `budget` to reach. */
  range(from: Cell, budget: number, detours: Detours = {}): Range {
    const workshop = this.workshop();
    const query = new Query(workshop.graph, detours, DETOURS);
    return new Range(workshop, this.grid.idOf("from", from), checkAmount("budget", budget), query);
  }

  /** The way from everywhere to the nearest goal, for any number of units. It is never stale. */
  flowField(goals: Cell | readonly Cell[]): FlowField {
    return new FlowField(this, this.workshop().graph, asList(goals));
  }

  /** Whether walls on `cells` would cover a start, or cut one off from its last goal. Edits nothing. */
  wouldBlock(cells: Cell | readonly Cell[], from: Cell | readonly Cell[], to: Cell | readonly Cell[]): boolean {
    return wouldBlock(this.workshop(), asList(cells), asList(from), asList(to));
  }

  /** Whether no wall stands between two cells' centres. The two cells themselves may block. */
  lineOfSight(from: Cell, to: Cell): boolean {
    this.grid.beforeRead?.();
    return hasLineOfSight(this.grid, this.body, this.grid.idOf("from", from), this.grid.idOf("to", to));
  }

  /** Places for up to `count` units that do not overlap, the nearest to `place` by walking first. */
  spotsAround(place: Cell, count: number, options: SpotOptions = {}): Cell[] {
    const workshop = this.workshop();
    const { from = place, ...detours } = options;
    const query = new Query(workshop.graph, detours, DETOURS);
    if (!Number.isInteger(count) || count < 0) refuse("count", count, "a whole number, 0 or more");
    const isOpen = this.costAt(place) < Infinity && this.canReach(from, place);
    const centre = isOpen ? place : this.findPath(from, place, { closest: true }).corners.at(-1);
    return centre ? spotsAround(workshop, this.grid.idOf("place", centre), count, query) : [];
  }

  /** What this kind of unit pays to enter a cell; `Infinity` where it cannot stand. */
  costAt(cell: Cell): number {
    const id = this.grid.idOf("cell", cell);
    this.grid.beforeRead?.();
    return id === NOWHERE ? Infinity : this.body.costAt(id);
  }

  /** The cells on the map that the unit covers when it stands on `cell`. */
  footprint(cell: Cell): Cell[] {
    const { lattice } = this.grid;
    const id = this.grid.idOf("cell", cell);
    if (id === NOWHERE) return [];
    const [x, y] = [lattice.xOf(id), lattice.yOf(id)];
    const onMap = this.body.shape.filter((shift) => lattice.hasPoint(x + shift.x, y + shift.y));
    return onMap.map((shift) => lattice.cellOf(lattice.idAt(x + shift.x, y + shift.y)));
  }

  /** The legal steps and links out of a cell. */
  neighbours(cell: Cell): Neighbour[] {
    const { graph } = this.workshop();
    const neighbours: Neighbour[] = [];
    graph.forEachStep(this.grid.idOf("cell", cell), (next, cost, link) => {
      const { col, row } = graph.lattice.cellOf(next);
      neighbours.push(link ? { col, row, cost, link } : { col, row, cost });
    });
    return neighbours;
  }

  /** The cost of one step or link on today's ground; `Infinity` if there is none. */
  stepCost(from: Cell, to: Cell): number {
    return this.workshop().graph.stepCost(this.grid.idOf("from", from), this.grid.idOf("to", to));
  }

  /** @internal The cost of a smooth stretch on today's ground; `Infinity` if it is no longer clear and even. */
  lineCost(from: Cell, to: Cell): number {
    const { graph } = this.workshop();
    const [start, end] = [this.grid.idOf("from", from), this.grid.idOf("to", to)];
    if (start === NOWHERE || end === NOWHERE) return Infinity;
    if (start === end) return 0;
    const smoother = new Smoother(graph);
    return smoother.isClear(start, end) ? smoother.lengthOf(start, end) * graph.costs[end] : Infinity;
  }

  /** @internal By connected regions alone, so only `false` is certain. */
  canReach(from: Cell, to: Cell): boolean {
    const { regions } = this.workshop().graph;
    const [start, end] = [this.grid.idOf("from", from), this.grid.idOf("to", to)];
    return start !== NOWHERE && end !== NOWHERE && (start === end || regions.around(start).includes(regions.at(end)));
  }

  /** @internal Builds this kind's data, or brings it up to date, now rather than at the next query. */
  sync(): void {
    this.workshop();
  }

  /** @internal Its steps by cell id, up to date. */
  get graph(): StepGraph {
    return this.workshop().graph;
  }

  private workshop(): Workshop {
    const { grid } = this;
    this.built ??= {
      graph: new StepGraph(grid, this.body, new Metric(grid.lattice, this.rules)),
      pool: poolFor(grid.lattice),
      speedups: undefined,
    };
    this.built.graph.sync();
    return this.built;
  }
}

function goalsOf(to: Cell | readonly Cell[]): readonly Cell[] {
  const goals = asList(to);
  for (const goal of goals) checkCell("to", goal);
  return goals;
}
