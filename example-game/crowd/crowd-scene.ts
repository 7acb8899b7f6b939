import * as Phaser from "phaser";
import { type Cell, loadTiledMap, type NavField, type NavMap, type Point } from "phaser-pathfinder";
import { CameraControls } from "../shell/camera-controls.js";
import { element, write } from "../shell/elements.js";
import { FieldArrows } from "./field-arrows.js";
import { Towers, type Verdict } from "./towers.js";

const UNITS = 2000;

const NEWS: Record<Verdict, string> = {
  build: "Click or tap to build. Try to wall them out.",
  remove: "Click or tap a tower to remove it.",
  "bad-ground": "No tower can stand there.",
  "seals-the-way": "Refused: a tower there would seal the way.",
};

const { Between, FloatBetween } = Phaser.Math;
const { GetRandom } = Phaser.Utils.Array;

/** A horde follows one flow field from its camps to the castle, while the player builds in its way. */
export class CrowdScene extends Phaser.Scene {
  nav!: NavMap;
  private field!: NavField;
  private camps!: Cell[];
  private towers!: Towers;
  private controls!: CameraControls;
  private ghost!: Phaser.GameObjects.Image;
  private arrows!: FieldArrows;
  private refusedCell: Cell | undefined;
  private marching = 0;
  private readonly meter = { frames: 0, total: 0, plugin: 0 };

  preload(): void {
    this.load.setPath("../assets");
    this.load.image("tower", "crowd/tower.png");
    this.load.spritesheet("imps", "crowd/imps.png", { frameWidth: 32, frameHeight: 32 });
    loadTiledMap(this, "siege", "crowd/siege.tmx");
  }

  create(): void {
    const map = this.make.tilemap({ key: "siege" });
    for (const { name } of map.layers) map.createLayer(name, map.tilesets);
    this.nav = this.pathfinding.add(map, { terrain: { river: Infinity, mountain: Infinity, forest: Infinity } });
    const places = (name: string): Cell[] =>
      map
        .getObjectLayer("Places")!
        .objects.filter((object) => object.name === name)
        .map(({ x = 0, y = 0 }) => this.nav.cellAt({ x, y }));

    this.camps = places("camp");
    this.field = this.nav.flowField(places("gate"));
    this.towers = new Towers(this.nav, this.camps, this.field.goals);
    for (const cell of places("tower")) this.towers.build(cell);
    this.arrows = new FieldArrows(this.nav, this.field);
    for (let unit = 0; unit < UNITS; unit++) void this.march();

    this.ghost = this.add.image(0, 0, "tower").setOrigin(0.5, 0.75).setAlpha(0.7).setDepth(map.heightInPixels);
    const castle = this.nav.centerOf(this.field.goals[0]);
    this.controls = new CameraControls(this, map.widthInPixels, map.heightInPixels, castle);
    this.controls.on("tap", (point: Point) => this.toggleTower(this.nav.cellAt(point)));
    element("clear").onclick = () => {
      this.towers.removeAll();
      this.refusedCell = undefined;
    };
    element("arrows").onclick = () => {
      this.arrows.setVisible(!this.arrows.visible);
      element("arrows").ariaPressed = `${this.arrows.visible}`;
    };
  }

  override update(_time: number, delta: number): void {
    this.controls.update(delta);
    this.arrows.refresh();
    this.previewTower();
    this.showNumbers(delta);
  }

  /** One unit's whole life: to the castle, and again from a camp. One that gets walled in starts again too. */
  private async march(): Promise<void> {
    // Units walk from centre to centre. An origin and a pace of its own make each one part of a throng.
    const imp = this.add.image(0, 0, "imps", Between(0, 2)).setScale(0.6);
    imp.setOrigin(FloatBetween(-0.8, 1.8), FloatBetween(-0.7, 1.9));
    imp.copyPosition(this.pointOnTheWay(Between(0, 30)));
    const agent = this.nav.agent(imp, { tilesPerSecond: FloatBetween(1, 2.2) });
    this.marching++;
    while ((await agent.moveAlong(this.field)) !== "destroyed") imp.copyPosition(this.pointOnTheWay(0));
    this.marching--;
  }

  /** So many steps from one of the camps. */
  private pointOnTheWay(steps: number): Point {
    let cell = GetRandom(this.camps);
    for (let step = 0; step < steps; step++) cell = this.field.next(cell) ?? GetRandom(this.camps);
    return this.nav.centerOf(cell);
  }

  private toggleTower(cell: Cell): void {
    const verdict = this.towers.judge(cell);
    this.refusedCell = undefined;
    if (verdict === "build") this.towers.build(cell);
    else if (verdict === "remove") this.towers.remove(cell);
    else if (this.input.activePointer.wasTouch) this.refusedCell = cell;
  }

  /** Shows what a click would do under the mouse. A finger cannot hover, so there it is the tap that was refused. */
  private previewTower(): void {
    const pointer = this.input.activePointer;
    const isHovering = !pointer.wasTouch && pointer.moveTime > 0 && this.input.isOver;
    const cell = isHovering ? this.nav.cellAt(this.controls.worldPointAt(pointer)) : this.refusedCell;
    const isOnMap = cell !== undefined && this.nav.grid.contains(cell);
    const verdict = isOnMap ? this.towers.judge(cell) : "build";
    const refused = verdict === "seals-the-way" || verdict === "bad-ground";
    this.ghost.setVisible(isOnMap && verdict !== "remove").setTint(refused ? 0xff4030 : 0xffffff);
    if (isOnMap) this.ghost.copyPosition(this.nav.centerOf(cell));
    write("news", NEWS[verdict]);
    element("news").classList.toggle("refusal", refused);
  }

  /** Times are means over half a second. */
  private showNumbers(delta: number): void {
    const { meter } = this;
    write("units", this.marching.toLocaleString("en"));
    write("towers", `${this.towers.count}`);
    meter.frames++;
    meter.total += delta;
    meter.plugin += this.pathfinding.frameTime;
    if (meter.total < 500) return;
    write("frame-time", `${(meter.total / meter.frames).toFixed(1)} ms`);
    write("plugin-time", `${(meter.plugin / meter.frames).toFixed(2)} ms`);
    meter.frames = meter.total = meter.plugin = 0;
  }
}
