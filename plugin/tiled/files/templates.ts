import { show } from "../../grid/misuse.js";
import type { TiledObject } from "../format.js";
import { TILE_BITS } from "../gids.js";
import { resolvePath } from "./paths.js";

/** A .tx or .tj file. */
export interface Template {
  object: Partial<TiledObject>;
  tileset?: { firstgid: number; source: string };
}

/** An object with all that it takes from its template. `firstgids` holds the map's external tilesets, by path. */
export function applyTemplate(
  { template: path = "", ...instance }: TiledObject,
  { object, tileset }: Template,
  firstgids: ReadonlyMap<string, number>,
): TiledObject {
  const inherited = structuredClone(object);
  if (inherited.gid && tileset && !instance.gid) {
    const firstgid = firstgids.get(resolvePath(path, tileset.source));
    if (firstgid === undefined) {
      throw new Error(`the template ${show(path)} uses a tileset that the map lacks. Save the map again in Tiled`);
    }
    inherited.gid = ((inherited.gid & ~TILE_BITS) | ((inherited.gid & TILE_BITS) - tileset.firstgid + firstgid)) >>> 0;
  }
  // The two files may come from versions of Tiled that name this field differently.
  if (instance.type || instance.class) {
    delete inherited.type;
    delete inherited.class;
  }
  const byName = new Map(
    [...(inherited.properties ?? []), ...(instance.properties ?? [])].map((each) => [each.name, each]),
  );
  return { ...inherited, ...instance, ...(byName.size > 0 && { properties: [...byName.values()] }) };
}
