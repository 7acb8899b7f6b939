import type { Cell } from "../grid/cell.js";
import type { Grid } from "../grid/grid.js";
import type { UnitKind } from "./unit-kind.js";

/** Past this many edits, checking each costs more than checking a whole route. */
const MAX_CELLS = 32;

/** Where a grid was edited between two versions. It tells quickly which routes the edits cannot have touched. */
export class EditedArea {
  readonly since: number;
  readonly until: number;
  /** Undefined when any cell may have changed. */
  private readonly cells: Cell[] | undefined;

  constructor(grid: Grid, since: number) {
    const ids = grid.version - since <= MAX_CELLS ? grid.edits.since(since) : undefined;
    this.since = since;
    this.until = grid.version;
    this.cells = ids?.map((id) => grid.lattice.cellOf(id));
  }

  /** Whether an edit may lie within `margin` cells of the box that two cells span. */
  touches(a: Cell, b: Cell, margin: number): boolean {
    if (!this.cells) return true;
    for (const { col, row } of this.cells) {
      if (isBetween(col, a.col, b.col, margin) && isBetween(row, a.row, b.row, margin)) return true;
    }
    return false;
  }

  /** False when the edits only blocked cells, which opens no new way. */
  mayOpen({ finder, span }: UnitKind): boolean {
    return !this.cells || span > 1 || this.cells.some((cell) => finder.costAt(cell) < Infinity);
  }
}

function isBetween(value: number, a: number, b: number, margin: number): boolean {
  return value >= Math.min(a, b) - margin && value <= Math.max(a, b) + margin;
}
