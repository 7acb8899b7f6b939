import { type Point, sameCell } from "../../grid/cell.js";
import { boundsOf } from "../../grid/geometry.js";
import type { Lattice } from "../../grid/lattice.js";
import type { Projection } from "../kinds/projection.js";
import type { Rectangle } from "./extent.js";

/** The share of a cell by which a rectangle may reach into it and leave it open, since art is rarely cut to the grid. */
const OVERHANG = 1 / 8;

/** The ids of the cells that a rectangle overlaps, in rising order of rows. However thin it is, it has some. */
export function cellsUnder({ x, y, width, height }: Rectangle, projection: Projection, lattice: Lattice): number[] {
  if (!Number.isFinite(x + y + width + height)) return [];
  const { origin } = lattice;
  const sample = boundsOf(projection.outlineOf(origin));
  const insetX = Math.min(OVERHANG * (sample.right - sample.left), width / 2);
  const insetY = Math.min(OVERHANG * (sample.bottom - sample.top), height / 2);
  const [left, right, top, bottom] = [x + insetX, x + width - insetX, y + insetY, y + height - insetY];
  const corners = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];

  const cells = corners.map((corner) => projection.cellAt(corner.x, corner.y));
  // Staggered rows stick out past the cells of the corners.
  const margin = lattice.shape.kind === "square" ? 0 : 1;
  const rangeOf = (axis: "col" | "row", count: number): number[] => [
    Math.max(Math.min(...cells.map((cell) => cell[axis])) - margin, origin[axis]),
    Math.min(Math.max(...cells.map((cell) => cell[axis])) + margin, origin[axis] + count - 1),
  ];
  const [[firstCol, lastCol], [firstRow, lastRow]] = [rangeOf("col", lattice.width), rangeOf("row", lattice.height)];
  const ids: number[] = [];
  for (let row = firstRow; row <= lastRow; row++) {
    for (let col = firstCol; col <= lastCol; col++) {
      const holdsCorner = cells.some((cell) => sameCell(cell, { col, row }));
      if (holdsCorner || overlap(corners, projection.outlineOf({ col, row }))) ids.push(lattice.idOf(col, row));
    }
  }
  return ids;
}

/** Whether two convex polygons meet: no side of either gives an axis that separates them. */
function overlap(first: readonly Point[], second: readonly Point[]): boolean {
  const isSeparatedBy = (polygon: readonly Point[]): boolean =>
    polygon.some((from, index) => {
      const to = polygon[(index + 1) % polygon.length];
      const project = ({ x, y }: Point): number => x * (to.y - from.y) - y * (to.x - from.x);
      const [a, b] = [first.map(project), second.map(project)];
      return Math.max(...a) < Math.min(...b) || Math.max(...b) < Math.min(...a);
    });
  return !isSeparatedBy(first) && !isSeparatedBy(second);
}
