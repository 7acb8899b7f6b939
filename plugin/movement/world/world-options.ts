import { checkPoint, type Point } from "../../grid/cell.js";
import { CellGeometry, type CellSettings } from "../../grid/geometry.js";
import { Grid } from "../../grid/grid.js";
import { checkFlag, refuse } from "../../grid/misuse.js";
import { FixedProjection, type Projection } from "../kinds/projection.js";
import type { KindOptions } from "../kinds/unit-kinds.js";

/** Where the cells of a Grid lie, in pixels. */
export interface GridLayout {
  /** The size of the box around one cell. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Draws a square grid as diamonds. Default false. */
  readonly isometric?: boolean;
  /** The length of a hex's two sides that run along the stagger axis. Default: half of the cell. */
  readonly hexSideLength?: number;
  /** The world point at the top left of the box around cell (0, 0). Default `{ x: 0, y: 0 }`. */
  readonly offset?: Readonly<Point>;
}

export interface WorldOptions extends GridLayout, KindOptions {}

export const KIND_OPTIONS = ["diagonal", "diagonalCost", "prepare"] as const;
export const WORLD_OPTIONS = [
  "tileWidth",
  "tileHeight",
  "isometric",
  "hexSideLength",
  "offset",
  ...KIND_OPTIONS,
] as const;

export function projectionFor(grid: Grid, layout: GridLayout): Projection {
  if (!(grid instanceof Grid)) refuse("grid", grid, "a Grid: new Grid({ width, height, costs })");
  const { shape } = grid.lattice;
  const { tileWidth: tilewidth, tileHeight: tileheight, hexSideLength, offset = { x: 0, y: 0 } } = layout;
  for (const [name, size] of Object.entries({ tileWidth: tilewidth, tileHeight: tileheight })) {
    if (!(Number.isFinite(size) && size > 0)) refuse(name, size, "a cell's size in pixels, above 0");
  }
  const isometric = checkFlag("isometric", layout.isometric);
  if (isometric && shape.kind !== "square") refuse("isometric", isometric, `left out on a ${shape.kind} grid`);
  if (hexSideLength !== undefined && shape.kind !== "hex")
    refuse("hexSideLength", hexSideLength, "left out without hexes");

  let settings: CellSettings = { orientation: isometric ? "isometric" : "orthogonal", tilewidth, tileheight };
  if (shape.kind !== "square") {
    const length = shape.axis === "y" ? tileheight : tilewidth;
    const hexsidelength = hexSideLength ?? length / 2;
    if (!(hexsidelength >= 0 && hexsidelength <= length)) refuse("hexSideLength", hexSideLength, `from 0 to ${length}`);
    const orientation = shape.kind === "hex" ? "hexagonal" : "staggered";
    settings = { ...settings, orientation, staggeraxis: shape.axis, staggerindex: shape.index, hexsidelength };
  }
  return new FixedProjection(new CellGeometry(settings, false), checkPoint("offset", offset));
}
