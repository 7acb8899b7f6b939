import type { Cell, CellCost } from "../../grid/cell.js";
import type { Range } from "../../queries/range.js";
import { cellOf, type Place } from "../world/places.js";
import type { PathRequest } from "./path-request.js";
import { Path } from "./path.js";

/** Where a unit can go on a budget, as the map was when it was asked. */
export class NavRange {
  private readonly request: PathRequest;
  private readonly range: Range;

  /** @internal */
  constructor(request: PathRequest, budget: number) {
    this.request = request;
    this.range = request.kind.finder.range(request.start, budget, request.options);
  }

  /** Every affordable cell with its cost, the cheapest first. The start is one of them. */
  get cells(): readonly CellCost[] {
    return this.range.cells;
  }

  /** The cost of getting to a place; `Infinity` out of range. */
  costAt(place: Place): number {
    return this.range.costAt(this.cellOf(place));
  }

  /** The cheapest way to a place; "unreachable" out of range. */
  routeTo(place: Place): Path {
    return new Path(this.range.findingsFor(this.cellOf(place)), this.request);
  }

  private cellOf(place: Place): Cell {
    return cellOf(this.request.world, "The place", place, this.request.kind);
  }
}
