import * as Phaser from "phaser";
import type { Point } from "phaser-pathfinder";
import { TILE } from "./unit.js";

/** Where a bridge of 2 x 2 tiles would reach from bank to bank. `x` and `y` are its middle. */
export interface Site extends Point {
  col: number;
  row: number;
  tiles: number[][];
}

// oxfmt-ignore
const [WEST_TO_EAST, NORTH_TO_SOUTH] = [[[1, 1], [2, 2]], [[4, 5], [4, 5]]];

/** The bridges that the player builds. They are plain tile edits: the plugin sees them with no further call. */
export class Bridges {
  stock = 1;
  private readonly map: Phaser.Tilemaps.Tilemap;

  constructor(map: Phaser.Tilemaps.Tilemap) {
    this.map = map;
  }

  /** The nearest site, if one is within three tiles. */
  siteNear(point: Point): Site | undefined {
    const distance = (site: Site): number => Phaser.Math.Distance.BetweenPoints(site, point);
    return this.map
      .getTilesWithinWorldXY(point.x - 3 * TILE, point.y - 3 * TILE, 5 * TILE, 5 * TILE, {}, undefined, "Ground")
      ?.flatMap(({ x, y }) => this.siteAt(x, y) ?? [])
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  build({ tiles, col, row }: Site): void {
    this.map.putTilesAt(tiles, col, row, false, "Bridges");
    this.stock--;
  }

  private siteAt(col: number, row: number): Site | undefined {
    const waterIn = (left: number, top: number, width: number, height: number): number =>
      this.map.filterTiles(isRiver, this, col + left, row + top, width, height, {}, "Ground")!.length;
    const bridged = this.map.getTilesWithin(col, row, 2, 2, { isNotEmpty: true }, "Bridges")!.length > 0;
    if (bridged || waterIn(0, 0, 2, 2) < 4) return undefined;
    const site = { col, row, x: (col + 1) * TILE, y: (row + 1) * TILE };
    if (waterIn(-1, 0, 4, 2) === 4) return { ...site, tiles: WEST_TO_EAST };
    if (waterIn(0, -1, 2, 4) === 4) return { ...site, tiles: NORTH_TO_SOUTH };
    return undefined;
  }
}

function isRiver(tile: Phaser.Tilemaps.Tile): boolean {
  return tile.properties.terrain === "river";
}
