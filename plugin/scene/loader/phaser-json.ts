import { show } from "../../grid/misuse.js";
import { extentOf } from "../../tiled/extent.js";
import type { TiledLayer, TiledMap, TiledTileLayer } from "../../tiled/format.js";
import { CellGeometry } from "../../tiled/geometry.js";
import { refuseStrayTiles } from "../../tiled/stray-tiles.js";
import type { SourceMark } from "../tilemap/source.js";
import { type Sheet, usedAreaOf } from "./sheets.js";

/** The bits of a gid that flip a tile and turn it. */
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const TURN_60 = 0x20000000;
export const TURN_120 = 0x10000000;

export interface SheetsMark {
  /** In the order of the Tilemap's tilesets. */
  sheets?: () => readonly Sheet[];
}

/** Tiled's JSON in the form that both Phasers parse without loss. Throws for what they cannot draw. */
export function jsonForPhaser(source: TiledMap, sheets: readonly Sheet[]): object {
  checkDrawable(source, sheets);
  const { origin, width, height } = extentOf(source);
  const corner = new CellGeometry(source).cornerOf(origin);
  const adapt = (layer: TiledLayer): TiledLayer => {
    if (layer.type === "group") return { ...layer, layers: layer.layers.map(adapt) };
    if (layer.type !== "tilelayer") return layer;
    return {
      ...withoutTurns(layer),
      // Every layer of an infinite map gets the same bounds, so that they line up wherever they are created.
      ...(source.infinite && { startx: origin.col, starty: origin.row, width, height }),
      // Phaser adds the start's place as on an orthogonal map.
      offsetx: (layer.offsetx ?? 0) + corner.x - origin.col * source.tilewidth,
      offsety: (layer.offsety ?? 0) + corner.y - origin.row * source.tileheight,
    };
  };
  const marks: SourceMark & SheetsMark = { tiledSource: () => source, sheets: () => sheets };
  const { version } = source as { version?: string | number };
  return {
    ...source,
    // Phaser reads tile properties in today's form only above version 1.
    version: Number(version) > 1 ? version : "1.2",
    properties: Object.assign([...(source.properties ?? [])], marks),
    layers: source.layers.map(adapt),
    // Phaser draws a tile offset backwards in WebGL and garbles it on a canvas, so the corrections apply it instead.
    tilesets: sheets.map(({ tileset }) => ({ ...tileset, ...usedAreaOf(tileset), tileoffset: undefined })),
  };
}

/** Phaser 3 takes the 120 degree bit for part of the tile's id. The corrections turn those tiles. */
function withoutTurns(layer: TiledTileLayer): TiledTileLayer {
  const clean = <Block extends { data?: unknown }>(block: Block): Block => {
    const gids = block.data as number[] | undefined;
    return gids?.some((gid) => gid & TURN_120) ? { ...block, data: gids.map((gid) => (gid & ~TURN_120) >>> 0) } : block;
  };
  return layer.chunks ? { ...layer, chunks: layer.chunks.map(clean) } : clean(layer);
}

function checkDrawable(source: TiledMap, sheets: readonly Sheet[]): void {
  for (const { tileset, saved } of sheets) {
    const fitsCell = tileset.tilewidth === source.tilewidth && tileset.tileheight === source.tileheight;
    if (saved.tilerendersize === "grid" && !fitsCell) {
      throw new Error(
        `Phaser cannot scale tileset ${show(saved.name)} to the grid. Set its Tile Render Size to Tile Size`,
      );
    }
  }
  refuseStrayTiles(
    source,
    sheets.map(({ tileset }) => tileset),
  );
}
