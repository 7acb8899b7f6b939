import type * as Phaser from "phaser";
import type { Cell, NavMap } from "phaser-pathfinder";

/** What a click on a cell would do, or why it would do nothing. */
export type Verdict = "build" | "remove" | "bad-ground" | "seals-the-way";

const keyOf = ({ col, row }: Cell): string => `${col},${row}`;

/** The player's towers. None may cut an entrance off from the exits. */
export class Towers {
  private readonly images = new Map<string, Phaser.GameObjects.Image>();
  private readonly nav: NavMap;
  private readonly entrances: Cell[];
  private readonly exits: readonly Cell[];

  constructor(nav: NavMap, entrances: Cell[], exits: readonly Cell[]) {
    this.nav = nav;
    this.entrances = entrances;
    this.exits = exits;
  }

  get count(): number {
    return this.images.size;
  }

  /** Edits nothing, and is quick enough to ask in every frame. */
  judge(cell: Cell): Verdict {
    if (this.images.has(keyOf(cell))) return "remove";
    if (this.nav.costAt(cell) === Infinity) return "bad-ground";
    return this.nav.wouldBlock(cell, this.entrances, this.exits) ? "seals-the-way" : "build";
  }

  /** The flow field, and every unit on it, sees the change by itself. */
  build(cell: Cell): void {
    const { x, y } = this.nav.centerOf(cell);
    this.images.set(keyOf(cell), this.nav.map.scene.add.image(x, y, "tower").setOrigin(0.5, 0.75).setDepth(y));
    this.nav.setCost(cell, Infinity);
  }

  remove(cell: Cell): void {
    this.images.get(keyOf(cell))?.destroy();
    this.images.delete(keyOf(cell));
    this.nav.clearCost(cell);
  }

  removeAll(): void {
    for (const image of this.images.values()) this.remove(this.nav.cellAt(image));
  }
}
