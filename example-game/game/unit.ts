import * as Phaser from "phaser";
import type { Agent, NavMap, Point } from "phaser-pathfinder";
import { animateWalk } from "../shell/walk-animations.js";
import { type Kind, type KindKey, KINDS } from "./kinds.js";

/** The side of a tile, in pixels. */
export const TILE = 64;

/** A sprite that an agent walks about. */
export class Unit extends Phaser.GameObjects.Sprite {
  readonly key: KindKey;
  readonly kind: Kind;
  readonly agent: Agent<Phaser.GameObjects.Sprite>;

  static preload(scene: Phaser.Scene): void {
    for (const key in KINDS) scene.load.spritesheet(key, `${key}.png`, { frameWidth: 144, frameHeight: 144 });
  }

  constructor(scene: Phaser.Scene, nav: NavMap, key: KindKey, { x, y }: Point) {
    super(scene, x, y, key);
    this.key = key;
    this.kind = KINDS[key];
    scene.add.existing(this).setScale(key === "wagon" ? 1.1 : 1.25);
    this.agent = nav.agent(this, { ...this.kind.moves, directions: 8 });
    animateWalk(this.agent);
  }

  /** The distance in a straight line. */
  tilesFrom(point: Point): number {
    return Phaser.Math.Distance.BetweenPoints(this, point) / TILE;
  }

  protected override preUpdate(time: number, delta: number): void {
    super.preUpdate(time, delta * this.scene.time.timeScale);
    this.setDepth(this.y);
  }
}
