import { type Cell, Grid } from "phaser-pathfinder/core";

export const TERRAINS = {
  plains: { symbol: ".", cost: 1 },
  mountain: { symbol: "^", cost: 3 },
  river: { symbol: "~", cost: 5 },
  glacier: { symbol: "#", cost: Infinity },
};
export type TerrainName = keyof typeof TERRAINS;
export const TERRAIN_NAMES = Object.keys(TERRAINS) as TerrainName[];

export const sameCell = (a: Cell, b: Cell): boolean => a.col === b.col && a.row === b.row;

/** The map that all five searches share, with its start and goals. */
export class World {
  readonly grid: Grid;
  /** The start, then each goal. */
  readonly markers: Cell[] = [];

  constructor(picture: string) {
    const rows = picture.trim().split(/\s+/);
    this.grid = new Grid({ width: rows[0].length, height: rows.length });
    for (const [row, symbols] of rows.entries()) {
      for (const [col, symbol] of symbols.split("").entries()) {
        this.paint({ col, row }, TERRAIN_NAMES.find((name) => TERRAINS[name].symbol === symbol) ?? "plains");
        if (symbol === "S") this.markers.unshift({ col, row });
        if (symbol === "G") this.markers.push({ col, row });
      }
    }
  }

  get start(): Cell {
    return this.markers[0];
  }

  get goals(): Cell[] {
    return this.markers.slice(1);
  }

  /** An index into `markers`, or -1. */
  markerAt(cell: Cell): number {
    return this.markers.findIndex((marker) => sameCell(marker, cell));
  }

  /** A glacier never buries a marker. */
  paint(cell: Cell, terrain: TerrainName): void {
    if (terrain === "glacier" && this.markerAt(cell) >= 0) return;
    this.grid.setGround(cell, { cost: TERRAINS[terrain].cost, terrain });
  }

  moveMarker(index: number, cell: Cell): void {
    if (this.isFree(cell)) this.markers[index] = cell;
  }

  /** Adds a goal, or removes one unless it is the last. */
  toggleGoal(cell: Cell): void {
    const index = this.markerAt(cell);
    if (index > 0 && this.goals.length > 1) this.markers.splice(index, 1);
    else if (this.isFree(cell)) this.markers.push(cell);
  }

  private isFree(cell: Cell): boolean {
    return this.markerAt(cell) < 0 && this.grid.costAt(cell) < Infinity;
  }
}
