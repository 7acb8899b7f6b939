import type { Cell } from "../../grid/cell.js";
import { latticeOf } from "../../grid/geometry.js";
import type { LatticeShape } from "../../grid/lattice.js";
import type { TiledChunk, TiledGroup, TiledLayer, TiledMap, TiledObjectLayer, TiledTileLayer } from "./format.js";
import { gidsOf } from "./gids.js";

/** The cells that a map spans, and how they meet. */
export interface Extent {
  readonly lattice: LatticeShape;
  readonly origin: Cell;
  readonly width: number;
  readonly height: number;
}

/** A layer taken out of its groups. */
export interface FlatLayer<Layer = Exclude<TiledLayer, TiledGroup>> {
  readonly layer: Layer;
  /** "Group/Layer", as Phaser names it. */
  readonly name: string;
  /** Outermost first. */
  readonly groups: readonly TiledGroup[];
  /** In pixels, with those of its groups. */
  readonly offsetX: number;
  readonly offsetY: number;
}

/** An infinite map spans the box around all its chunks. */
export function extentOf(tiled: TiledMap): Extent {
  const chunks = tileLayers(tiled).flatMap(({ layer }) => layer.chunks ?? []);
  const blocks = chunks.length > 0 ? chunks : [{ x: 0, y: 0, width: tiled.width, height: tiled.height }];
  return { lattice: latticeOf(tiled), ...boundsOf(blocks) };
}

/** The box around blocks of cells. */
export function boundsOf(blocks: readonly Omit<TiledChunk, "data">[]): Omit<Extent, "lattice"> {
  let { x: left, y: top } = blocks[0] ?? { x: 0, y: 0 };
  let [right, bottom] = [left, top];
  for (const { x, y, width, height } of blocks) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { origin: { col: left, row: top }, width: right - left, height: bottom - top };
}

/** Every layer that is not a group, bottom first. */
export function flatLayers(parent: { layers: TiledLayer[] }, groups: readonly TiledGroup[] = []): FlatLayer[] {
  return (parent.layers ?? []).flatMap((layer) => {
    if (layer.type === "group") return flatLayers(layer, [...groups, layer]);
    const path = [...groups, layer];
    return {
      layer,
      name: path.map(({ name }) => name).join("/"),
      groups,
      offsetX: path.reduce((sum, { offsetx = 0 }) => sum + offsetx, 0),
      offsetY: path.reduce((sum, { offsety = 0 }) => sum + offsety, 0),
    };
  });
}

export function tileLayers(tiled: TiledMap): FlatLayer<TiledTileLayer>[] {
  return flatLayers(tiled).filter((flat): flat is FlatLayer<TiledTileLayer> => flat.layer.type === "tilelayer");
}

export function objectLayers(tiled: TiledMap): FlatLayer<TiledObjectLayer>[] {
  return flatLayers(tiled).filter((flat): flat is FlatLayer<TiledObjectLayer> => flat.layer.type === "objectgroup");
}

/** The lowest layer with tiles. Cells lie where it is drawn. */
export function groundLayerOf(tiled: TiledMap): FlatLayer<TiledTileLayer> | undefined {
  return tileLayers(tiled).find(({ layer }) =>
    (layer.chunks ?? [layer]).some(({ data = [] }) => Array.prototype.some.call(gidsOf(data), Boolean)),
  );
}
