import { type Cell, sameCell } from "../../grid/cell.js";
import type { Link } from "../../grid/links.js";
import { type Point, Scratch } from "../figure.js";
import type { UnitKind } from "../unit-kind.js";
import { isCentred, isOpen } from "../free-line.js";
import type { Stride } from "./strides.js";

const CENTRED = { offsetX: 0, offsetY: 0 };

const scratch = /* @__PURE__ */ new Scratch();

/**
 * The straight move that a walker is making, or made last. Its ends are kept as cells with offsets, so that it stays
 * on a map that is moved or scaled. A walker has one, and reuses it.
 */
export class Step {
  /** Both are overwritten by the next move. */
  readonly from: Cell = { col: 0, row: 0 };
  readonly to: Cell = { col: 0, row: 0 };
  link: Link | undefined = undefined;
  /** It is a stride, or a move within one cell, and not a step of the grid. */
  isFree = false;
  leavesCell = false;
  /** The sprite stays where it is until the time is up, as on stairs. */
  jumps = false;
  /** The whole move and the part that is done, in cost: a walker covers `tilesPerSecond` of it a second. */
  cost = 0;
  progress = 0;
  /** The world point where it starts, the one where it ends, and the pixels between them. */
  x = 0;
  y = 0;
  endX = 0;
  endY = 0;
  dx = 0;
  dy = 0;
  /** Where it ends and starts, in pixels from the centres of `to` and `from`. */
  offsetX = 0;
  offsetY = 0;
  private fromOffsetX = 0;
  private fromOffsetY = 0;
  private readonly kind: UnitKind;
  private readonly constantSpeed: boolean;

  constructor(kind: UnitKind, constantSpeed: boolean) {
    this.kind = kind;
    this.constantSpeed = constantSpeed;
  }

  /** The world point that it has reached. */
  get point(): Point {
    return this.pointInto({ x: 0, y: 0 });
  }

  /** The world point where it ends. */
  get end(): Point {
    return { x: this.endX, y: this.endY };
  }

  get endsOnCentre(): boolean {
    return this.offsetX === 0 && this.offsetY === 0;
  }

  /** It is a link, or a step from one centre to the next. */
  get isReversible(): boolean {
    return this.link !== undefined || (!this.isFree && this.fromOffsetX === 0 && this.fromOffsetY === 0);
  }

  pointInto(out: Point): Point {
    const isOver = this.progress >= this.cost;
    const share = isOver || this.jumps ? 0 : this.progress / this.cost;
    out.x = isOver ? this.endX : this.x + this.dx * share;
    out.y = isOver ? this.endY : this.y + this.dy * share;
    return out;
  }

  /** Ends it at a world point, which counts as a place in `cell`. */
  endAt(point: Point, cell: Cell): void {
    const center = this.kind.pointOf(cell);
    this.aim(cell, { offsetX: point.x - center.x, offsetY: point.y - center.y });
    this.aim(cell, this);
    this.cost = 0;
  }

  /** Starts a step of the grid, or a trip along a link. */
  begin(cell: Cell): void {
    const { finder } = this.kind;
    const { lattice } = finder.grid;
    const { from } = this;
    this.aim(cell, CENTRED);
    const cost = finder.stepCost(from, cell);
    this.isFree = false;
    this.cost = cost;
    this.link = this.kind.linkBetween(from, cell, cost);
    if (this.link || (this.isReversible && !this.constantSpeed)) return;
    this.cost = this.kind.lengthOf(this.dx, this.dy) * (this.constantSpeed ? 1 : cost / lattice.distance(from, cell));
  }

  beginStride(stride: Stride): void {
    this.aim(stride.cell, stride);
    this.isFree = true;
    this.cost = stride.length * (this.constantSpeed ? 1 : stride.rate);
  }

  /** Takes back a move that has just begun. */
  undo(): void {
    this.reverse();
    this.aim(this.to, this);
  }

  /** Whether edits have shut the rest of the way. Of two walls, it stays in the one that was built on it. */
  isBarred(): boolean {
    const { kind, from, to } = this;
    const isBlocked = (cell: Cell): boolean => kind.finder.costAt(cell) === Infinity;
    if (this.link) return isBlocked(to) && (this.jumps || !isBlocked(from));
    if (!this.isReversible) return !isOpen(kind, this.point, this.end);
    const isAcross = sameCell(kind.cellUnder(this.point), to);
    return isAcross ? isBlocked(to) && !isBlocked(from) : kind.finder.stepCost(from, to) === Infinity;
  }

  /** The rest of a step of the grid goes at the cost that the ground has now. */
  reprice(): void {
    if (this.link || this.constantSpeed || !this.isReversible) return;
    const cost = this.kind.finder.stepCost(this.from, this.to);
    if (cost === Infinity || this.cost === 0) return;
    this.progress *= cost / this.cost;
    this.cost = cost;
  }

  /** Heads back to where it started, at the same pace. */
  reverse(): void {
    const { link, jumps, cost, progress } = this;
    this.aim({ ...this.from }, { offsetX: this.fromOffsetX, offsetY: this.fromOffsetY });
    this.link = link;
    this.progress = jumps ? cost : cost - progress;
  }

  /** Works out its pixels, as the map is drawn now. */
  project(): void {
    this.kind.pointOf(this.from, scratch);
    this.x = scratch.x + this.fromOffsetX;
    this.y = scratch.y + this.fromOffsetY;
    this.projectEnd();
  }

  private projectEnd(): void {
    this.kind.pointOf(this.to, scratch);
    this.endX = scratch.x + this.offsetX;
    this.endY = scratch.y + this.offsetY;
    this.dx = this.endX - this.x;
    this.dy = this.endY - this.y;
  }

  private aim(cell: Cell, { offsetX, offsetY }: typeof CENTRED): void {
    const isRounding = isCentred(offsetX, offsetY);
    this.leavesCell = !sameCell(cell, this.to);
    copy(this.to, this.from);
    copy(cell, this.to);
    this.fromOffsetX = this.offsetX;
    this.fromOffsetY = this.offsetY;
    this.offsetX = isRounding ? 0 : offsetX;
    this.offsetY = isRounding ? 0 : offsetY;
    this.link = undefined;
    this.jumps = false;
    this.progress = 0;
    this.x = this.endX;
    this.y = this.endY;
    this.projectEnd();
  }
}

function copy(cell: Cell, into: { col: number; row: number }): void {
  into.col = cell.col;
  into.row = cell.row;
}
