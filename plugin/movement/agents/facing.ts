import type { Side } from "../../grid/lattice.js";

/** A direction on the screen. The diagonal ones occur only with `directions: 8`. */
export type Facing = Side;

/** Clockwise from the right. */
export const FACINGS: readonly Facing[] = [
  "right",
  "down-right",
  "down",
  "down-left",
  "left",
  "up-left",
  "up",
  "up-right",
];

/** The facings that an agent with so many `directions` has. */
export function facingsOf(directions: 4 | 8): Facing[] {
  return FACINGS.filter((_, index) => directions === 8 || index % 2 === 0);
}

/**
 * The facing for a move of (dx, dy) pixels. With four directions the current one is kept on a diagonal, so that it does
 * not flicker: up to 65° off for steps of the grid, which covers hexes and diamonds, and 53° for a move at any angle.
 */
export function facingFor(dx: number, dy: number, current: Facing, directions: 4 | 8, anyAngle: boolean): Facing {
  const length = Math.sqrt(dx * dx + dy * dy);
  if (length < 1e-6) return current;
  const across = Math.abs(dx) / length;
  const along = Math.abs(dy) / length;
  const horizontal = dx > 0 ? "right" : "left";
  const vertical = dy > 0 ? "down" : "up";
  if (directions === 8 && Math.min(across, along) > 0.3) return FACINGS[dy > 0 ? (dx > 0 ? 1 : 3) : dx > 0 ? 7 : 5];
  if (
    directions === 4 &&
    (current === horizontal ? across : current === vertical ? along : 0) > (anyAngle ? 0.6 : 0.42)
  ) {
    return current;
  }
  return across > along - 1e-6 ? horizontal : vertical;
}
