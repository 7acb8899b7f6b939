import type { Cell } from "../grid/cell.js";
import type { Pathfinder } from "../queries/pathfinder.js";
import type { Link } from "../grid/links.js";
import { rulesKey } from "../grid/unit-rules.js";
import { type Point, Scratch } from "./figure.js";
import type { Projection } from "./tilemap/projection.js";

/** These three cells make a right angle on every lattice. */
const ORIGIN: Cell = { col: 0, row: 0 };
const ACROSS: Cell = { col: 2, row: 0 };
const DOWN: Cell = { col: 0, row: 2 };

/** A move in pixels, and its measures in cells. Numbers go between objects, since as arguments they would be boxed. */
export class Line {
  dx = NaN;
  dy = NaN;
  length = NaN;
  width = NaN;
}

/** One kind of unit on one map: its Pathfinder, and where it stands in pixels. A big unit stands at the middle of its cells. */
export class UnitKind {
  readonly finder: Pathfinder;
  /** The number of agents of this kind. */
  users = 0;
  /** The cells along its longer side. */
  readonly span: number;
  /** The columns and rows around a step in which an edit can change it. Staggered rows are half a cell high. */
  readonly reach: number;
  private readonly projection: Projection;
  private readonly cellsAcross: number;
  private readonly cellsDown: number;
  /** From a big unit's first cell to its middle, as shares of ACROSS and DOWN. */
  private readonly middleAcross: number;
  private readonly middleDown: number;
  private readonly line = new Line();
  private readonly origin = new Scratch();
  private readonly u = new Scratch();
  private readonly v = new Scratch();

  constructor(finder: Pathfinder, projection: Projection) {
    const { size } = finder.rules;
    this.finder = finder;
    this.projection = projection;
    this.cellsAcross = finder.grid.lattice.distance(ORIGIN, ACROSS);
    this.cellsDown = finder.grid.lattice.distance(ORIGIN, DOWN);
    this.middleAcross = middleAlong(finder, ACROSS);
    this.middleDown = middleAlong(finder, DOWN);
    this.span = Math.max(size.cols, size.rows);
    this.reach = 2 * this.span;
  }

  sharesRulesWith(other: Pathfinder): boolean {
    const { finder } = this;
    return other === finder || (other.grid === finder.grid && rulesKey(other.rules) === rulesKey(finder.rules));
  }

  /** The cost of a cell's length of ground. A unit walks out of a wall at its usual pace. */
  rateAt(cell: Cell): number {
    const cost = this.finder.costAt(cell);
    return cost < Infinity ? cost : 1;
  }

  /** The link that a move of this cost takes, if it takes one. */
  linkBetween(from: Cell, to: Cell, cost: number): Link | undefined {
    const { lattice, linkIndex } = this.finder.grid;
    if (linkIndex.leaving.size === 0) return undefined;
    const link = linkIndex.cheapest(lattice.idOf(from.col, from.row), lattice.idOf(to.col, to.row));
    return link?.cost === cost ? link : undefined;
  }

  pointOf(cell: Cell, out: Point = { x: 0, y: 0 }): Point {
    this.projection.centerInto(cell.col, cell.row, out);
    if (this.span === 1) return out;
    this.measure();
    out.x += this.middleAcross * this.u.x + this.middleDown * this.v.x;
    out.y += this.middleAcross * this.u.y + this.middleDown * this.v.y;
    return out;
  }

  /** The cell that puts the unit's middle nearest to a world point. */
  cellUnder({ x, y }: Point): Cell {
    if (this.span === 1) return this.projection.cellAt(x, y);
    const center = this.projection.centerOf(ORIGIN);
    const middle = this.pointOf(ORIGIN);
    return this.projection.cellAt(x - middle.x + center.x, y - middle.y + center.y);
  }

  /** The cells on the map from which the unit would cover this one. */
  cellsCovering({ col, row }: Cell): Cell[] {
    const { grid, graph } = this.finder;
    const { lattice } = grid;
    return graph.body.shape
      .map((shift) => [lattice.xOfCell(col, row) - shift.x, lattice.yOfCell(col, row) - shift.y] as const)
      .filter((point) => lattice.hasPoint(...point))
      .map((point) => lattice.cellOf(lattice.idAt(...point)));
  }

  /** The length in cells of a move in pixels. */
  lengthOf(dx: number, dy: number): number {
    const { line } = this;
    line.dx = dx;
    line.dy = dy;
    return this.measureLine(line).length;
  }

  /** Fills in a line's length, and that of the same pixels turned a right angle, both in cells. */
  measureLine(line: Line): Line {
    const { u, v, cellsAcross, cellsDown } = this;
    const { dx, dy } = line;
    this.measure();
    const area = Math.abs(u.x * v.y - u.y * v.x);
    line.length =
      Math.sqrt(((dx * v.y - dy * v.x) * cellsAcross) ** 2 + ((dy * u.x - dx * u.y) * cellsDown) ** 2) / area;
    line.width =
      Math.sqrt(((dy * v.y + dx * v.x) * cellsAcross) ** 2 + ((dx * u.x + dy * u.y) * cellsDown) ** 2) / area;
    return line;
  }

  /** Sets `u` and `v` to the pixels from ORIGIN to ACROSS and to DOWN, as the map is drawn now. */
  private measure(): void {
    const { projection, origin, u, v } = this;
    projection.centerInto(0, 0, origin);
    projection.centerInto(ACROSS.col, ACROSS.row, u);
    projection.centerInto(DOWN.col, DOWN.row, v);
    u.x -= origin.x;
    u.y -= origin.y;
    v.x -= origin.x;
    v.y -= origin.y;
  }
}

/** A unit's columns run in the lattice's direction 0 and its rows in direction 2, which on a staggered map are slanted. */
function middleAlong({ grid: { lattice }, rules: { size } }: Pathfinder, axis: Cell): number {
  const x = lattice.xOfCell(axis.col, axis.row) - lattice.xOfCell(0, 0);
  const y = lattice.yOfCell(axis.col, axis.row) - lattice.yOfCell(0, 0);
  const along = (direction: number): number => lattice.stepX[direction] * x + lattice.stepY[direction] * y;
  return ((size.cols - 1) * along(0) + (size.rows - 1) * along(2)) / (2 * (x * x + y * y));
}
