import type { CellSettings } from "../../grid/geometry.js";

/** Tiled's JSON map format, as far as this package reads it: https://doc.mapeditor.org/en/stable/reference/json-map-format/ */

export interface TiledMap extends TiledDescribed, CellSettings {
  /** In cells. They say nothing about an infinite map's bounds. */
  width: number;
  height: number;
  infinite?: boolean;
  renderorder?: string;
  /** Bottom first. */
  layers: TiledLayer[];
  tilesets: TiledTileset[];
}

/** What maps, layers, tilesets, tiles and objects all may carry. */
export interface TiledDescribed {
  /** On tiles and objects only Tiled 1.9 writes this; other versions write `type`. */
  class?: string;
  properties?: TiledProperty[];
}

export interface TiledProperty {
  name: string;
  /** "string" when left out. An "object" value is an object's id; a "class" value holds members by name; a
   * "list" value holds `{ type, value }` items. */
  type?: string;
  propertytype?: string;
  value: unknown;
}

export type TiledLayer = TiledTileLayer | TiledObjectLayer | TiledGroup | TiledImageLayer;

interface TiledLayerBase extends TiledDescribed {
  id?: number;
  name: string;
  visible?: boolean;
  opacity?: number;
  /** In pixels, from the enclosing group. */
  offsetx?: number;
  offsety?: number;
  x?: number;
  y?: number;
}

/**
 * Gids row by row, with flip bits on top; 0 is no tile. Base64 text only in JSON that `readTiled` has not read, and a
 * typed array only from `readTiled`, for a map whose layers have more than 2048 x 2048 cells between them.
 */
export type TiledGids = number[] | Uint32Array | string;

export interface TiledTileLayer extends TiledLayerBase {
  type: "tilelayer";
  width: number;
  height: number;
  /** A finite map's layers have `data`; an infinite map's have `chunks`. */
  data?: TiledGids;
  chunks?: TiledChunk[];
  /** The first cell of an infinite map's layer. */
  startx?: number;
  starty?: number;
  encoding?: string;
  compression?: string;
}

/** A block of an infinite map's layer. All in cells. */
export interface TiledChunk {
  x: number;
  y: number;
  width: number;
  height: number;
  data: TiledGids;
}

export interface TiledObjectLayer extends TiledLayerBase {
  type: "objectgroup";
  objects: TiledObject[];
}

export interface TiledGroup extends TiledLayerBase {
  type: "group";
  layers: TiledLayer[];
}

export interface TiledImageLayer extends TiledLayerBase {
  type: "imagelayer";
  image?: string;
}

/** A rectangle, unless one of the shape fields says otherwise. In pixels; unprojected on an isometric map. */
export interface TiledObject extends TiledDescribed {
  id: number;
  name?: string;
  type?: string;
  x: number;
  y: number;
  width?: number;
  height?: number;
  /** Degrees clockwise about (x, y). */
  rotation?: number;
  visible?: boolean;
  /** Makes it a tile object. */
  gid?: number;
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  /** Relative to (x, y). */
  polygon?: TiledPoint[];
  polyline?: TiledPoint[];
  text?: { text?: string };
  /** Only in JSON that `readTiled` has not read. */
  template?: string;
}

export interface TiledPoint {
  x: number;
  y: number;
}

export interface TiledTileset extends TiledDescribed {
  firstgid: number;
  /** An external tileset has only this and `firstgid`. Only in JSON that `readTiled` has not read. */
  source?: string;
  name: string;
  tilewidth: number;
  tileheight: number;
  tilecount?: number;
  columns?: number;
  margin?: number;
  spacing?: number;
  /** Left out for a collection of images. `readTiled` makes image paths relative to the map. */
  image?: string;
  imagewidth?: number;
  imageheight?: number;
  transparentcolor?: string;
  /** Shifts the art, in pixels. */
  tileoffset?: TiledPoint;
  objectalignment?: string;
  /** With "isometric", its tiles' collision shapes are drawn on a diamond of this size. */
  grid?: { orientation: string; width: number; height: number };
  /** "grid" scales each tile to the cell. */
  tilerendersize?: string;
  /** Only the tiles that have something to say. */
  tiles?: TiledTile[];
  wangsets?: TiledWangSet[];
}

export interface TiledTile extends TiledDescribed {
  /** Counted from the tileset's `firstgid`. */
  id: number;
  type?: string;
  /** In a collection of images: the file, and the part of it that is the tile. */
  image?: string;
  imagewidth?: number;
  imageheight?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** Collision shapes. */
  objectgroup?: TiledObjectLayer;
  animation?: { tileid: number; duration: number }[];
}

/** A terrain set. `readTiled` also turns the terrains of Tiled 1.4 and earlier into one. */
export interface TiledWangSet extends TiledDescribed {
  name: string;
  type?: "corner" | "edge" | "mixed";
  colors: TiledWangColor[];
  /** `wangid` has 8 colours, clockwise from the top edge. Each counts from 1 in `colors`; 0 is none. */
  wangtiles: { tileid: number; wangid: number[] }[];
}

export interface TiledWangColor extends TiledDescribed {
  name: string;
  color?: string;
}
