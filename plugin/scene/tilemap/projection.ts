import type * as Phaser from "phaser";
import type { Cell, Point } from "../../grid/cell.js";
import type { Projection } from "../../movement/kinds/projection.js";
import { groundOf, type Layout } from "./layout.js";

type Tilemap = Phaser.Tilemaps.Tilemap;
type TilemapLayer = Phaser.Tilemaps.TilemapLayer;
type Tileset = Phaser.Tilemaps.Tileset;

/** `Phaser.CANVAS` and `Phaser.WEBGL`. */
const CANVAS = 1;
const WEBGL = 2;

/** Turns cells into world points and back, as the map's ground layer is drawn right now. */
export class TilemapProjection implements Projection {
  private readonly map: Tilemap;
  private readonly layout: Layout;
  private ground: TilemapLayer | undefined;
  /** From the geometry's pixels to the ground layer's own, and then a part that Phaser does not scale. */
  private shift: Point = { x: 0, y: 0 };
  private unscaledShift: Point = { x: 0, y: 0 };
  /** From the geometry's pixels to the world: (x, y) goes to (a x + c y + tx, b x + d y + ty). */
  private a = 1;
  private b = 0;
  private c = 0;
  private d = 1;
  private tx = 0;
  private ty = 0;
  /** Phaser's WebGL renderers ignore a layer's own rotation, and that of Phaser 3 also the Containers around it. */
  private drawsRotation = true;
  private drawsContainers = true;

  constructor(map: Tilemap, layout: Layout) {
    this.map = map;
    this.layout = layout;
    this.follow();
  }

  /** Holds off the map too. */
  cellAt(x: number, y: number): Cell {
    this.follow();
    const { a, b, c, d } = this;
    const [dx, dy] = [x - this.tx, y - this.ty];
    const area = a * d - b * c;
    return this.layout.geometry.cellAt((d * dx - c * dy) / area, (a * dy - b * dx) / area);
  }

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
    const { x, y } = point;
    point.x = this.a * x + this.c * y + this.tx;
    point.y = this.b * x + this.d * y + this.ty;
    return point;
  }

  /** While no layer is drawn, the cells stay where they were. */
  private follow(): void {
    const ground = this.ground?.scene ? this.ground : this.chooseGround();
    if (!ground) return;
    this.a = this.d = 1;
    this.b = this.c = 0;
    this.tx = this.shift.x;
    this.ty = this.shift.y;
    this.placeIn(ground, this.drawsRotation);
    this.tx += this.unscaledShift.x;
    this.ty += this.unscaledShift.y;
    for (let parent = ground.parentContainer; parent && this.drawsContainers; parent = parent.parentContainer) {
      this.placeIn(parent, true);
    }
  }

  /** Follows the transform so far with a game object's scale, rotation and position. */
  private placeIn({ x, y, scaleX, scaleY, rotation }: Phaser.GameObjects.Components.Transform, turns: boolean): void {
    const { a, b, c, d, tx, ty } = this;
    const cos = turns && rotation !== 0 ? Math.cos(rotation) : 1;
    const sin = turns && rotation !== 0 ? Math.sin(rotation) : 0;
    this.a = cos * scaleX * a - sin * scaleY * b;
    this.b = sin * scaleX * a + cos * scaleY * b;
    this.c = cos * scaleX * c - sin * scaleY * d;
    this.d = sin * scaleX * c + cos * scaleY * d;
    this.tx = cos * scaleX * tx - sin * scaleY * ty + x;
    this.ty = sin * scaleX * tx + cos * scaleY * ty + y;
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
    const { renderType } = ground.scene.sys.game.config;
    this.drawsRotation = renderType !== WEBGL;
    // Only Phaser 3 in WebGL has pipelines.
    this.drawsContainers = !(ground as { pipeline?: unknown }).pipeline;
    if (onGpu && !geometry.isOrthogonal) {
      throw new Error("Phaser's GPU layer draws only orthogonal maps. Call createLayer without its gpu argument.");
    }
    const tileset = onGpu || corrected ? undefined : mainTilesetOf(ground);
    if (tileset) {
      // Tiled stands art on its cell's bottom left and adds the tile offset. Phaser hangs it from the top left, and
      // in WebGL subtracts an offset of its own.
      const saved = source?.tilesets.findLast(({ firstgid }) => firstgid <= tileset.firstgid)?.tileoffset;
      this.shift.x -= saved?.x ?? 0;
      this.shift.y += tileset.tileHeight - geometry.height - (saved?.y ?? 0);
      if (renderType !== CANVAS) {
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
