import type { TiledMap, TiledTile, TiledTileset, TiledWangColor } from "./format.js";
import { checkStructure } from "./structure.js";

/** What Tiled 1.1 and earlier wrote beside `tiles`, and what 1.4 and earlier wrote in place of `wangsets`. */
interface OldTileset extends TiledTileset {
  tiles?: OldTile[];
  tileproperties?: Record<string, TiledTile["properties"]>;
  terrains?: TiledWangColor[];
}

interface OldTile extends TiledTile {
  /** Top left, top right, bottom left, bottom right; -1 is none. */
  terrain?: number[];
}

/** Gives JSON from any version of Tiled in today's form. Leaves its argument as it is, and shares its tile data. */
export function upgrade(tiled: TiledMap): TiledMap {
  const map = checkStructure(tiled);
  return { ...map, tilesets: map.tilesets.map(upgradeTileset) };
}

export function upgradeTileset({ tiles = [], tileproperties, terrains, ...tileset }: OldTileset): TiledTileset {
  const byId = new Map(tiles.map((tile) => [tile.id, tile]));
  for (const [id, properties] of Object.entries(tileproperties ?? {})) {
    byId.set(Number(id), { ...byId.get(Number(id)), id: Number(id), properties });
  }
  // The experimental Wang sets of Tiled 1.1 to 1.4 have no `colors`, and are left out.
  const wangsets = tileset.wangsets?.filter(({ colors }) => colors) ?? [];
  if (terrains) {
    const wangtiles = tiles.flatMap(({ id, terrain }) =>
      terrain ? { tileid: id, wangid: [1, 3, 2, 0].flatMap((corner) => [0, terrain[corner] + 1]) } : [],
    );
    wangsets.push({ name: "Terrains", type: "corner", colors: terrains, wangtiles });
  }
  return { ...tileset, tiles: [...byId.values()], wangsets };
}
