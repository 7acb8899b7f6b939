import type * as Phaser from "phaser";
import type { Cell } from "../../grid/cell.js";
import { type Extent, extentOf } from "../../tiled/extent.js";
import type { TiledMap, TiledTileLayer } from "../../tiled/format.js";
import { CellGeometry, type CellSettings, latticeOf, ORIENTATIONS } from "../../tiled/geometry.js";
import { cachedSourceOf, markedSourceOf, pairLayers } from "./source.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type LayerData = Phaser.Tilemaps.LayerData;

/** What Phaser's Tilemap does not say about itself: its true bounds, its cells' shape, and all that Tiled saved. */
export interface Layout extends Extent {
  /** Tiled's own JSON, however the map was loaded. Undefined for array, CSV and blank maps. */
  readonly source: TiledMap | undefined;
  /** It came through `loadTiledMap`, so its art is drawn where Tiled draws it. */
  readonly corrected: boolean;
  /** Spaced as the map is drawn. */
  readonly geometry: CellGeometry;
  /** The cell of `layer.data[0][0]`. */
  originOf(layer: LayerData): Cell;
  /** Undefined for a layer made in code. */
  tiledLayerOf(layer: LayerData): TiledTileLayer | undefined;
}

const ZERO: Cell = { col: 0, row: 0 };

/** Throws, pointing to `loadTiledMap`, if Phaser's own loading lost a part of the map or draws it wrongly. */
export function layoutOf(map: Tilemap): Layout {
  const marked = markedSourceOf(map);
  const source = marked ?? cachedSourceOf(map);
  const settings = { ...(source ?? settingsOf(map)), tilewidth: map.tileWidth, tileheight: map.tileHeight };
  const extent = source ? extentOf(source) : extentOfLayers(map, settings);
  const partners = source && pairLayers(map, source);
  const origins = new Map<LayerData, Cell>();
  for (const [data, { startx = 0, starty = 0 }] of partners ?? []) {
    origins.set(data, marked ? extent.origin : { col: startx, row: starty });
  }
  return {
    ...extent,
    source,
    corrected: Boolean(marked),
    geometry: new CellGeometry(settings, Boolean(marked)),
    originOf: (layer) => origins.get(layer) ?? ZERO,
    tiledLayerOf: (layer) => partners?.get(layer),
  };
}

function settingsOf(map: Tilemap): CellSettings {
  const orientation = ORIENTATIONS[Number(map.orientation)];
  const hexLayer: LayerData | undefined = orientation === "hexagonal" ? map.layers[0] : undefined;
  return {
    orientation,
    tilewidth: map.tileWidth,
    tileheight: map.tileHeight,
    staggeraxis: hexLayer?.staggerAxis as CellSettings["staggeraxis"],
    staggerindex: hexLayer?.staggerIndex as CellSettings["staggerindex"],
    hexsidelength: hexLayer?.hexSideLength,
  };
}

/** A blank layer may have any size, whatever its map says. */
function extentOfLayers(map: Tilemap, settings: CellSettings): Extent {
  const parts = map.layers.length > 0 ? map.layers : [map];
  return {
    lattice: latticeOf(settings),
    origin: ZERO,
    width: Math.max(...parts.map(({ width }) => width)),
    height: Math.max(...parts.map(({ height }) => height)),
  };
}
