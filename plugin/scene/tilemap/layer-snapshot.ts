import type * as Phaser from "phaser";
import { tileLayers } from "../../tiled/json/extent.js";
import type { TiledDescribed } from "../../tiled/json/format.js";
import { ancestryOf, type TileLayer } from "../../tiled/rules/map-description.js";
import { INDEX_BITS, NO_TILE, tileCode, TURN } from "../../tiled/rules/tile-code.js";
import type { Block } from "./edit-watch.js";
import type { Layout } from "./layout.js";

type LayerData = Phaser.Tilemaps.LayerData;

/** The tiles of one of Phaser's layers as the grid last saw them, and the parts that may have changed since. */
export class LayerSnapshot implements TileLayer {
  readonly data: LayerData;
  readonly name: string;
  readonly ancestry: readonly TiledDescribed[];
  readonly codes: Int32Array;
  private readonly layout: Layout;
  /** Where the layer's first tile is, from the map's first cell. */
  private readonly left: number;
  private readonly top: number;
  /** On a Tiled map index 0 is no tile; on other maps it is one. */
  private readonly firstIndex: number;
  private stale: Block[] = [];
  private staleCells = 0;

  constructor(data: LayerData, layout: Layout) {
    const { source, origin, width, height } = layout;
    const saved = source && tileLayers(source).find(({ layer }) => layer === layout.tiledLayerOf(data));
    this.data = data;
    this.name = data.name;
    // Phaser's copy of the layer's properties stands in for Tiled's, since the game may have changed it.
    this.ancestry = [data as TiledDescribed, ...(saved ? ancestryOf(saved).slice(1) : [])];
    this.codes = new Int32Array(width * height);
    this.layout = layout;
    this.left = layout.originOf(data).col - origin.col;
    this.top = layout.originOf(data).row - origin.row;
    this.firstIndex = source ? 1 : 0;
  }

  markStale(block: Block): void {
    const { width, height } = this.data;
    if (this.staleCells >= width * height) return;
    this.staleCells += Math.max(1, (block[2] ?? width) * (block[3] ?? height) || 0);
    if (this.staleCells >= width * height) this.stale = [[]];
    else this.stale.push(block);
  }

  /** Reads the stale parts, and adds the slots whose tile has changed to `changed`. */
  catchUp(changed: number[]): void {
    if (this.staleCells === 0) return;
    for (const [x = 0, y = 0, width = this.data.width, height = this.data.height] of this.stale) {
      const [left, top] = [Math.floor(x) + this.left, Math.floor(y) + this.top];
      const [first, end] = [Math.max(0, left), Math.min(this.layout.width, left + Math.ceil(width))];
      for (let row = Math.max(0, top); row < Math.min(this.layout.height, top + height); row++) {
        this.readRow(row, first, end, changed);
      }
    }
    this.stale = [];
    this.staleCells = 0;
  }

  /** Reads part of one of the map's rows, counted from its first cell. Allocates nothing while nothing has changed.
   * With `ifReindexed`, it does so only if an index differs there, which is far quicker to find out. */
  readRow(row: number, first: number, end: number, changed?: number[], ifReindexed = false): void {
    const { codes, left, firstIndex } = this;
    const tiles = row < this.top ? undefined : this.data.data[row - this.top];
    if (!tiles) return;
    const last = Math.min(end, left + tiles.length);
    const rowStart = row * this.layout.width;
    const start = Math.max(first, left);
    if (ifReindexed) {
      // With no branch on the tiles, the processor fetches many of them at once.
      let differences = 0;
      for (let col = start; col < last; col++) {
        differences |= ((tiles[col - left]?.index ?? -1) + 1) ^ (codes[rowStart + col] & INDEX_BITS);
      }
      if (differences === 0) return;
    }
    for (let col = start; col < last; col++) {
      const tile = tiles[col - left];
      const code = tile && tile.index >= firstIndex ? codeOf(tile) : NO_TILE;
      if (code === codes[rowStart + col]) continue;
      codes[rowStart + col] = code;
      changed?.push(rowStart + col);
    }
  }
}

function codeOf(tile: Phaser.Tilemaps.Tile): number {
  const { rotation, flipX, flipY } = tile;
  const turns = (rotation ? Math.round((rotation * TURN) / (2 * Math.PI)) : 0) + (flipY ? TURN / 2 : 0);
  const collisions =
    (tile.collideLeft ? 1 : 0) | (tile.collideRight ? 2 : 0) | (tile.collideUp ? 4 : 0) | (tile.collideDown ? 8 : 0);
  return tileCode(tile.index | 0, !flipX !== !flipY, turns, collisions);
}
