import type { Cell } from "./cell.js";
import { firstDirection, type Lattice } from "./lattice.js";

/** Whether the line may pass from a cell to its neighbour in a direction. */
type Crossing = (id: number, direction: number) => boolean;

/**
 * Follows the straight line between two cells' centres, and returns whether it gets there. Where it runs exactly
 * through a corner, "both" needs the ways on either side to be free, and "either" only one of them.
 * `enter` is told of each cell whose inside the line passes through, after the first.
 */
export function traceLine(
  lattice: Lattice,
  from: number,
  to: number,
  corners: "both" | "either",
  crosses: Crossing,
  enter?: (id: number) => void,
): boolean {
  const { stepX, stepY, offsets } = lattice;
  const isHex = lattice.shape.kind === "hex";
  // Dot products are kept in whole numbers, so that a corner is met exactly. A hex's y is √3 times as long as its x.
  const weightY = isHex ? 3 : 1;
  const along = (x: number, y: number, direction: number): number =>
    x * stepX[direction] + weightY * y * stepY[direction];
  const lineX = lattice.xOf(to) - lattice.xOf(from);
  const lineY = lattice.yOf(to) - lattice.yOf(from);
  let [id, x, y] = [from, 0, 0];
  const advance = (direction: number): void => {
    id += offsets[direction];
    x += stepX[direction];
    y += stepY[direction];
  };

  while (id !== to) {
    // The line leaves through the edge that it reaches first; `tied` is another that it reaches at the same point.
    let [exit, tied, earliest] = [-1, -1, Infinity];
    for (let bits = lattice.edgeDirections; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const speed = along(lineX, lineY, direction);
      if (speed <= 0) continue;
      const time = along(2 * x + stepX[direction], 2 * y + stepY[direction], direction) / speed;
      if (time < earliest) [exit, tied, earliest] = [direction, -1, time];
      else if (time === earliest) tied = direction;
    }
    const lead = tied < 0 ? 0 : along(lineX, lineY, exit) - along(lineX, lineY, tied);
    if (lead < 0) [exit, tied] = [tied, exit];

    if (tied < 0 || (isHex && lead !== 0)) {
      if (!crosses(id, exit) || (tied >= 0 && corners === "both" && !crosses(id, tied))) return false;
    } else {
      const oneWay = crosses(id, exit) && crosses(id + offsets[exit], tied);
      const otherWay = crosses(id, tied) && crosses(id + offsets[tied], exit);
      if (corners === "both" ? !(oneWay && otherWay) : !(oneWay || otherWay)) return false;
      // On hexes the line runs along an edge here, and one of the two cells beside it has to stand for it.
      const beside = lattice.has(id + offsets[tied]) ? tied : exit;
      if (isHex) enter?.(id + offsets[beside]);
      advance(tied);
    }
    advance(exit);
    enter?.(id);
  }
  return true;
}

/** The cells that the line between two cells on the map passes through, both included. Each touches the one before. */
export function cellsAlong(lattice: Lattice, from: Cell, to: Cell): Cell[] {
  const start = lattice.idOf(from.col, from.row);
  const ids = [start];
  traceLine(
    lattice,
    start,
    lattice.idOf(to.col, to.row),
    "both",
    () => true,
    (id) => ids.push(id),
  );
  return ids.map((id) => lattice.cellOf(id));
}
