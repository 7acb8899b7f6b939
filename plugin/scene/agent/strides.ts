import type { Cell } from "../../grid/cell.js";
import { firstDirection } from "../../grid/lattice.js";
import { Scratch } from "../figure.js";
import type { UnitKind } from "../unit-kind.js";
import type { Step } from "./step.js";

/** A part of an any-angle route. It ends inside `cell`, where the line passes the centre. */
export class Stride {
  readonly cell = { col: 0, row: 0 };
  /** In pixels from the cell's centre. */
  offsetX = 0;
  offsetY = 0;
  /** The cost of one cell's length. */
  rate = 0;
}

/** Handed to a Step, which copies it. */
const stride = /* @__PURE__ */ new Stride();
const center = /* @__PURE__ */ new Scratch();

/** The way from where a step ended to the centre of that cell. */
export function centring(kind: UnitKind, { to }: Step): Stride {
  Object.assign(stride.cell, to);
  stride.offsetX = stride.offsetY = 0;
  stride.rate = kind.rateAt(to);
  return stride;
}

/**
 * The first part of the line from where a step ended to the centre of `to`, with its rate left to the caller. It ends
 * where the line next passes a cell's centre, so that from there that centre is sideways and never behind.
 */
export function strideToward(kind: UnitKind, last: Step, to: Cell): Stride {
  const { lattice } = kind.finder.grid;
  const { stepX, stepY, offsets } = lattice;
  kind.pointOf(to, center);
  const dx = center.x - last.endX;
  const dy = center.y - last.endY;
  const squared = dx * dx + dy * dy;
  const goal = lattice.idOf(to.col, to.row);
  // From neighbour to neighbour toward the goal, each time to the one nearest to the line.
  for (let id = lattice.idOf(last.to.col, last.to.row); id !== goal;) {
    const here = id;
    const leftX = lattice.xOf(goal) - lattice.xOf(here);
    const leftY = lattice.yOf(goal) - lattice.yOf(here);
    let along = 0;
    let aside = Infinity;
    id = goal;
    for (let bits = lattice.edgeDirections; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const next = here + offsets[direction];
      const isNearer =
        lattice.lengthOf(leftX - stepX[direction], leftY - stepY[direction]) < lattice.lengthOf(leftX, leftY);
      if (!isNearer || !lattice.has(next)) continue;
      kind.pointOf(lattice.cellInto(next, stride.cell), center);
      const x = center.x - last.endX;
      const y = center.y - last.endY;
      const side = (x * dy - y * dx) / squared;
      if (Math.abs(side) >= Math.abs(aside)) continue;
      id = next;
      aside = side;
      along = (x * dx + y * dy) / squared;
    }
    if (id === goal || along < 1e-6 || along > 1 - 1e-6) continue;
    stride.offsetX = -aside * dy;
    stride.offsetY = aside * dx;
    lattice.cellInto(id, stride.cell);
    if (kind.lengthOf(stride.offsetX, stride.offsetY) < 0.499) return stride;
  }
  lattice.cellInto(goal, stride.cell);
  stride.offsetX = stride.offsetY = 0;
  return stride;
}
