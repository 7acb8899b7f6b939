import type { Route } from "../../search/route.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import { indexOfNearest } from "../budget/search-job.js";
import type { EditedArea } from "../edited-area.js";
import type { Point } from "../figure.js";
import type { UnitKind } from "../unit-kind.js";
import { CENTRED, offsetOf, type Step, type Stride } from "./step.js";

/** A route being walked: what comes next on it, and whether the map has changed under the rest. */
export class Course {
  readonly route: Route;
  private readonly kind: UnitKind;
  /** The indexes of the points that are reached by a line at any angle, and not by a step. */
  private readonly lines = new Set<number>();
  /** Every cell, or on a smooth route only the ends of its straight lines. */
  private readonly points: readonly Cell[];
  /** The cost of reaching each point from the one before, when the course was set. */
  private readonly costs: number[] = [0];
  /** The last point that the walker has set out for. */
  private index: number;
  /** The rest of the line to that point, last first. */
  private strides: Stride[] = [];

  /** `first` is the index in `route.cells` of the walker's cell. */
  constructor(route: Route, kind: UnitKind, smooth: boolean, first = 0) {
    this.route = route;
    this.kind = kind;
    this.points = smooth && first === 0 ? this.endsOfLines() : route.cells;
    this.index = first;
    for (let index = 1; index < this.points.length; index++) this.costs.push(this.costNow(index));
  }

  get end(): Cell {
    return this.points.at(-1)!;
  }

  get isWalkable(): boolean {
    return !this.costs.includes(Infinity, this.index + 1);
  }

  get ahead(): Cell[] {
    return this.points.slice(this.index);
  }

  /** Undefined at the end. */
  next(last: Step): Cell | Stride | undefined {
    if (this.strides.length > 0) return this.strides.pop();
    const to = this.points[this.index + 1];
    if (!to) return undefined;
    const from = this.points[this.index++];
    if (!this.lines.has(this.index)) return to;
    const rate = this.costs[this.index] / this.kind.finder.grid.lattice.distance(from, to);
    const detour = last.offset !== CENTRED && !this.kind.canCutTo(last.point, to);
    this.strides = this.stridesOf(detour ? this.kind.pointOf(from) : last.point, from, to, rate);
    return detour ? last.centring() : this.strides.pop();
  }

  /** What the route costs up to the cell of it that is nearest to `cell`. */
  spentBy(cell: Cell): number {
    const { cells, stepCosts } = this.route;
    const steps = indexOfNearest(this.kind.finder.grid.lattice, cell, cells);
    return stepCosts.slice(0, steps).reduce((sum, cost) => sum + cost, 0);
  }

  isChangedBy(edits: EditedArea): boolean {
    const { corners } = this.route;
    const margin = this.kind.span + 1;
    let touched = false;
    for (let index = 1; index < corners.length && !touched; index++) {
      touched = edits.touches(corners[index - 1], corners[index], margin);
    }
    if (!touched) return false;
    for (let index = this.index + (this.strides.length > 0 ? 0 : 1); index < this.points.length; index++) {
      if (this.costNow(index) !== this.costs[index]) return true;
    }
    return false;
  }

  private costNow(index: number): number {
    const { finder } = this.kind;
    const from = this.points[index - 1];
    return this.lines.has(index)
      ? finder.lineCost(from, this.points[index])
      : finder.stepCost(from, this.points[index]);
  }

  /** A stretch that is no clear line, such as one that brushes a corner, is walked cell by cell. */
  private endsOfLines(): Cell[] {
    const { cells, stretches } = this.route;
    const points = [cells[0]];
    let index = 0;
    for (const { to, cost, link } of stretches) {
      const isLine = !link && Math.abs(this.kind.finder.lineCost(cells[index], to) - cost) < 1e-9;
      while (!sameCell(cells[++index], to)) if (!isLine) points.push(cells[index]);
      if (isLine) this.lines.add(points.length);
      points.push(to);
    }
    return points;
  }

  /** Breaks a line wherever it passes a cell's centre, so that from each break the centre is sideways and never behind. */
  private stridesOf(start: Point, from: Cell, to: Cell, rate: number): Stride[] {
    const { kind } = this;
    const end = kind.pointOf(to);
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const strides = [{ cell: to, offset: CENTRED, rate }];
    let later = 1;
    for (const cell of kind.cellsBetween(end, start, 0.5)) {
      const center = kind.pointOf(cell);
      const share = ((center.x - start.x) * dx + (center.y - start.y) * dy) / (dx * dx + dy * dy);
      const offset = offsetOf({ x: start.x + dx * share, y: start.y + dy * share }, center);
      const isInside = kind.lengthOf(offset.x, offset.y) < 0.499;
      if (!isInside || share <= 0 || share > later - 1e-6 || sameCell(cell, from)) continue;
      strides.push({ cell, offset, rate });
      later = share;
    }
    return strides;
  }
}
