import type * as Phaser from "phaser";
import type { Cell } from "../../grid/cell.js";
import { CellGeometry, type CellSettings, latticeOf, ORIENTATIONS } from "../../grid/geometry.js";
import { boundsOf, type Extent, extentOf } from "../../tiled/json/extent.js";
import type { TiledMap, TiledTileLayer } from "../../tiled/json/format.js";
import { upgrade } from "../../tiled/json/upgrade.js";
import { cachedSourceOf, markedSourceOf, pairLayers } from "./source.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type TilemapLayer = Phaser.Tilemaps.TilemapLayer;
type LayerData = Phaser.Tilemaps.LayerData;

/** What Phaser's Tilemap does not say about itself: its true bounds, its cells' shape, and all that Tiled saved. */
export interface Layout extends Extent {
  /** Tiled's own JSON, however the map was loaded. Undefined for array, CSV and blank maps. */
  readonly source: TiledMap | undefined;
  /** The same object for all the Tilemaps that are made of one Tiled file. */
  readonly saved: object | undefined;
  /** It came through `loadTiledMap`, so its art is drawn where Tiled draws it. */
  readonly corrected: boolean;
  /** Spaced as the map is drawn. */
  readonly geometry: CellGeometry;
  /** The cell of `layer.data[0][0]`. For a layer made in code, it is settled by where the layer is when first asked. */
  originOf(layer: LayerData): Cell;
  /** Undefined for a layer made in code. */
  tiledLayerOf(layer: LayerData): TiledTileLayer | undefined;
}

const ZERO: Cell = { col: 0, row: 0 };

/** Throws, pointing to `loadTiledMap`, if Phaser's own loading lost a part of the map or draws it wrongly. */
export function layoutOf(map: Tilemap): Layout {
  const marked = markedSourceOf(map);
  const saved = marked ?? cachedSourceOf(map);
  const source = marked ?? (saved && upgrade(saved));
  const settings = { ...(source ?? settingsOf(map)), tilewidth: map.tileWidth, tileheight: map.tileHeight };
  const origins = new WeakMap<LayerData, Cell>();
  const originOf = (layer: LayerData): Cell => {
    if (!origins.has(layer)) origins.set(layer, placeOf(layer, map, originOf));
    return origins.get(layer)!;
  };
  const extent = source ? extentOf(source) : extentOfLayers(map, settings, originOf);
  const partners = source && pairLayers(map, source);
  for (const [data, { startx = 0, starty = 0 }] of partners ?? []) {
    origins.set(data, marked ? extent.origin : { col: startx, row: starty });
  }
  return {
    ...extent,
    source,
    saved,
    corrected: Boolean(marked),
    geometry: new CellGeometry(settings, Boolean(marked)),
    originOf,
    tiledLayerOf: (layer) => partners?.get(layer),
  };
}

/** The layer that cells follow: the lowest created one that holds tiles and scrolls with the camera. */
export function groundOf(map: Tilemap): TilemapLayer | undefined {
  const created = map.layers.flatMap((layer) => (layer.tilemapLayer as TilemapLayer | null) ?? []);
  const scrolling = created.filter((layer) => layer.scrollFactorX === 1 && layer.scrollFactorY === 1);
  const holdsTiles = ({ layer }: TilemapLayer): boolean =>
    layer.data.some((row) => row.some((tile) => tile?.index >= 0));
  return scrolling.find(holdsTiles) ?? scrolling[0] ?? created[0];
}

/** A blank layer on an orthogonal map may lie whole cells away from the ground, as a room does. */
function placeOf(layer: LayerData, map: Tilemap, originOf: (layer: LayerData) => Cell): Cell {
  const ground = groundOf(map);
  const drawn = layer.tilemapLayer;
  if (!ground || !drawn || drawn === ground || Number(map.orientation) !== 0) return ZERO;
  const cols = (drawn.x - ground.x) / (map.tileWidth * ground.scaleX);
  const rows = (drawn.y - ground.y) / (map.tileHeight * ground.scaleY);
  if (!(Math.hypot(cols - Math.round(cols), rows - Math.round(rows)) < 0.01)) return ZERO;
  const { col, row } = originOf(ground.layer);
  return { col: col + Math.round(cols), row: row + Math.round(rows) };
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
function extentOfLayers(map: Tilemap, settings: CellSettings, originOf: (layer: LayerData) => Cell): Extent {
  const blocks = map.layers.map((layer) => {
    const { col, row } = originOf(layer);
    return { x: col, y: row, width: layer.width, height: layer.height };
  });
  const whole = { x: 0, y: 0, width: map.width, height: map.height };
  return { lattice: latticeOf(settings), ...boundsOf(blocks.length > 0 ? blocks : [whole]) };
}
