import type { CellCost } from "../grid/cell.js";
import type { Range } from "../queries/range.js";
import { Path } from "./path.js";
import { cellOf, type Place } from "./places.js";
import type { Query } from "./query.js";

/** Where a unit can go on a budget, as the map was when it was asked. */
export class NavRange {
  private readonly query: Query;
  private readonly range: Range;

  /** @internal */
  constructor(query: Query, budget: number) {
    this.query = query;
    this.range = query.kind.finder.range(query.start, budget, query.options);
  }

  /** Every affordable cell with its cost, the cheapest first. The start is one of them. */
  get cells(): readonly CellCost[] {
    return this.range.cells;
  }

  /** The cost of getting to a place; `Infinity` out of range. */
  costAt(place: Place): number {
    return this.range.costAt(cellOf(this.query.board, "The place", place, this.query.kind));
  }

  /** The cheapest way to a place; "unreachable" out of range. */
  routeTo(place: Place): Path {
    return Path.of(this.range.routeTo(cellOf(this.query.board, "The place", place, this.query.kind)), this.query);
  }
}
