import { CellGeometry } from "../../grid/geometry.js";
import { show } from "../../grid/misuse.js";
import { extentOf } from "../../tiled/json/extent.js";
import type { TiledLayer, TiledMap, TiledTileLayer } from "../../tiled/json/format.js";
import { TURN_120 } from "../../tiled/json/gids.js";
import { refuseStrayTiles, usedTiles } from "../../tiled/json/tile-counts.js";
import type { SourceMark } from "../tilemap/source.js";
import { type TilesetImage, usedAreaOf } from "./tileset-images.js";

/** Tiled's JSON in the form that both Phasers parse without loss. Throws for what they cannot draw. */
export function jsonForPhaser(source: TiledMap, images: readonly TilesetImage[]): object {
  checkDrawable(source, images);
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
  const marks: SourceMark = { tiledSource: () => source };
  const { version } = source as { version?: string | number };
  return {
    ...source,
    // Phaser reads tile properties in today's form only above version 1.
    version: Number(version) > 1 ? version : "1.2",
    properties: Object.assign([...(source.properties ?? [])], marks),
    layers: source.layers.map(adapt),
    // Phaser draws a tile offset backwards in WebGL and garbles it on a canvas, so the corrections apply it instead.
    tilesets: images.map(({ tileset }) => ({ ...tileset, ...usedAreaOf(tileset), tileoffset: undefined })),
  };
}

/** Phaser copies only plain lists. Phaser 3 takes the 120 degree bit for part of the id; the corrections turn those tiles. */
function withoutTurns(layer: TiledTileLayer): TiledTileLayer {
  const clean = <Block extends { data?: unknown }>(block: Block): Block => {
    const gids = block.data as number[] | Uint32Array;
    if (Array.isArray(gids) && !gids.some((gid) => gid & TURN_120)) return block;
    return { ...block, data: Array.from(gids, (gid) => (gid & ~TURN_120) >>> 0) };
  };
  return layer.chunks ? { ...layer, chunks: layer.chunks.map(clean) } : clean(layer);
}

function checkDrawable(source: TiledMap, images: readonly TilesetImage[]): void {
  for (const { tileset, saved } of images) {
    const fitsCell = tileset.tilewidth === source.tilewidth && tileset.tileheight === source.tileheight;
    if (saved.tilerendersize === "grid" && !fitsCell) {
      throw new Error(
        `Phaser cannot scale tileset ${show(saved.name)} to the grid. Set its Tile Render Size to Tile Size`,
      );
    }
  }
  // Here the images have been measured, so they alone say how many tiles there are.
  const measured = images.map(({ tileset }) => ({ ...tileset, tilecount: 0 }));
  refuseStrayTiles(usedTiles(source), measured);
}
