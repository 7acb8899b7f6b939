import type { Cell, Point } from "../../grid/cell.js";
import { DIRECTIONS, NOWHERE } from "../../grid/lattice.js";
import { centerOf } from "../kinds/projection.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import type { Step } from "../movers/step.js";
import { type Facing, facingFor, FACINGS, facingsOf } from "./facing.js";

/** Where an agent looks: on the screen, and on the lattice. */
export class Heading {
  facing: Facing;
  /** The lattice's direction to the cell that it looks at. Undefined where `facing` alone says. */
  private direction: number | undefined = undefined;
  private readonly directions: 4 | 8;
  private readonly step: Step;

  constructor(step: Step, facing: Facing, directions: 4 | 8) {
    this.step = step;
    this.facing = facing;
    this.directions = directions;
  }

  /** The first cell beyond its own in that direction, off the map too. */
  get cellAhead(): Cell {
    const { kind, to } = this.step;
    const direction = this.direction ?? directionsToward(kind, to, this.facing)[0];
    const { shape } = kind.finder.filter;
    const [dx, dy] = [kind.lattice.stepX[direction], kind.lattice.stepY[direction]];
    const { x, y } = shape.find((cell) => !shape.some((other) => other.x === cell.x + dx && other.y === cell.y + dy))!;
    return kind.cellFrom(to, { offsetX: x + dx, offsetY: y + dy });
  }

  set(facing: Facing): void {
    this.facing = facing;
    this.direction = undefined;
  }

  /** Looks along the move that has just begun. */
  followStep(): void {
    const { step } = this;
    // A last shuffle to the centre of a cell is no reason to turn.
    if (step.jumps || !step.leavesCell) return;
    const { offsets, edgeDirections } = step.kind.lattice;
    const direction = offsets.indexOf(step.id - step.fromId);
    this.direction = !step.isFree && direction >= 0 && edgeDirections & (1 << direction) ? direction : undefined;
    this.facing = facingFor(step.dx, step.dy, this.facing, this.directions, step.isFree);
  }

  /** Looks in one of the lattice's directions. Where that lies between two facings, `preferred` is taken if it is one. */
  turnTo(direction: number, preferred: Facing = this.facing): void {
    const { x, y } = vectorOf(this.step.kind, direction);
    this.facing = facingFor(
      x,
      y,
      facingsOf(this.directions).includes(preferred) ? preferred : this.facing,
      this.directions,
      false,
    );
    this.direction = direction;
  }

  /** Looks at something that covers these cells: across an edge if it can, else at their middle. */
  lookAt(cells: readonly Cell[]): void {
    const { kind, id, to } = this.step;
    const { lattice } = kind;
    const overlapping = new Set(cells.flatMap((cell) => kind.idsCovering(cell)));
    const touches = (direction: number): boolean =>
      (lattice.directions & (1 << direction)) !== 0 && overlapping.has(id + lattice.offsets[direction]);
    const direction = id === NOWHERE || overlapping.has(id) ? undefined : [0, 2, 4, 6, 1, 3, 5, 7].find(touches);
    if (direction !== undefined) return this.turnTo(direction);
    const here = kind.pointOf(to);
    const sum = { x: 0, y: 0 };
    for (const cell of cells) {
      const { x, y } = centerOf(kind.projection, cell);
      sum.x += x - here.x;
      sum.y += y - here.y;
    }
    this.set(facingFor(sum.x, sum.y, this.facing, this.directions, true));
  }
}

/**
 * The directions in which a unit can step that come nearest to a direction on the screen. Of two that do equally well,
 * the first is the one clockwise of it; but on hexes the one that keeps to the column or row, so that it does not drift.
 */
export function directionsToward(kind: UnitKind, from: Cell, facing: Facing): number[] {
  const angle = (FACINGS.indexOf(facing) * Math.PI) / 4;
  const [aheadX, aheadY] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
  const { lattice } = kind;
  const choices = Array.from({ length: DIRECTIONS }, (_, direction) => {
    const { x, y } = vectorOf(kind, direction);
    const isAllowed = kind.graph.metric.directions & (1 << direction);
    const cosine = isAllowed ? (x * aheadX + y * aheadY) / Math.sqrt(x * x + y * y) : -Infinity;
    return { direction, cosine, isClockwise: aheadX * y > aheadY * x };
  });
  const best = Math.max(...choices.map(({ cosine }) => cosine));
  const rankOf = ({ direction, isClockwise }: (typeof choices)[number]): number => {
    if (lattice.shape.kind !== "hex") return Number(isClockwise);
    const { col, row } = kind.cellFrom(from, { offsetX: lattice.stepX[direction], offsetY: lattice.stepY[direction] });
    return Number(aheadX === 0 ? col === from.col : row === from.row);
  };
  return choices
    .filter(({ cosine }) => cosine > best - 1e-6)
    .sort((a, b) => rankOf(b) - rankOf(a))
    .map(({ direction }) => direction);
}

/** The pixels of one step. */
function vectorOf(kind: UnitKind, direction: number): Point {
  return kind.shift({ x: 0, y: 0 }, { offsetX: kind.lattice.stepX[direction], offsetY: kind.lattice.stepY[direction] });
}
