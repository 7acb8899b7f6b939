import type { Cell } from "../../grid/cell.js";
import { DIRECTIONS, type Lattice } from "../../grid/lattice.js";
import type { Route } from "../../search/route.js";
import { indexOfNearest } from "../budget/search-job.js";
import type { EditedArea } from "../edited-area.js";
import type { UnitKind } from "../unit-kind.js";
import { canCutTo } from "../free-line.js";
import type { Step } from "./step.js";
import { centring, type Stride, strideToward } from "./strides.js";

/** A straight piece of a course: so many equal steps, a link (one step), or with no steps a line at any angle. */
interface Leg {
  readonly from: Cell;
  readonly to: Cell;
  readonly steps: number;
  /** When the course was set. */
  readonly cost: number;
  /** Of a line: the cost of a cell's length. */
  readonly rate?: number;
}

/** Costs that differ by less than this are equal. */
const ROUNDING = 1e-9;

/** Handed to a Step, which copies it. */
const nextCell = { col: 0, row: 0 };

/**
 * A route being walked: what comes next on it, and whether the map has changed under the rest. It counts its way along
 * straight legs, since thousands of routes listed cell by cell would not fit in the processor's cache.
 */
export class Course {
  readonly route: Route;
  private readonly kind: UnitKind;
  private readonly lattice: Lattice;
  /** Those not yet begun, the last first. */
  private readonly legs: Leg[];
  private leg: Leg | undefined;
  /** Of that leg: the last id handed out, the change in id at each step, and the steps that are left. */
  private id = 0;
  private idStep = 0;
  private stepsLeft = 0;
  /** Or, for a line: whether strides are left to `id`, the cost of a cell's length, and whether it began off a centre. */
  private isOnLine = false;
  private rate = 0;
  private isAskew = false;

  /** `cells`, if given, are walked one by one in place of the route's own stretches. */
  constructor(route: Route, kind: UnitKind, smooth: boolean, cells?: readonly Cell[]) {
    const { finder } = kind;
    this.route = route;
    this.kind = kind;
    this.lattice = finder.grid.lattice;
    const legs = cells
      ? cells
          .slice(1)
          .map((to, index) => ({ from: cells[index], to, steps: 1, cost: finder.stepCost(cells[index], to) }))
      : route.stretches.map(({ to, cost, link }, index, stretches) => {
          const from = index > 0 ? stretches[index - 1].to : route.corners[0];
          // A stretch that brushes a corner, as some diagonal rules allow, is no line.
          const isLine = smooth && !link && Math.abs(finder.lineCost(from, to) - cost) < ROUNDING;
          const steps = link ? 1 : isLine ? 0 : stepsBetween(this.lattice, from, to);
          return { from, to, steps, cost, rate: steps > 0 ? 0 : cost / this.lattice.distance(from, to) };
        });
    this.legs = legs.reverse();
  }

  get end(): Cell {
    return this.route.corners.at(-1)!;
  }

  /** Whether the legs not yet begun are open. */
  get isWalkable(): boolean {
    return this.legs.every((leg) => this.costNow(leg) < Infinity);
  }

  /** The cells still to come; of a line, only its end. */
  get ahead(): Cell[] {
    const ofThisLeg = this.isMidLeg ? this.cellsOf(this.leg!).slice(-(this.stepsLeft || 1)) : [];
    return [...ofThisLeg, ...this.legs.toReversed().flatMap((leg) => this.cellsOf(leg))];
  }

  /** Whether all that comes after the move being made is open, at whatever cost. */
  isOpenAfter(move: Step): boolean {
    if (!this.isWalkable) return false;
    if (!this.isMidLeg) return true;
    const { to, steps, cost } = this.leg!;
    if (steps === 0) return canCutTo(this.kind, move.end, to);
    return this.costNow({ from: move.to, to, steps: this.stepsLeft, cost }) < Infinity;
  }

  /** Undefined at the end. */
  next(last: Step): Cell | Stride | undefined {
    if (this.stepsLeft > 0) {
      this.stepsLeft--;
      return this.lattice.cellInto((this.id += this.idStep), nextCell);
    }
    if (this.isOnLine) {
      const stride = strideToward(this.kind, last, this.id);
      stride.rate = this.rate;
      this.isOnLine = this.lattice.idOf(stride.cell.col, stride.cell.row) !== this.id;
      return stride;
    }
    this.leg = this.legs.pop();
    if (!this.leg) return undefined;
    const { kind, lattice } = this;
    const { from, to, steps } = this.leg;
    if (steps > 0) {
      this.id = lattice.idOf(from.col, from.row);
      this.idStep = ((lattice.idOf(to.col, to.row) - this.id) / steps) | 0;
      this.stepsLeft = steps;
      return this.next(last);
    }
    this.isOnLine = true;
    this.id = lattice.idOf(to.col, to.row);
    this.rate = this.leg.rate!;
    this.isAskew = !last.endsOnCentre && canCutTo(kind, last.end, to);
    return last.endsOnCentre || this.isAskew ? this.next(last) : centring(kind, last);
  }

  /** What the route costs up to the cell of it that is nearest to `cell`. */
  spentBy(cell: Cell): number {
    const { cells, stepCosts } = this.route;
    return stepCosts.slice(0, indexOfNearest(this.lattice, cell, cells)).reduce((sum, cost) => sum + cost, 0);
  }

  isChangedBy(edits: EditedArea, move: Step): boolean {
    const { kind, leg: current } = this;
    // A line that began off a centre crosses other cells than the route's own.
    const isAskewNear = this.isOnLine && this.isAskew && edits.touches(move.to, current!.to, kind.reach);
    if (isAskewNear && !canCutTo(kind, move.end, current!.to)) return true;
    const isChanged = (leg: Leg): boolean =>
      edits.touches(leg.from, leg.to, this.kind.reach) && !(Math.abs(this.costNow(leg) - leg.cost) < ROUNDING);
    return (this.isMidLeg && isChanged(this.leg!)) || this.legs.some(isChanged);
  }

  private get isMidLeg(): boolean {
    return this.stepsLeft > 0 || this.isOnLine;
  }

  private costNow(leg: Leg): number {
    const { finder } = this.kind;
    if (leg.steps === 0) return finder.lineCost(leg.from, leg.to);
    return this.cellsOf(leg).reduce(
      (sum, cell, index, cells) => sum + finder.stepCost(cells[index - 1] ?? leg.from, cell),
      0,
    );
  }

  /** Without its start. */
  private cellsOf({ from, to, steps }: Leg): Cell[] {
    if (steps <= 1) return [to];
    const { lattice } = this;
    const first = lattice.idOf(from.col, from.row);
    const idStep = (lattice.idOf(to.col, to.row) - first) / steps;
    return Array.from({ length: steps }, (_, index) => lattice.cellOf(first + (index + 1) * idStep));
  }
}

/** The number of equal steps from one cell to another; 0 if no such steps lead there. */
function stepsBetween(lattice: Lattice, from: Cell, to: Cell): number {
  const dx = lattice.xOfCell(to.col, to.row) - lattice.xOfCell(from.col, from.row);
  const dy = lattice.yOfCell(to.col, to.row) - lattice.yOfCell(from.col, from.row);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const x = lattice.stepX[direction];
    const y = lattice.stepY[direction];
    if (dx * y === dy * x && dx * x + dy * y > 0) return (x === 0 ? dy / y : dx / x) | 0;
  }
  return 0;
}
