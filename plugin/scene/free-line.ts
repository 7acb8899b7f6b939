import { type Cell, sameCell } from "../grid/cell.js";
import type { Point } from "./figure.js";
import type { UnitKind } from "./unit-kind.js";

/** A line may cut this far through a cell unnoticed, in cells. */
const GRAIN = 1 / 256;
/** A line is tried this much to either side, as a share of its length, since it may run exactly along an edge. */
const MARGIN = 1e-4;

/** Whether an offset in pixels is only rounding, which in a container's matrix is that of 32 bits. */
export function isCentred(offsetX: number, offsetY: number): boolean {
  return Math.abs(offsetX) + Math.abs(offsetY) < 1e-3;
}

/** Whether no wall lies on the line between two world points, beyond the cell where it starts. */
export function isOpen(kind: UnitKind, from: Point, to: Point): boolean {
  const { finder } = kind;
  return passes(kind, from, to, (a, b) => finder.stepCost(a, b) < Infinity || finder.lineCost(a, b) < Infinity);
}

/** Whether a unit that is off its cell's centre may head straight for a cell, over open ground of that cell's cost. */
export function canCutTo(kind: UnitKind, from: Point, to: Cell): boolean {
  const { finder } = kind;
  const cost = finder.costAt(to);
  return passes(kind, from, kind.pointOf(to), (a, b) => finder.costAt(b) === cost && finder.lineCost(a, b) < Infinity);
}

/** Whether each crossing from one cell into the next passes a test. */
function passes(kind: UnitKind, from: Point, to: Point, crosses: (a: Cell, b: Cell) => boolean): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const least = GRAIN / kind.lengthOf(dx, dy);
  const cellAt = (share: number, side: number): Cell =>
    kind.cellUnder({ x: from.x + dx * share - dy * side, y: from.y + dy * share + dx * side });
  return [MARGIN, -MARGIN].every((side) => {
    // Cells are convex, so a part of the line with both ends in one cell lies in it.
    const partPasses = (first: Cell, last: Cell, start: number, end: number): boolean => {
      if (sameCell(first, last)) return true;
      if (end - start <= least) return crosses(first, last);
      const middle = (start + end) / 2;
      const cell = cellAt(middle, side);
      return partPasses(first, cell, start, middle) && partPasses(cell, last, middle, end);
    };
    // One who starts on an edge is in neither cell for sure, so each side is entered from the other.
    return partPasses(cellAt(0, -side), cellAt(1, side), 0, 1);
  });
}
