import type { Cell } from "../grid/cell.js";
import { CellGeometry } from "../grid/geometry.js";
import { checkOptionNames } from "../grid/misuse.js";
import { FixedProjection, type Projection } from "../movement/kinds/projection.js";
import type { KindOptions } from "../movement/kinds/unit-kinds.js";
import { PlainHost } from "../movement/world/host.js";
import { KIND_OPTIONS } from "../movement/world/world-options.js";
import { World } from "../movement/world/world.js";
import { readerOf } from "./grid-from-tiled.js";
import { groundLayerOf, objectLayers } from "./json/extent.js";
import type { TiledMap, TiledObject } from "./json/format.js";
import type { MapReader } from "./reading/map-reader.js";
import { MAP_OPTIONS, type MapOptions } from "./rules/map-options.js";

export interface TiledWorldOptions extends MapOptions, KindOptions {}

/** A World of a Tiled map, with the cells and pixels that a scene has after `loadTiledMap`. Its objects are places. */
export function worldFromTiled(tiled: TiledMap, options: TiledWorldOptions = {}): World {
  checkOptionNames(options, [...MAP_OPTIONS, ...KIND_OPTIONS]);
  const reader = readerOf(tiled, options);
  const source = reader.source!;
  const { offsetX: x = 0, offsetY: y = 0 } = groundLayerOf(source) ?? {};
  const objects = new Set<object>(objectLayers(tiled).flatMap(({ layer }) => layer.objects));
  const projection = new FixedProjection(new CellGeometry(source), { x, y });
  return new World(reader.grid, options, new TiledHost(projection, reader, objects));
}

class TiledHost extends PlainHost {
  private readonly reader: MapReader;
  private readonly objects: ReadonlySet<object>;

  constructor(projection: Projection, reader: MapReader, objects: ReadonlySet<object>) {
    super(projection);
    this.reader = reader;
    this.objects = objects;
  }

  override resolve(name: string, place: object): Cell | undefined {
    return this.objects.has(place) ? this.reader.cellOfObject(name, place as TiledObject) : undefined;
  }

  override checkBlockedStart(cell: Cell): void {
    this.reader.refuseEmptyStart(cell);
  }
}
