import type * as Phaser from "phaser";
import type { Cell } from "../../grid/cell.js";
import type { TiledPoint as Point } from "../../tiled/format.js";
import { groundOf, type Layout } from "./layout.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type TilemapLayer = Phaser.Tilemaps.TilemapLayer;
type Tileset = Phaser.Tilemaps.Tileset;

/** `Phaser.CANVAS`. */
const CANVAS = 1;

/** Turns cells into world points and back, as the map's ground layer is drawn right now. */
export class Projection {
  private readonly map: Tilemap;
  private readonly layout: Layout;
  private ground: TilemapLayer | undefined;
  /** From the geometry's pixels to the ground layer's own, and then a part that Phaser does not scale. */
  private shift: Point = { x: 0, y: 0 };
  private unscaledShift: Point = { x: 0, y: 0 };
  /** A world point is (x, y) plus the geometry's point times the scale. */
  private x = 0;
  private y = 0;
  private scaleX = 1;
  private scaleY = 1;

  constructor(map: Tilemap, layout: Layout) {
    this.map = map;
    this.layout = layout;
    this.follow();
  }

  /** Holds off the map too. */
  cellAt(x: number, y: number): Cell {
    this.follow();
    return this.layout.geometry.cellAt((x - this.x) / this.scaleX, (y - this.y) / this.scaleY);
  }

  centerOf({ col, row }: Cell): Point {
    const center = { x: 0, y: 0 };
    this.centerInto(col, row, center);
    return center;
  }

  /** As `centerOf`, with no allocation. */
  centerInto(col: number, row: number, out: Point): void {
    this.follow();
    this.layout.geometry.centerInto(col, row, out);
    this.toWorld(out);
  }

  /** A cell's corners, in order around it. */
  outlineOf(cell: Cell): Point[] {
    this.follow();
    return this.layout.geometry.outlineOf(cell).map((corner) => this.toWorld(corner));
  }

  private toWorld(point: Point): Point {
    point.x = this.x + point.x * this.scaleX;
    point.y = this.y + point.y * this.scaleY;
    return point;
  }

  /** While no layer is drawn, the cells stay where they were. */
  private follow(): void {
    const ground = this.ground?.scene ? this.ground : this.chooseGround();
    if (!ground) return;
    this.scaleX = ground.scaleX;
    this.scaleY = ground.scaleY;
    this.x = ground.x + this.shift.x * ground.scaleX + this.unscaledShift.x;
    this.y = ground.y + this.shift.y * ground.scaleY + this.unscaledShift.y;
    // Only Phaser 3 in WebGL has pipelines, and it draws a layer as if it were in no Container.
    for (let parent = ground.parentContainer; parent && !(ground as { pipeline?: unknown }).pipeline;) {
      this.x = parent.x + this.x * parent.scaleX;
      this.y = parent.y + this.y * parent.scaleY;
      this.scaleX *= parent.scaleX;
      this.scaleY *= parent.scaleY;
      parent = parent.parentContainer;
    }
  }

  private chooseGround(): TilemapLayer | undefined {
    const ground = groundOf(this.map);
    if (!ground) return undefined;
    const { geometry, source, corrected } = this.layout;
    const corner = geometry.cornerOf(this.layout.originOf(ground.layer));
    this.ground = ground;
    this.shift = { x: -corner.x, y: -corner.y };
    this.unscaledShift = { x: 0, y: 0 };

    // The GPU layer fits any art to its cell, and knows one orientation.
    const onGpu = ground.type === "TilemapGPULayer";
    if (onGpu && Number(this.map.orientation) !== 0) {
      throw new Error("Phaser's GPU layer draws only orthogonal maps. Call createLayer without its gpu argument.");
    }
    const tileset = onGpu || corrected ? undefined : mainTilesetOf(ground);
    if (tileset) {
      // Tiled stands art on its cell's bottom left and adds the tile offset. Phaser hangs it from the top left, and
      // in WebGL subtracts an offset of its own.
      const saved = source?.tilesets.findLast(({ firstgid }) => firstgid <= tileset.firstgid)?.tileoffset;
      this.shift.x -= saved?.x ?? 0;
      this.shift.y += tileset.tileHeight - geometry.height - (saved?.y ?? 0);
      if (ground.scene.sys.game.config.renderType !== CANVAS) {
        this.unscaledShift = { x: -tileset.tileOffset.x, y: -tileset.tileOffset.y };
      }
    }
    return ground;
  }
}

/** The tileset of most of a layer's tiles. */
function mainTilesetOf({ layer, gidMap, tileset: tilesets }: TilemapLayer): Tileset | undefined {
  if (tilesets.length < 2) return tilesets[0];
  const counts = new Map<Tileset | undefined, number>();
  for (const row of layer.data) {
    for (const tile of row) counts.set(gidMap[tile?.index], (counts.get(gidMap[tile?.index]) ?? 0) + 1);
  }
  return tilesets.reduce((main, other) => ((counts.get(other) ?? 0) > (counts.get(main) ?? 0) ? other : main));
}
