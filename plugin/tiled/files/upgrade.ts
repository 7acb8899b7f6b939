import type { TiledMap, TiledTile, TiledTileset, TiledWangColor } from "../format.js";

/** What Tiled 1.1 and earlier wrote in place of `tiles`, and what 1.4 and earlier wrote in place of `wangsets`. */
interface OldTileset extends Omit<TiledTileset, "tiles"> {
  tiles?: OldTile[] | Record<string, Omit<OldTile, "id">>;
  tileproperties?: Record<string, TiledTile["properties"]>;
  terrains?: TiledWangColor[];
}

interface OldTile extends TiledTile {
  /** Top left, top right, bottom left, bottom right; -1 is none. */
  terrain?: number[];
}

/** Gives JSON from any version of Tiled in today's form. Leaves its argument as it is, and shares its tile data. */
export function upgrade(tiled: TiledMap): TiledMap {
  return withPropertyLists({ ...tiled, tilesets: tiled.tilesets.map(upgradeTileset) }) as TiledMap;
}

function upgradeTileset({ tiles: oldTiles = [], tileproperties, terrains, ...tileset }: OldTileset): TiledTileset {
  const tiles: OldTile[] = Array.isArray(oldTiles)
    ? oldTiles
    : Object.keys(oldTiles).map((id) => ({ ...oldTiles[id], id: Number(id) }));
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

/** Tiled 1.1 and earlier wrote properties as one object of names and values. */
function withPropertyLists(part: unknown): unknown {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return typeof part[0] === "object" ? part.map(withPropertyLists) : part;
  return Object.fromEntries(
    Object.entries(part).map(([key, field]) => {
      if (key !== "properties") return [key, withPropertyLists(field)];
      return [
        key,
        Array.isArray(field) ? field : Object.entries(field ?? {}).map(([name, value]) => ({ name, value })),
      ];
    }),
  );
}
