import type { Cell, Point } from "./cell.js";
import type { LatticeShape } from "./lattice.js";
import { checkChoice, refuse } from "./misuse.js";

/** The settings of a map that decide where its cells lie, under the names that Tiled gives them. */
export interface CellSettings {
  orientation: (typeof ORIENTATIONS)[number];
  /** A cell's size in pixels. */
  tilewidth: number;
  tileheight: number;
  staggeraxis?: "x" | "y";
  staggerindex?: "odd" | "even";
  hexsidelength?: number;
  /** On an oblique map: the pixels by which each row is pushed right, and each column down. */
  skewx?: number;
  skewy?: number;
}

/** The first four are in the order of Phaser's numbers for them. */
export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;

export function latticeOf({ orientation, staggeraxis = "y", staggerindex = "odd" }: CellSettings): LatticeShape {
  checkChoice("The map's orientation", orientation, ORIENTATIONS);
  if (orientation !== "staggered" && orientation !== "hexagonal") return { kind: "square" };
  return { kind: orientation === "hexagonal" ? "hex" : "staggered", axis: staggeraxis, index: staggerindex };
}

/**
 * Where Tiled draws each cell, in pixels. On an isometric map, as in Phaser, (0, 0) is the top left of the box around
 * the first cell. A staggered map is a hexagonal one whose side length is 0.
 */
export class CellGeometry {
  /** The size of the box around one cell. */
  readonly width: number;
  readonly height: number;
  readonly isometric: boolean;
  private readonly staggered: boolean;
  private readonly transposed: boolean;
  private readonly unshiftedParity: number;
  /** On staggered maps, for the stagger axis y: a cell's width, its upright side, and the height of its pointed cap. */
  private readonly breadth: number;
  private readonly side: number;
  private readonly cap: number;
  /** On oblique maps, the pixels by which each row is pushed right and each column down. */
  private readonly skewX: number;
  private readonly skewY: number;

  /** Tiled spaces staggered cells by whole pixels. Phaser does not: for its spacing, pass `wholePixels` false. */
  constructor(settings: CellSettings, wholePixels = true) {
    const { orientation, tilewidth, tileheight, hexsidelength = 0 } = settings;
    const lattice = latticeOf(settings);
    this.isometric = orientation === "isometric";
    this.staggered = lattice.kind !== "square";
    this.transposed = lattice.kind !== "square" && lattice.axis === "x";
    this.unshiftedParity = settings.staggerindex === "even" ? 1 : 0;

    const half = (length: number): number => (wholePixels && this.staggered ? Math.trunc(length / 2) : length / 2);
    const [breadth, length] = this.transposed ? [tileheight, tilewidth] : [tilewidth, tileheight];
    this.side = lattice.kind === "hex" ? hexsidelength : 0;
    this.cap = half(length - this.side);
    this.breadth = 2 * half(breadth);
    this.width = this.transposed ? this.side + 2 * this.cap : this.breadth;
    this.height = this.transposed ? this.breadth : this.side + 2 * this.cap;

    const { skewx = 0, skewy = 0 } = orientation === "oblique" ? settings : {};
    if (!Number.isFinite(skewx + skewy) || (skewx !== 0 && skewx * skewy === tilewidth * tileheight)) {
      refuse("The map's skew", { skewx, skewy }, "two numbers that leave its cells an area");
    }
    this.skewX = skewx;
    this.skewY = skewy;
  }

  /** Whether cells are upright rectangles, in rows and columns. */
  get isOrthogonal(): boolean {
    return !this.isometric && !this.staggered && this.skewX === 0 && this.skewY === 0;
  }

  centerInto(col: number, row: number, out: Point): void {
    const { width, height } = this;
    if (this.isometric) {
      out.x = ((col - row + 1) / 2) * width;
      out.y = ((col + row + 1) / 2) * height;
    } else if (!this.staggered) {
      out.x = (col + 0.5) * width + (row + 0.5) * this.skewX;
      out.y = (row + 0.5) * height + (col + 0.5) * this.skewY;
    } else if (this.transposed) {
      out.x = col * (this.side + this.cap) + width / 2;
      out.y = (row + 0.5 + this.shiftOf(col)) * height;
    } else {
      out.x = (col + 0.5 + this.shiftOf(row)) * width;
      out.y = row * (this.side + this.cap) + height / 2;
    }
  }

