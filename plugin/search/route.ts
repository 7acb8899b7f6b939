import type { Cell } from "../grid/cell.js";
import { type Lattice, NOWHERE } from "../grid/lattice.js";
import { cellsAlong } from "../grid/line.js";
import type { Link } from "../grid/links.js";
import { BY_LINK, idsAlong } from "./legs.js";
import { BY_LINE, costOfRun, type Run } from "./runs.js";

export type RouteStatus = "found" | "closest" | "unreachable";

/** Why the goal was not reached. "no-goal" is for an empty list of goals; "destroyed" for a request whose map or scene ended. */
export type Reason = "start-off-map" | "goal-off-map" | "goal-blocked" | "cut-off" | "no-goal" | "destroyed";

/** A straight piece of a route, over ground of one cost. It begins where the one before ends. */
export interface Stretch {
  readonly to: Cell;
  /** In cells, with `diagonalCost` for a diagonal step and 1 for a link. */
  readonly length: number;
  /** Without the query's extra costs, which do not slow the walk. */
  readonly cost: number;
  readonly link?: Link;
}

/** What a query found out. `start` is NOWHERE when there is no route; a route with a reason is only the closest. */
export interface Findings {
  readonly start: number;
  readonly runs: readonly Run[];
  readonly reason: Reason | undefined;
  readonly cut: boolean;
  readonly expanded: number;
  readonly visits: number;
}

/** The answer to a query. Later calls and edits never change it. */
export class Route {
  readonly status: RouteStatus;
  /** Why the status is not "found". */
  declare readonly reason?: Reason;
  /** With the query's extra costs. `Infinity` when unreachable. */
  readonly cost: number;
  /** The start, each turn, both ends of each link, and the end. */
  readonly corners: readonly Cell[];
  /** From start to end, both included; empty when unreachable. Worked out when first read. */
  declare readonly cells: readonly Cell[];
  /** Whether `budget` ended the route early. */
  readonly cut: boolean;
  /** How many cells the search took from its open list, and how many looks it took at cells, repeats included. */
  readonly expanded: number;
  readonly visits: number;
  readonly #lattice: Lattice;
  readonly #runs: readonly Run[];
  #cells: Cell[] | undefined;
  #stepCosts: number[] | undefined;
  #stretches: Stretch[] | undefined;

  /** A property of its own, unlike a getter of the class, goes along into JSON, a spread and a worker's message. */
  static readonly #lazyCells = {
    enumerable: true,
    get(this: Route): readonly Cell[] {
      return (this.#cells ??= this.#listCells());
    },
  };

  /** @internal */
  constructor(lattice: Lattice, { start, runs, reason, cut, expanded, visits }: Findings) {
    const corners = start === NOWHERE ? [] : [lattice.cellOf(start)];
    let cost = start === NOWHERE ? Infinity : 0;
    for (let index = 0; index < runs.length; index++) {
      const run = runs[index];
      cost += costOfRun(run);
      const turns =
        index + 1 === runs.length || run.direction >= BY_LINK || run.direction !== runs[index + 1].direction;
      if (turns) corners.push(lattice.cellOf(run.to));
    }
    this.status = start === NOWHERE ? "unreachable" : reason ? "closest" : "found";
    this.cost = cost;
    this.corners = corners;
    this.cut = cut;
    this.expanded = expanded;
    this.visits = visits;
    this.#lattice = lattice;
    this.#runs = runs;
    Object.defineProperty(this, "cells", Route.#lazyCells);
    if (reason) this.reason = reason;
  }

  /** The cost of each step: `stepCosts[i]` leads from `cells[i]` to `cells[i + 1]`. */
  get stepCosts(): readonly number[] {
    return (this.#stepCosts ??= this.#listStepCosts());
  }

  get stretches(): readonly Stretch[] {
    return (this.#stretches ??= this.#runs.map(({ to, count, stepLength, groundRate, link }) => ({
      to: this.#lattice.cellOf(to),
      length: count * stepLength,
      cost: count * stepLength * groundRate,
      ...(link && { link }),
    })));
  }

  #listCells(): Cell[] {
    const lattice = this.#lattice;
    const isSquare = lattice.shape.kind === "square";
    const cells = this.corners.slice(0, 1);
    for (const run of this.#runs) {
      const { direction, count, to } = run;
      const from = cells[cells.length - 1];
      if (direction === BY_LINE) {
        for (const cell of cellsAlong(lattice, from, lattice.cellOf(to)).slice(1)) cells.push(cell);
      } else if (isSquare && direction !== BY_LINK) {
        const dx = lattice.stepX[direction];
        const dy = lattice.stepY[direction];
        for (let step = 1; step <= count; step++) cells.push({ col: from.col + step * dx, row: from.row + step * dy });
      } else {
        for (const id of idsAlong(lattice, run)) cells.push(lattice.cellOf(id));
      }
    }
    return cells;
  }

  /** A line's cost is shared evenly between the cells that it enters. */
  #listStepCosts(): number[] {
    const lattice = this.#lattice;
    const costs: number[] = [];
    for (const run of this.#runs) {
      const isLine = run.direction === BY_LINE;
      const steps = isLine
        ? cellsAlong(lattice, this.cells[costs.length], lattice.cellOf(run.to)).length - 1
        : run.count;
      for (let step = 0; step < steps; step++) costs.push((run.stepLength * run.rate) / (isLine ? steps : 1));
    }
    return costs;
  }
}

export function noRoute(lattice: Lattice, reason: Reason, expanded = 0, visits = 0): Route {
  return new Route(lattice, { start: NOWHERE, runs: [], reason, cut: false, expanded, visits });
}
