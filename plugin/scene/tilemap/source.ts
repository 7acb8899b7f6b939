import type * as Phaser from "phaser";
import { show } from "../../grid/misuse.js";
import { flatLayers, tileLayers } from "../../tiled/extent.js";
import type { TiledMap, TiledTileLayer } from "../../tiled/format.js";
import { ORIENTATIONS } from "../../tiled/geometry.js";
import { gidsOf, TILE_BITS } from "../../tiled/gids.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type LayerData = Phaser.Tilemaps.LayerData;

/** `Phaser.Tilemaps.Formats.TILED_JSON`. */
export const TILED_JSON = 1;

const USE_THE_LOADER = "Load it with loadTiledMap(scene, key, url).";

interface CacheEntry {
  format: number;
  data: TiledMap;
  /** `loadTiledMap` made it. */
  corrected?: boolean;
}

type Note = [key: string, entry: CacheEntry | undefined];

const notes = new WeakMap<Tilemap, Note>();

/**
 * `loadTiledMap` leaves this on a map's list of properties. Phaser copies the JSON that it parses but keeps functions
 * as they are, so the function reaches every Tilemap made from it.
 */
export interface SourceMark {
  tiledSource?: () => TiledMap;
}

/** Tiled's JSON of a map that came through `loadTiledMap`. */
export function markedSourceOf(map: Tilemap): TiledMap | undefined {
  return (map.properties as SourceMark | undefined)?.tiledSource?.();
}

/** A Tilemap keeps no cache key, so this notes it for each map that a scene makes from now on. */
export function noteMapKeys({ sys }: Phaser.Scene): void {
  for (const factory of [sys.make, sys.add] as { tilemap(...args: unknown[]): Tilemap }[]) {
    if (Object.hasOwn(factory, "tilemap")) continue;
    const makeMap = factory.tilemap.bind(factory);
    factory.tilemap = (...args) => {
      const key = factory === sys.add ? args[0] : (args[0] as { key?: unknown } | undefined)?.key;
      if (typeof key !== "string") return makeMap(...args);
      const entry = sys.cache.tilemap.get(key) as CacheEntry | undefined;
      try {
        const map = makeMap(...args);
        notes.set(map, [key, entry]);
        return map;
      } catch (error) {
        // Phaser's parser trips over a tile of a tileset that it skipped, and says only "undefined".
        if (entry?.data.tilesets?.some(({ source }) => source)) refuseIfFaulty(key, entry.data);
        throw error;
      }
    };
  }
}

/**
 * Tiled's JSON of a map that was loaded Phaser's own way, as it is cached; undefined if it is not Tiled's. Throws if Phaser lost or
 * misplaced a part of it.
 */
export function cachedSourceOf(map: Tilemap): TiledMap | undefined {
  const [key, entry] = notes.get(map) ?? (map.format === TILED_JSON ? findInCache(map) : []);
  if (key && !entry && map.layers.length === 0) {
    throw new Error(`No map is loaded as ${show(key)}. Check the key, and the console for why its file did not load.`);
  }
  if (!entry || map.format !== TILED_JSON) return undefined;
  refuseIfFaulty(key!, entry.data);
  return entry.data;
}

/** Pairs Phaser's layers with Tiled's. Layers made in code have no partner. */
export function pairLayers(map: Tilemap, source: TiledMap): Map<LayerData, TiledTileLayer> {
  const pairs = new Map<LayerData, TiledTileLayer>();
  for (const { layer, name } of tileLayers(source)) {
    const partner = map.layers.find(
      (data) => !pairs.has(data) && (layer.id ? data.id === layer.id : data.name === name),
    );
    if (partner) pairs.set(partner, layer);
  }
  return pairs;
}

/** For a map that was made before the plugin came, or without a scene's factory: the one entry that fits it. */
function findInCache(map: Tilemap): Note {
  const cache = map.scene.sys.cache.tilemap;
  let keys = cache.getKeys().filter((key) => couldBe(cache.get(key) as CacheEntry, map));
  // The game may have edited the tiles, so they are compared only to choose between entries.
  if (keys.length > 1) keys = keys.filter((key) => sameTiles((cache.get(key) as CacheEntry).data, map));
  if (keys.length !== 1)
    throw new Error(`Cannot tell which JSON in the cache this map was made from. ${USE_THE_LOADER}`);
  return [keys[0], cache.get(keys[0]) as CacheEntry];
}

function couldBe(entry: CacheEntry, map: Tilemap): boolean {
  if (entry.format !== TILED_JSON || entry.corrected) return false;
  const { width, height, orientation, tilesets } = entry.data;
  const parsed = [...map.tilesets, ...map.imageCollections];
  return (
    width === map.width &&
    height === map.height &&
    (orientation === "oblique" ? "orthogonal" : orientation) === ORIENTATIONS[Number(map.orientation)] &&
    tilesets.every(({ name, source }) => source ?? parsed.some((tileset) => tileset.name === name))
  );
}

function sameTiles(source: TiledMap, map: Tilemap): boolean {
  return [...pairLayers(map, source)].every(([{ data: rows }, layer]) => {
    const { startx = 0, starty = 0, width, data = [], compression } = layer;
    return (layer.chunks ?? [{ x: 0, y: 0, width, data }]).every((chunk) =>
      Array.from(compression ? [] : gidsOf(chunk.data)).every((gid, index) => {
        const tile =
          rows[chunk.y - starty + Math.floor(index / chunk.width)]?.[chunk.x - startx + (index % chunk.width)];
        return (gid & TILE_BITS || -1) === (tile?.index ?? -1);
      }),
    );
  });
}

function refuseIfFaulty(key: string, source: TiledMap): void {
  const fault = faultIn(source);
  if (fault) throw new Error(`Phaser cannot load the map ${show(key)} by itself: ${fault}. ${USE_THE_LOADER}`);
}

function faultIn(source: TiledMap): string | undefined {
  const external = source.tilesets.find((tileset) => tileset.source);
  if (external) return `it skips the external tileset ${show(external.source)}`;
  for (const { layer, name } of flatLayers(source)) {
    if (layer.type === "tilelayer" && layer.compression) return `it skips the compressed layer ${show(name)}`;
    const instance = layer.type === "objectgroup" && layer.objects.find(({ template }) => template);
    if (instance) return `it skips the object template ${show(instance.template)}`;
  }
  if (source.orientation === "staggered" && (source.staggeraxis === "x" || source.staggerindex === "even")) {
    return "it draws every staggered map with Stagger Axis Y and Stagger Index Odd";
  }
  if (source.orientation === "oblique" && (source.skewx || source.skewy))
    return "it draws an oblique map without its skew";
  const starts = tileLayers(source).flatMap(({ layer }) =>
    layer.chunks?.length ? `${layer.startx} ${layer.starty}` : [],
  );
  if (!["orthogonal", "oblique"].includes(source.orientation) && new Set(starts).size > 1) {
    return `it draws the layers of an infinite ${source.orientation} map out of line`;
  }
  return undefined;
}