  /** The top left of the box around a cell. */
  cornerOf({ col, row }: Cell): Point {
    const point = { x: 0, y: 0 };
    this.centerInto(col, row, point);
    return { x: point.x - this.width / 2, y: point.y - this.height / 2 };
  }

  /**
   * From a cell's centre to the top left of its tile's art, before the tileset's own offset. Art stands on the bottom
   * left of its cell, even when a quarter turn has laid it on its side.
   */
  artOffsetInto(artWidth: number, artHeight: number, isOnItsSide: boolean, out: Point): Point {
    const turnShift = isOnItsSide ? (artHeight - artWidth) / 2 : 0;
    out.x = (this.skewX - this.width) / 2 + turnShift;
    out.y = (this.height - this.skewY) / 2 + turnShift - artHeight;
    return out;
  }

  /** The cell whose outline holds the point. */
  cellAt(x: number, y: number): Cell {
    if (this.staggered) return this.transposed ? this.staggeredCellAt(y, x) : this.staggeredCellAt(x, y);
    const across = x / this.width;
    const down = y / this.height;
    if (this.isometric) return { col: floor(down + across - 0.5), row: floor(down - across + 0.5) };
    const [shearX, shearY] = [this.skewX / this.width, this.skewY / this.height];
    const area = 1 - shearX * shearY;
    return { col: floor((across - down * shearX) / area), row: floor((down - across * shearY) / area) };
  }

  /** A cell's 4 or 6 corners, in order around it. */
  outlineOf({ col, row }: Cell): Point[] {
    const center = { x: 0, y: 0 };
    this.centerInto(col, row, center);
    const [right, side, tip] = [this.breadth / 2, this.side / 2, this.side / 2 + this.cap];
    const pointed = this.staggered || this.isometric;
    const halfOutline = pointed ? [[0, -tip]] : [[right, -tip]];
    if (side > 0) halfOutline.push([right, -side]);
    halfOutline.push([right, pointed ? side : tip]);
    return [1, -1].flatMap((sign) =>
      halfOutline.map(([x, y]) => ({
        x: center.x + sign * (this.transposed ? y : x + (y * this.skewX) / this.height),
        y: center.y + sign * (this.transposed ? x : y + (x * this.skewY) / this.width),
      })),
    );
  }

  /** Tiled saves objects as if seen from above: without skew, and on an isometric map with cells `tileheight` wide. */
  objectToPixels(x: number, y: number): Point {
    const { width, height } = this;
    if (this.isometric) return { x: (((x - y) / height + 1) * width) / 2, y: (x + y) / 2 };
    return { x: x + (y * this.skewX) / height, y: y + (x * this.skewY) / width };
  }

  /** How far a row is pushed along, in cells. */
  private shiftOf(line: number): number {
    return ((line + this.unshiftedParity) & 1) / 2;
  }

  private staggeredCellAt(along: number, across: number): Cell {
    const pitch = this.side + this.cap;
    let line = floor(across / pitch);
    const position = along / this.breadth - this.shiftOf(line);
    // Between the caps of this line, the line before reaches in.
    const offCenter = Math.abs(2 * (position - Math.floor(position)) - 1);
    if (across - line * pitch < offCenter * this.cap) line--;
    const place = floor(along / this.breadth - this.shiftOf(line));
    return this.transposed ? { col: line, row: place } : { col: place, row: line };
  }
}

/** Never gives -0. */
function floor(value: number): number {
  return Math.floor(value) + 0;
}

/** The upright box around some points. */
export function boundsOf(points: readonly Point[]): Record<"left" | "right" | "top" | "bottom", number> {
  let left = Infinity;
  let right = -Infinity;
  let top = Infinity;
  let bottom = -Infinity;
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, right, top, bottom };
}
