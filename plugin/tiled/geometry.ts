import type { Cell } from "../grid/cell.js";
import type { LatticeShape } from "../grid/lattice.js";
import { checkChoice } from "../grid/misuse.js";
import type { TiledMap, TiledPoint } from "./format.js";

/** The settings of a map that decide where its cells lie. */
export type CellSettings = Pick<
  TiledMap,
  "orientation" | "tilewidth" | "tileheight" | "staggeraxis" | "staggerindex" | "hexsidelength"
>;

export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;

export function latticeOf({ orientation, staggeraxis = "y", staggerindex = "odd" }: CellSettings): LatticeShape {
  checkChoice("The map's orientation", orientation, ORIENTATIONS);
  if (orientation === "orthogonal" || orientation === "isometric") return { kind: "square" };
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
  private readonly isometric: boolean;
  private readonly staggered: boolean;
  private readonly transposed: boolean;
  private readonly unshiftedParity: number;
  /** On staggered maps, for the stagger axis y: a cell's width, its upright side, and the height of its pointed cap. */
  private readonly breadth: number;
  private readonly side: number;
  private readonly cap: number;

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
  }

  centerInto(col: number, row: number, out: TiledPoint): void {
    const { width, height } = this;
    if (!this.staggered) {
      out.x = (this.isometric ? (col - row + 1) / 2 : col + 0.5) * width;
      out.y = (this.isometric ? (col + row + 1) / 2 : row + 0.5) * height;
    } else if (this.transposed) {
      out.x = col * (this.side + this.cap) + width / 2;
      out.y = (row + 0.5 + this.shiftOf(col)) * height;
    } else {
      out.x = (col + 0.5 + this.shiftOf(row)) * width;
      out.y = row * (this.side + this.cap) + height / 2;
    }
  }

  /** The top left of the box around a cell. */
  cornerOf({ col, row }: Cell): TiledPoint {
    const point = { x: 0, y: 0 };
    this.centerInto(col, row, point);
    return { x: point.x - this.width / 2, y: point.y - this.height / 2 };
  }

  /** The cell whose outline holds the point. */
  cellAt(x: number, y: number): Cell {
    if (this.staggered) return this.transposed ? this.staggeredCellAt(y, x) : this.staggeredCellAt(x, y);
    const across = x / this.width;
    const down = y / this.height;
    if (this.isometric) return { col: floor(down + across - 0.5), row: floor(down - across + 0.5) };
    return { col: floor(across), row: floor(down) };
  }

  /** A cell's 4 or 6 corners, in order around it. */
  outlineOf({ col, row }: Cell): TiledPoint[] {
    const center = { x: 0, y: 0 };
    this.centerInto(col, row, center);
    const [right, side, tip] = [this.breadth / 2, this.side / 2, this.side / 2 + this.cap];
    const pointed = this.staggered || this.isometric;
    const halfOutline = pointed ? [[0, -tip]] : [[right, -tip]];
    if (side > 0) halfOutline.push([right, -side]);
    halfOutline.push([right, pointed ? side : tip]);
    return [1, -1].flatMap((sign) =>
      halfOutline.map(([x, y]) => ({
        x: center.x + sign * (this.transposed ? y : x),
        y: center.y + sign * (this.transposed ? x : y),
      })),
    );
  }

  /** Tiled saves the objects of an isometric map as if seen from above, a cell being `tileheight` each way. */
  objectToPixels(x: number, y: number): TiledPoint {
    return this.isometric ? { x: (((x - y) / this.height + 1) * this.width) / 2, y: (x + y) / 2 } : { x, y };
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
