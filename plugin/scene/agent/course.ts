import type { Route } from "../../search/route.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import { indexOfNearest } from "../budget/search-job.js";
import type { EditedArea } from "../edited-area.js";
import { type Point, Scratch } from "../figure.js";
import type { UnitKind } from "../unit-kind.js";
import { CENTRED, offsetOf, type Step, type Stride } from "./step.js";

/** A route being walked: what comes next on it, and whether the map has changed under the rest. */
export class Course {
  readonly route: Route;
  private readonly kind: UnitKind;
  /** The indexes of the points that are reached by a line at any angle, and not by a step. */
  private readonly lines: Set<number> | undefined;
  /** Every cell, or on a smooth route only the ends of its straight lines. */
  private readonly points: readonly Cell[];
  /** The cost of reaching each point from the one before, when the course was set. */
  private readonly costs: number[] = [0];
  /** The last point that the walker has set out for. */
  private index: number;
  /** The rest of the line to that point, last first. */
  private strides: Stride[] | undefined;

  /** `first` is the index in `route.cells` of the walker's cell. */
  constructor(route: Route, kind: UnitKind, smooth: boolean, first = 0) {
    this.route = route;
    this.kind = kind;
    this.lines = smooth && first === 0 ? new Set() : undefined;
    this.points = this.lines ? this.endsOfLines(this.lines) : route.cells;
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
    if (this.strides?.length) return this.strides.pop();
    const to = this.points[this.index + 1];
    if (!to) return undefined;
    this.index++;
    if (!this.lines?.has(this.index)) return to;
    const from = this.points[this.index - 1];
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
    for (let index = this.index + (this.strides?.length ? 0 : 1); index < this.points.length; index++) {
      if (this.costNow(index) !== this.costs[index]) return true;
    }
    return false;
  }

  private costNow(index: number): number {
    const { finder } = this.kind;
    const from = this.points[index - 1];
    return this.lines?.has(index)
      ? finder.lineCost(from, this.points[index])
      : finder.stepCost(from, this.points[index]);
  }

  /** A stretch that is no clear line, such as one that brushes a corner, is walked cell by cell. */
  private endsOfLines(lines: Set<number>): Cell[] {
    const { cells, stretches } = this.route;
    const points = [cells[0]];
    let index = 0;
    for (const { to, cost, link } of stretches) {
      const isLine = !link && Math.abs(this.kind.finder.lineCost(cells[index], to) - cost) < 1e-9;
      while (!sameCell(cells[++index], to)) if (!isLine) points.push(cells[index]);
      if (isLine) lines.add(points.length);
      points.push(to);
    }
    return points;
  }

  /** Breaks a line wherever it passes a cell's centre, so that from each break the centre is sideways and never behind. */
  private stridesOf(start: Point, from: Cell, to: Cell, rate: number): Stride[] {
    const { kind } = this;
    const end = kind.pointOf(to);
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const center = new Scratch();
    const squared = dx * dx + dy * dy;
    const length = kind.lengthOf(dx, dy);
    const width = kind.lengthOf(-dy, dx);
    const strides: Stride[] = [];
    // From the end backwards: each break that is found tells where the stride after it begins.
    let [cell, offset, later] = [to, CENTRED, 1];
    for (const passed of kind.cellsBetween(end, start, 0.7)) {
      const { x, y } = kind.pointOf(passed, center);
      const along = ((x - start.x) * dx + (y - start.y) * dy) / squared;
      const aside = ((x - start.x) * dy - (y - start.y) * dx) / squared;
      const isInside = Math.abs(aside) * width < 0.499;
      if (!isInside || along <= 0 || along > later - 1e-6 || sameCell(passed, from)) continue;
      strides.push({ cell, offset, length: (later - along) * length, rate });
      cell = passed;
      offset = offsetOf(-aside * dy, aside * dx);
      later = along;
    }
    strides.push({ cell, offset, length: later * length, rate });
    return strides;
  }
}
