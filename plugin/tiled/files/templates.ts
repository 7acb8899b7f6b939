import type { TiledObject } from "../json/format.js";
import { TILE_BITS } from "../json/gids.js";

/** A .tx or .tj file. */
export interface Template {
  object: Partial<TiledObject>;
  tileset?: { firstgid: number; source: string };
}

/** An instance that has one of these has none of the others from its template. */
const ALTERNATIVES = [
  // The two files may come from versions of Tiled that name this field differently.
  ["type", "class"],
  ["polygon", "polyline", "ellipse", "capsule", "point", "text"],
] as const;

/** An object with all that it takes from its template. `firstgid` is the map's, for the tileset of a tile template. */
export function applyTemplate(
  saved: TiledObject,
  { object, tileset }: Template,
  firstgid: number | undefined,
): TiledObject {
  const { template: _, ...instance } = saved;
  const inherited = structuredClone(object);
  if (inherited.gid && tileset && firstgid) {
    inherited.gid = ((inherited.gid & ~TILE_BITS) | ((inherited.gid & TILE_BITS) - tileset.firstgid + firstgid)) >>> 0;
  }
  for (const fields of ALTERNATIVES) {
    if (fields.some((field) => instance[field])) for (const field of fields) delete inherited[field];
  }
  const byName = new Map(
    [...(inherited.properties ?? []), ...(instance.properties ?? [])].map((each) => [each.name, each]),
  );
  return { ...inherited, ...instance, ...(byName.size > 0 && { properties: [...byName.values()] }) };
}
