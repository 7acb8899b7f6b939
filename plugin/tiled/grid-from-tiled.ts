import type { Grid } from "../grid/grid.js";
import { checkOptionNames, refuse, show } from "../grid/misuse.js";
import { type Extent, extentOf, type FlatLayer, tileLayers } from "./json/extent.js";
import type { TiledMap, TiledTileLayer } from "./json/format.js";
import { gidsOf, TILE_BITS } from "./json/gids.js";
import { refuseStrayTiles, usedTiles } from "./json/tile-counts.js";
import { upgrade } from "./json/upgrade.js";
import { MapReader } from "./reading/map-reader.js";
import { ancestryOf, slotOf, type TileLayer } from "./rules/map-description.js";
import { layerCounts, MAP_OPTIONS, type MapOptions } from "./rules/map-options.js";
import { tileCode, TURN } from "./rules/tile-code.js";

/** The grid that the plugin makes of the same map, with no Phaser. Takes what `readTiled` gives, or Tiled's plain JSON. */
export function gridFromTiled(tiled: TiledMap, options: MapOptions = {}): Grid {
  checkOptionNames(options, MAP_OPTIONS);
  return readerOf(tiled, options).grid;
}

export function readerOf(tiled: TiledMap, options: MapOptions): MapReader {
  if (!Array.isArray(tiled?.layers) || !Array.isArray(tiled.tilesets)) {
    refuse("The map", tiled, "Tiled's JSON, such as `await readTiled(url, read)` gives");
  }
  const source = upgrade(tiled);
  const external = source.tilesets.find((tileset) => tileset.source);
  if (external) needsReading(`The tileset ${show(external.source)} is external`);
  const extent = extentOf(source);
  const readLayers = (): TileLayer[] => {
    const layers = tileLayers(source).map((flat) => readLayer(flat, extent));
    refuseStrayTiles(
      usedTiles(source, (name) => layerCounts(options, name)),
      source.tilesets,
    );
    return layers;
  };
  const reader = new MapReader({ ...extent, source, tilesets: source.tilesets, readLayers }, options);
  reader.warnIfNoWalls(tiled);
  return reader;
}

function readLayer(flat: FlatLayer<TiledTileLayer>, extent: Extent): TileLayer {
  const { layer, name } = flat;
  if (layer.compression) needsReading(`The layer ${show(name)} is compressed`);
  const codes = new Int32Array(extent.width * extent.height);
  for (const { x, y, width, height, data = [] } of layer.chunks ?? [{ ...layer, x: 0, y: 0 }]) {
    const gids = gidsOf(data);
    if (gids.length !== width * height)
      refuse(`The number of tiles in layer ${show(name)}`, gids.length, `${width * height}`);
    for (let index = 0; index < gids.length; index++) {
      const slot = gids[index] & TILE_BITS ? slotOf(extent, x + (index % width), y + Math.floor(index / width)) : -1;
      if (slot >= 0) codes[slot] = codeOf(gids[index], extent.lattice.kind === "hex");
    }
  }
  return { name, ancestry: ancestryOf(flat), codes };
}

/** A gid's top bits flip the tile across, down and diagonally. On a hex the last two turn it by 60 and 120 degrees. */
function codeOf(gid: number, hex: boolean): number {
  const across = gid >>> 31;
  const down = (gid >>> 30) & 1;
  const diagonal = (gid >>> 29) & 1;
  // A flip down is a flip across and half a turn. Tiled flips diagonally first: a flip across and a quarter turn back.
  const squareTurns = diagonal * (across === down ? -TURN / 4 : TURN / 4);
  const hexTurns = (diagonal + 2 * ((gid >>> 28) & 1)) * (TURN / 6);
  const mirrored = (across ^ down ^ (hex ? 0 : diagonal)) === 1;
  return tileCode(gid & TILE_BITS, mirrored, (down * TURN) / 2 + (hex ? hexTurns : squareTurns), 0);
}

function needsReading(cause: string): never {
  throw new Error(`${cause}. Read the map with readTiled(url, read) first.`);
}
