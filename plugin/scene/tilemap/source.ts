import type * as Phaser from "phaser";
import { listOf, show } from "../../grid/misuse.js";
import { flatLayers, tileLayers } from "../../tiled/extent.js";
import { upgrade } from "../../tiled/files/upgrade.js";
import type { TiledMap, TiledTileLayer } from "../../tiled/format.js";
import { ORIENTATIONS } from "../../tiled/geometry.js";
import { gidsOf, TILE_BITS } from "../../tiled/gids.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type LayerData = Phaser.Tilemaps.LayerData;

/** `Phaser.Tilemaps.Formats.TILED_JSON`. */
export const TILED_JSON = 1;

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

/** Tiled's JSON of a map that was loaded Phaser's own way. Throws if Phaser lost or misplaced a part of it. */
export function cachedSourceOf(map: Tilemap): TiledMap {
  const [key, source] = findInCache(map);
  const fault = faultIn(source);
  if (fault) throw new Error(`Phaser cannot load the map ${show(key)} by itself: ${fault}. ${USE_THE_LOADER}`);
  return source;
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

const USE_THE_LOADER = "Load it with loadTiledMap(scene, key, url).";

/**
 * A Tilemap keeps no cache key, so its JSON is found by what the two have in common. The game may have changed the
 * Tilemap since, so a likeness that no entry has is passed over.
 */
function findInCache(map: Tilemap): [key: string, source: TiledMap] {
  const cache = map.scene.sys.cache.tilemap;
  let entries = cache.getKeys().flatMap((key): [string, TiledMap][] => {
    const entry = cache.get(key) as { format: number; data: TiledMap; corrected?: boolean };
    return entry.format === TILED_JSON && !entry.corrected && couldBe(entry.data, map)
      ? [[key, upgrade(entry.data)]]
      : [];
  });
  for (const likeness of [sameSettings, sameLayers, sameObjects, sameTileData, sameTiles]) {
    const alike = entries.length > 1 ? entries.filter(([, source]) => likeness(source, map)) : [];
    if (alike.length > 0) entries = alike;
  }
  if (entries.length === 0) {
    throw new Error(
      `This map's JSON is not in the tilemap cache. Keep it there until the map is added. ${USE_THE_LOADER}`,
    );
  }
  // Tiles are read from the Tilemap, so entries that differ in nothing else serve equally.
  if (entries.length > 1 && new Set(entries.map(([, source]) => allButTiles(source))).size > 1) {
    throw new Error(`This map could be any of ${listOf(entries.map(([key]) => key))}. ${USE_THE_LOADER}`);
  }
  return entries[0];
}

function couldBe(source: TiledMap, map: Tilemap): boolean {
  return (
    source.width === map.width &&
    source.height === map.height &&
    Math.max(0, ORIENTATIONS.indexOf(source.orientation)) === Number(map.orientation) &&
    source.tilesets.every(({ image, name }) => !image || map.getTileset(name))
  );
}

function sameSettings(source: TiledMap, map: Tilemap): boolean {
  const { staggerAxis, staggerIndex, hexSideLength } = map.layers[0] ?? {};
  return (
    same([source.tilewidth, source.tileheight], [map.tileWidth, map.tileHeight]) &&
    sameProperties(source, map) &&
    (source.orientation !== "hexagonal" ||
      same([source.staggeraxis, source.staggerindex, source.hexsidelength], [staggerAxis, staggerIndex, hexSideLength]))
  );
}

function sameLayers(source: TiledMap, map: Tilemap): boolean {
  const layers = tileLayers(source);
  const parsed = map.layers.filter(({ id }) => id || !layers[0]?.layer.id);
  return (
    layers.length === parsed.length &&
    layers.every(({ layer, name, offsetX, offsetY }, index) => {
      const data = parsed[index];
      const x = offsetX + (layer.startx ?? 0) * map.tileWidth;
      const y = offsetY + (layer.starty ?? 0) * map.tileHeight;
      return same([name, x, y], [data.name, data.x, data.y]) && !layer.compression && sameProperties(layer, data);
    })
  );
}

function sameObjects(source: TiledMap, map: Tilemap): boolean {
  const layers = flatLayers(source).flatMap(({ layer, offsetX, offsetY }) =>
    layer.type === "objectgroup"
      ? {
          ...layer,
          objects: layer.objects.map((object) => ({ ...object, x: object.x + offsetX, y: object.y + offsetY })),
        }
      : [],
  );
  const fields = "objects id x y width height rotation polygon polyline ellipse properties value".split(" ");
  const describe = (list: readonly { objects: unknown; properties?: object }[]): string =>
    JSON.stringify(
      list.map(({ objects, properties }) => [objects, Object.values(properties ?? {})]),
      fields,
    );
  return describe(layers) === describe(map.objects);
}

function sameTileData(source: TiledMap, map: Tilemap): boolean {
  return source.tilesets.every(({ name, image, tiles = [] }) => {
    if (!image) return true;
    const tileset = map.getTileset(name)!;
    const values = tileset.tileProperties as Record<number, object | undefined>;
    const data = tileset.tileData as Record<number, { type?: string } | undefined>;
    return (
      Object.keys(values).length === tiles.filter((tile) => tile.properties).length &&
      tiles.every(
        ({ id, type, properties }) =>
          (type || undefined) === data[id]?.type &&
          same(properties && Object.fromEntries(properties.map((each) => [each.name, each.value])), values[id]),
      )
    );
  });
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

function sameProperties(saved: { properties?: object }, parsed: { properties?: object }): boolean {
  return same(Object.values(saved.properties ?? {}), Object.values(parsed.properties ?? {}));
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function allButTiles(source: TiledMap): string {
  const ignored = /^(data|encoding|next\w+id|\w*version|editorsettings)$/;
  return JSON.stringify(source, (key, value: unknown) => (ignored.test(key) ? undefined : value));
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
  const starts = tileLayers(source).flatMap(({ layer }) =>
    layer.chunks?.length ? [[layer.startx, layer.starty]] : [],
  );
  if (source.orientation !== "orthogonal" && starts.some((start) => !same(start, starts[0]))) {
    return `it draws the layers of an infinite ${source.orientation} map out of line`;
  }
  return undefined;
}
