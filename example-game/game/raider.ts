import type * as Phaser from "phaser";
import type { NavMap, Point } from "phaser-pathfinder";
import { Unit } from "./unit.js";

/** In tiles. */
const [SIGHT, FEAR, REACH] = [9, 1.6, 1.7];
const REST_MS = 7000;

/** Waits in his tent for the wagon, steals a crate and runs home. Emits "raid", "steal", "drop" and "flee". */
export class Raider extends Unit {
  override state: "resting" | "lurking" | "hunting" | "fleeing" = "lurking";
  private readonly camp: Point;
  private readonly crate: Phaser.GameObjects.Image;

  constructor(scene: Phaser.Scene, nav: NavMap, camp: Point) {
    super(scene, nav, "raider", camp);
    this.camp = camp;
    this.crate = scene.add.image(0, 0, "crate").setVisible(false);
    this.setVisible(false);
  }

  get hasCrate(): boolean {
    return this.crate.visible;
  }

  think(wagon: Unit, escorts: Unit[]): void {
    const threatened = escorts.some((escort) => this.tilesFrom(escort) < FEAR);
    if (this.state === "lurking" && this.tilesFrom(wagon) < SIGHT) {
      this.setState("hunting").setVisible(true).emit("raid");
      void this.agent.chase(wagon.agent);
    } else if (this.state === "hunting" && (threatened || this.tilesFrom(wagon) < REACH)) {
      this.crate.setVisible(!threatened);
      void this.runHome();
      this.emit(threatened ? "flee" : "steal");
    } else if (this.hasCrate && threatened) {
      this.crate.setVisible(false);
      this.emit("drop");
    }
    this.crate.setPosition(this.x, this.y - 62).setDepth(this.y + 1);
  }

  private async runHome(): Promise<void> {
    this.setState("fleeing");
    if ((await this.agent.moveTo(this.camp)) === "destroyed") return;
    this.setState("resting").setVisible(false).crate.setVisible(false);
    this.scene.time.delayedCall(REST_MS, () => this.setState("lurking"));
  }
}
