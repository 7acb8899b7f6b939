import { type Cell, sameCell } from "../../grid/cell.js";
import { type Point, Scratch } from "../figure.js";
import type { UnitKind } from "../unit-kind.js";
import { CENTRED, offsetOf, type Stride } from "./step.js";

/**
 * Breaks a line wherever it passes a cell's centre, so that from each break that centre is sideways and never behind.
 * `start` is a world point in the cell `from`. The last stride comes first.
 */
export function stridesOf(kind: UnitKind, start: Point, from: Cell, to: Cell, rate: number): Stride[] {
  const end = kind.pointOf(to);
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const center = new Scratch();
  const squared = dx * dx + dy * dy;
  const length = kind.lengthOf(dx, dy);
  const width = kind.lengthOf(-dy, dx);
  const strides: Stride[] = [];
  // From the end backwards: each break that is found tells where the stride after it begins.
  let [cell, offset, later] = [to, CENTRED, 1];
  for (const passed of kind.cellsBetween(end, start, 0.7)) {
    const { x, y } = kind.pointOf(passed, center);
    const along = ((x - start.x) * dx + (y - start.y) * dy) / squared;
    const aside = ((x - start.x) * dy - (y - start.y) * dx) / squared;
    const isInside = Math.abs(aside) * width < 0.499;
    if (!isInside || along <= 0 || along > later - 1e-6 || sameCell(passed, from)) continue;
    strides.push({ cell, offset, length: (later - along) * length, rate });
    cell = passed;
    offset = offsetOf(-aside * dy, aside * dx);
    later = along;
  }
  strides.push({ cell, offset, length: later * length, rate });
  return strides;
}
