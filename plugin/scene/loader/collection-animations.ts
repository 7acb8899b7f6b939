import type * as Phaser from "phaser";

type Tile = Phaser.Tilemaps.Tile;
type Tileset = Phaser.Tilemaps.Tileset;

/** What Phaser 4 adds for animated tiles. Phaser 3 animates none. */
type AnimatedLayer = Phaser.Tilemaps.TilemapLayer & { timeElapsed?: number };
type AnimatedTileset = Tileset & { getAnimatedTileId(index: number, milliseconds: number): number | null };

/**
 * Animates the tiles of a collection of images. Phaser draws an animation's frames from the tile's own image, where
 * there are no others, so it is handed a stand-in: a tile that shows the frame, and is not itself animated.
 */
export class CollectionAnimations {
  private readonly layer: AnimatedLayer;
  /** By tile index. */
  private readonly animated = new Map<number, AnimatedTileset>();

  constructor(layer: AnimatedLayer) {
    this.layer = layer;
    for (const tileset of layer.timeElapsed === undefined ? [] : layer.tileset) {
      const data = tileset.getTileData(tileset.firstgid) as { animation?: unknown } | null | undefined;
      if (tileset.total === 1 && data?.animation) this.animated.set(tileset.firstgid, tileset as AnimatedTileset);
    }
  }

  get exist(): boolean {
    return this.animated.size > 0;
  }

  /** The tile to draw in this one's place. A stand-in's index is its frame's plus a half, which no real tile has. */
  frameOf(tile: Tile): Tile {
    const { layer } = this;
    const frame = this.animated.get(tile.index)?.getAnimatedTileId(tile.index, layer.timeElapsed!);
    if (!frame || !layer.gidMap[frame]) return tile;
    const index = frame + 0.5;
    layer.gidMap[index] ??= stillOf(layer.gidMap[frame]);
    return Object.assign(Object.create(tile) as Tile, { index });
  }
}

function stillOf(tileset: Tileset): Tileset {
  return Object.assign(Object.create(tileset) as Tileset, {
    getAnimatedTileId: () => tileset.firstgid,
    getTileTextureCoordinates: () => tileset.getTileTextureCoordinates(tileset.firstgid),
  });
}
