export type { Edge } from "./grid/barriers.js";
export type { Cell, CellCost } from "./grid/cell.js";
export { Grid, type GridOptions, type Ground } from "./grid/grid.js";
export type { LatticeShape, Side } from "./grid/lattice.js";
export type { Link, LinkOptions } from "./grid/links.js";
export type { Terrain, TerrainTable } from "./grid/terrain.js";
export { gridFromTiled } from "./tiled/grid-from-tiled.js";
export type { MapOptions, TileInfo } from "./tiled/map-options.js";
