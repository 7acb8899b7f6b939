import { show } from "../grid/misuse.js";
import { tileLayers } from "./extent.js";
import { tileCountsOf } from "./files/defaults.js";
import type { TiledMap, TiledTileset } from "./format.js";
import { gidsOf, TILE_BITS } from "./gids.js";

/** Throws for a tile that none of the tilesets has. Nothing says what it costs, and it may have been a wall. */
export function refuseStrayTiles(source: TiledMap, tilesets: readonly TiledTileset[]): void {
  const known = new Set([0]);
  for (const { layer, name } of tileLayers(source)) {
    for (const { data = [] } of layer.chunks ?? [layer]) {
      const gids = gidsOf(data);
      for (let at = 0; at < gids.length; at++) {
        const index = gids[at] & TILE_BITS;
        if (known.has(index)) continue;
        if (!tilesets.some((tileset) => hasTile(tileset, index - tileset.firstgid))) {
          throw new Error(
            `The layer ${show(name)} uses tile ${index}, which no tileset has. Erase the tiles that Tiled shows ` +
              "as a red cross. If a tileset's image has changed size, save that tileset again.",
          );
        }
        known.add(index);
      }
    }
  }
}

/** An image of unknown size may hold any number of tiles. */
function hasTile(tileset: TiledTileset, id: number): boolean {
  if (!tileset.image) return Boolean(tileset.tiles?.some((tile) => tile.id === id));
  return id >= 0 && (!tileset.imagewidth || id < tileCountsOf(tileset).tilecount);
}
