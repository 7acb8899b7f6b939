import { show } from "../../grid/misuse.js";
import type { TiledTile, TiledTileset, TiledWangColor } from "../json/format.js";
import { classOf, Properties } from "./properties.js";

/** What a tileset says of one tile. */
export interface TileFacts {
  /** For messages: `tile 4 of tileset "Desert" (index 5)`. */
  readonly label: string;
  readonly tileset?: TiledTileset;
  readonly tile?: TiledTile;
  /** The terrain-set colours that cover most of the tile: several when they tie, in the tileset's order. */
  readonly mainColors: TiledWangColor[];
}

/** Looks tiles up by index across a map's tilesets. */
export class Tilesets {
  readonly all: readonly TiledTileset[];
  private readonly tiles = new Map<number, TiledTile>();

  constructor(tilesets: readonly TiledTileset[]) {
    this.all = tilesets.toSorted((a, b) => a.firstgid - b.firstgid);
    for (const [place, { firstgid, tiles = [] }] of this.all.entries()) {
      // A tileset that has grown since the map was saved runs into the next one, whose ids those stay.
      const end = this.all[place + 1]?.firstgid ?? Infinity;
      for (const tile of tiles) if (firstgid + tile.id < end) this.tiles.set(firstgid + tile.id, tile);
    }
  }

  factsOf(index: number): TileFacts {
    const tileset = this.all.findLast(({ firstgid }) => firstgid <= index);
    if (!tileset) return { label: `the tile with index ${index}`, mainColors: [] };
    const id = index - tileset.firstgid;
    const label = `tile ${id} of tileset ${show(tileset.name)} (index ${index})`;
    return { label, tileset, tile: this.tiles.get(index), mainColors: mainColorsOf(tileset, id) };
  }

  /** Those of tiles that are not on the map too. A badly typed one is left for the day that its tile is placed. */
  terrainNames(): string[] {
    const names = this.all.flatMap(({ wangsets = [] }) => wangsets.flatMap(({ colors }) => colors.map(colorName)));
    for (const tile of this.tiles.values()) {
      try {
        names.push(new Properties("", tile).terrain ?? classOf(tile) ?? "");
      } catch {
        continue;
      }
    }
    return names;
  }
}

export function colorName(color: TiledWangColor): string {
  return color.name.trim();
}

function mainColorsOf({ wangsets = [] }: TiledTileset, id: number): TiledWangColor[] {
  const shares = wangsets.flatMap(({ colors, wangtiles }) => {
    const wangid = wangtiles.find(({ tileid }) => tileid === id)?.wangid ?? [];
    return colors.map((color, place) => ({ color, share: wangid.filter((number) => number === place + 1).length }));
  });
  const most = Math.max(1, ...shares.map(({ share }) => share));
  return shares.filter(({ share }) => share === most).map(({ color }) => color);
}
