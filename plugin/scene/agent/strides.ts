import { firstDirection } from "../../grid/lattice.js";
import { Scratch } from "../figure.js";
import { Line, type UnitKind } from "../unit-kind.js";
import type { Step } from "./step.js";

/** A part of an any-angle route. It ends inside `cell`, where the line passes the centre. */
export class Stride {
  readonly cell = { col: 0, row: 0 };
  /** In pixels from the cell's centre. */
  offsetX = 0;
  offsetY = 0;
  /** In cells, and the cost of one cell's length. */
  length = 0;
  rate = 0;
}

/** Handed to a Step, which copies it. */
const stride = /* @__PURE__ */ new Stride();
const center = /* @__PURE__ */ new Scratch();
const line = /* @__PURE__ */ new Line();

/** The way from where a step ended to the centre of that cell. */
export function centring(kind: UnitKind, { to, offsetX, offsetY }: Step): Stride {
  Object.assign(stride.cell, to);
  stride.offsetX = stride.offsetY = 0;
  stride.length = kind.lengthOf(offsetX, offsetY);
  stride.rate = kind.rateAt(to);
  return stride;
}

/**
 * The first part of the line from where a step ended to the centre of the cell `goal`, with its rate left to the caller.
 * It ends where the line next passes a cell's centre, so that from there that centre is sideways and never behind.
 */
export function strideToward(kind: UnitKind, last: Step, goal: number): Stride {
  const { lattice } = kind.finder.grid;
  const { stepX, stepY, offsets } = lattice;
  const { endX, endY } = last;
  const { cell } = stride;
  kind.pointOf(lattice.cellInto(goal, cell), center);
  const dx = (line.dx = center.x - endX);
  const dy = (line.dy = center.y - endY);
  const { length, width } = kind.measureLine(line);
  const squared = dx * dx + dy * dy;
  const goalX = lattice.xOf(goal);
  const goalY = lattice.yOf(goal);
  // From neighbour to neighbour toward the goal, each time to the one nearest to the line.
  for (let id = lattice.idOf(last.to.col, last.to.row); id !== goal;) {
    const here = id;
    const x = lattice.xOf(here);
    const y = lattice.yOf(here);
    const left = lattice.lengthOf(goalX - x, goalY - y);
    let along = 0;
    let aside = Infinity;
    id = goal;
    for (let bits = lattice.edgeDirections; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const nextX = x + stepX[direction];
      const nextY = y + stepY[direction];
      if (lattice.lengthOf(goalX - nextX, goalY - nextY) >= left || !lattice.hasPoint(nextX, nextY)) continue;
      kind.pointOf(lattice.cellInto(here + offsets[direction], cell), center);
      const side = ((center.x - endX) * dy - (center.y - endY) * dx) / squared;
      if (Math.abs(side) >= Math.abs(aside)) continue;
      id = here + offsets[direction];
      aside = side;
      along = ((center.x - endX) * dx + (center.y - endY) * dy) / squared;
    }
    const isInside = Math.abs(aside) * width < 0.499;
    if (!isInside || along < 1e-6 || along > 1 - 1e-6) continue;
    lattice.cellInto(id, cell);
    stride.offsetX = -aside * dy;
    stride.offsetY = aside * dx;
    stride.length = along * length;
    return stride;
  }
  lattice.cellInto(goal, cell);
  stride.offsetX = stride.offsetY = 0;
  stride.length = length;
  return stride;
}
