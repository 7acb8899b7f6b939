import type * as Phaser from "phaser";
import { wrapMethod } from "../wrap-method.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type TilemapLayer = Phaser.Tilemaps.TilemapLayer;
type LayerData = Phaser.Tilemaps.LayerData;

/** Some of a layer's tiles, as Phaser's methods take them: what is left out stands for the whole layer. */
export type Block = readonly [x?: number, y?: number, width?: number, height?: number];

export type EditListener = (layer: LayerData, block: Block) => void;

/** Tells from a call's arguments and result which tiles it may have changed. */
type BlockOf = (args: number[], result?: Phaser.Tilemaps.Tile | null) => Block | undefined;

const wholeLayer: BlockOf = () => [];
const returnedTile: BlockOf = (_, tile) => (tile ? [tile.x, tile.y, 1, 1] : undefined);
const tileAt =
  (at: number): BlockOf =>
  (args) => [args[at], args[at + 1], 1, 1];
const blockAt =
  (at: number): BlockOf =>
  (args) =>
    args.slice(at, at + 4) as unknown as Block;

/** For each method that edits tiles, on a map and on a layer alike: the place of the map's `layer` argument, and the block. */
const editMethods = (): Record<string, [layerAt: number, blockOf: BlockOf]> => ({
  putTileAt: [4, tileAt(1)],
  removeTileAt: [4, tileAt(0)],
  putTileAtWorldXY: [5, returnedTile],
  removeTileAtWorldXY: [5, returnedTile],
  putTilesAt: [4, ([tiles, x, y]) => [x, y, ...sizeOf(tiles)]],
  copy: [7, ([, , width, height, x, y]) => [x, y, width, height]],
  fill: [6, blockAt(1)],
  randomize: [5, blockAt(0)],
  weightedRandomize: [5, blockAt(1)],
  shuffle: [4, blockAt(0)],
  swapByIndex: [6, blockAt(2)],
  replaceByIndex: [6, blockAt(2)],
  forEachTile: [7, blockAt(2)],
  createFromTiles: [5, wholeLayer],
  setCollision: [3, wholeLayer],
  setCollisionBetween: [4, wholeLayer],
  setCollisionByProperty: [3, wholeLayer],
  setCollisionByExclusion: [3, wholeLayer],
  setCollisionFromCollisionGroup: [2, wholeLayer],
  // A tile's own setCollision and resetCollision end in this.
  calculateFacesAt: [2, tileAt(0)],
  calculateFacesWithin: [4, blockAt(0)],
});

/** One set of wrappers serves all who watch a map or a layer, so they may leave in any order. */
const watches = new WeakMap<object, { listeners: Set<EditListener>; undo: (() => void)[] }>();

/** Phaser announces no tile edit, so this wraps the edit methods of one map or layer. Returns the way to stop. */
export function watchEdits(target: Tilemap | TilemapLayer, listener: EditListener): () => void {
  let watch = watches.get(target);
  if (!watch) {
    const listeners = new Set<EditListener>();
    const undo = Object.entries(editMethods()).map(([name, [layerAt, blockOf]]) =>
      wrap(target, name, (args, result) => {
        const block = blockOf(args, result);
        const layer = "getLayer" in target ? target.getLayer(args[layerAt]) : target.layer;
        if (block && layer) for (const each of listeners) each(layer, block);
      }),
    );
    watches.set(target, (watch = { listeners, undo }));
  }
  const { listeners, undo } = watch;
  listeners.add(listener);
  return () => {
    if (!listeners.delete(listener) || listeners.size > 0) return;
    watches.delete(target);
    for (const unwrap of undo) unwrap();
  };
}

/** `after` also runs when the method throws, since Phaser may have changed the tile by then. */
function wrap(target: object, name: string, after: (...call: Parameters<BlockOf>) => void): () => void {
  return wrapMethod(
    target,
    name,
    (original) =>
      function (this: unknown, ...args: never[]) {
        let result: Parameters<BlockOf>[1];
        try {
          return (result = original.apply(this, args) as typeof result);
        } finally {
          after(args, result);
        }
      },
  );
}

/** `putTilesAt` takes one row of tiles, or a list of rows. */
function sizeOf(tiles: unknown): [width: number, height: number] {
  if (!Array.isArray(tiles)) return [0, 0];
  return Array.isArray(tiles[0]) ? [tiles[0].length, tiles.length] : [tiles.length, 1];
}
