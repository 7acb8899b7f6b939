import type * as Phaser from "phaser";
import type { Agent, NavMap, Path, Point } from "phaser-pathfinder";
import { outlineCell } from "./markings.js";

const MOVEMENT_POINTS = 3;
const LABEL = { font: "bold 24px system-ui", color: "#ffffff", stroke: "#141b24", strokeThickness: 6 };

/** Tactics: a unit moves in turns, as far as its movement points go. */
export class Turns {
  private turn = 1;
  private readonly scene: Phaser.Scene;
  private readonly nav: NavMap;
  private readonly unit: Agent;
  private readonly rangeMarks: Phaser.GameObjects.Group;

  constructor(scene: Phaser.Scene, nav: NavMap, unit: Agent) {
    this.scene = scene;
    this.nav = nav;
    this.unit = unit;
    this.rangeMarks = scene.add.group();
    this.showRange();
  }

  get prompt(): string {
    return `Turn ${this.turn}: ${MOVEMENT_POINTS} points to spend. Pick a lit hex, or a far one to head for it.`;
  }

  /** This turn's part of the way to a point. */
  moveToward(point: Point): Path {
    return this.nav.findPath(this.unit, point, { closest: true, budget: MOVEMENT_POINTS });
  }

  async play(point: Point, news: HTMLElement): Promise<void> {
    const move = this.moveToward(point);
    if (this.unit.isMoving || move.cells.length < 2) return;
    this.rangeMarks.clear(true, true);
    news.textContent = `Spending ${move.cost} of ${MOVEMENT_POINTS} points.`;
    if ((await this.unit.moveAlong(move)) === "destroyed") return;
    this.turn++;
    news.textContent = this.prompt;
    this.showRange();
  }

  private showRange(): void {
    const { scene, nav, rangeMarks } = this;
    const graphics = scene.add.graphics();
    rangeMarks.add(graphics);
    for (const cell of nav.range(this.unit, MOVEMENT_POINTS).cells) {
      const { x, y } = nav.centerOf(cell);
      outlineCell(graphics, nav, cell, 0xffffff);
      if (cell.cost > 0)
        rangeMarks.add(
          scene.add
            .text(x, y + 24, `${cell.cost}`, LABEL)
            .setOrigin(0.5)
            .setDepth(y + 200),
        );
    }
  }
}
