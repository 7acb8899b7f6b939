import { show } from "../../grid/misuse.js";
import { tileLayers } from "./extent.js";
import type { TiledMap, TiledTileset } from "./format.js";
import { gidsOf, TILE_BITS } from "./gids.js";

/** How many tiles fit in a tileset's image. Like Tiled, it asks for a margin only above and to the left. */
export function tilesInImage(tileset: TiledTileset): { columns: number; tilecount: number } {
  const { imagewidth = 0, imageheight = 0, tilewidth, tileheight, margin = 0, spacing = 0 } = tileset;
  const columns = Math.floor((imagewidth - margin + spacing) / (tilewidth + spacing));
  return { columns, tilecount: columns * Math.floor((imageheight - margin + spacing) / (tileheight + spacing)) };
}

/** One more than the highest tile id that a tileset is known to have. A collection's ids may have gaps. */
export function tileCountOf(tileset: TiledTileset): number {
  const { image, tilecount = 0, tiles = [] } = tileset;
  if (image) return Math.max(tilecount, tilesInImage(tileset).tilecount);
  return tiles.reduce((count, { id }) => Math.max(count, id + 1), 0);
}

/** The index of each tile on the tile layers that pass a test, with the name of a layer that has it. */
export function usedTiles(map: TiledMap, counts = (_layer: string): boolean => true): Map<number, string> {
  const used = new Map<number, string>();
  for (const { layer, name } of tileLayers(map)) {
    for (const { data = [] } of counts(name) ? (layer.chunks ?? [layer]) : []) {
      const gids = gidsOf(data);
      for (let at = 0, last = 0; at < gids.length; at++) {
        const index = gids[at] & TILE_BITS;
        if (index !== last && index !== 0 && !used.has(index)) used.set(index, name);
        last = index;
      }
    }
  }
  return used;
}

/** Throws for a tile that none of the tilesets has. Nothing says what it costs, and it may have been a wall. */
export function refuseStrayTiles(used: ReadonlyMap<number, string>, tilesets: readonly TiledTileset[]): void {
  for (const [index, layer] of used) {
    if (tilesets.some((tileset) => hasTile(tileset, index - tileset.firstgid))) continue;
    throw new Error(
      `The layer ${show(layer)} uses tile ${index}, which no tileset has. Erase the tiles that Tiled shows as a red cross.`,
    );
  }
}

/** An image of unknown size may hold any number of tiles. */
function hasTile(tileset: TiledTileset, id: number): boolean {
  if (!tileset.image) return Boolean(tileset.tiles?.some((tile) => tile.id === id));
  return id >= 0 && (!tileset.imagewidth || id < tileCountOf(tileset));
}
