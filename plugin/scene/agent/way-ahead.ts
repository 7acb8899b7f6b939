import { type Cell, sameCell } from "../../grid/cell.js";
import type { Point } from "../figure.js";
import type { Walker } from "./walker.js";

/** The world points that a walker has yet to pass, from where it is now. */
export function pointsAhead(walker: Walker): Point[] {
  const cells = cellsAhead(walker);
  // A stride only passes by the centre of its cell.
  if (!walker.isStepping || (walker.step.isFree && cells.length > 1)) cells.shift();
  return [walker.step.point, ...cells.map((cell) => walker.kind.pointOf(cell))];
}

/** In milliseconds, at its present pace and with nobody in the way. */
export function timeLeft(walker: Walker): number {
  const { step, kind, style } = walker;
  const { finder } = kind;
  let cost = walker.isStepping ? step.cost - step.progress : 0;
  let here = step.end;
  cellsAhead(walker).reduce((from, to) => {
    const point = kind.pointOf(to);
    const length = kind.lengthOf(point.x - here.x, point.y - here.y);
    const stepCost = finder.stepCost(from, to);
    if (kind.linkBetween(from, to, stepCost)) cost += stepCost;
    else if (style.constantSpeed) cost += length;
    else cost += length * (stepCost < Infinity ? stepCost / finder.grid.lattice.distance(from, to) : kind.rateAt(to));
    here = point;
    return to;
  });
  return cost > 0 ? (1000 * cost) / walker.tilesPerSecond : 0;
}

function cellsAhead(walker: Walker): Cell[] {
  const cells = [walker.locate(), ...(walker.order?.ahead() ?? [])];
  return cells.filter((cell, index) => index === 0 || !sameCell(cell, cells[index - 1]));
}
