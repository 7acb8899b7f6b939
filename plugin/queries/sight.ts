import type { Body } from "../grid/body.js";
import type { Grid } from "../grid/grid.js";
import { NOWHERE } from "../grid/lattice.js";
import { traceLine } from "../grid/line.js";

/** Sight stops at a thin wall, and at a cell that blocks both by the map and for the unit: a boat sees over land. */
export function hasLineOfSight(grid: Grid, body: Body, from: number, to: number): boolean {
  if (from === NOWHERE || to === NOWHERE) return false;
  const { lattice, barriers } = grid;
  const isOpaque = (id: number): boolean =>
    !lattice.has(id) || (grid.costFor(id, undefined) === Infinity && grid.costFor(id, body.prices) === Infinity);
  return traceLine(lattice, from, to, "either", (id, direction) => {
    const next = id + lattice.offsets[direction];
    return (next === to || !isOpaque(next)) && !barriers.isWall(id, direction, body.flies);
  });
}
