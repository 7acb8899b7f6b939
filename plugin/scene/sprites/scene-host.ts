import type * as Phaser from "phaser";
import type { Cell, Point } from "../../grid/cell.js";
import type { Grid } from "../../grid/grid.js";
import { refuse } from "../../grid/misuse.js";
import type { WorkBudget } from "../../movement/budget/work-budget.js";
import type { Driver } from "../../movement/drivers/driver.js";
import type { Projection } from "../../movement/kinds/projection.js";
import type { Extent, Members } from "../../movement/obstacles/extent.js";
import { PlainHost } from "../../movement/world/host.js";
import type { Explanation } from "../../tiled/reading/map-reader.js";
import { hasExtent, ObjectExtent } from "./object-extent.js";
import { pointUnder } from "./pointer.js";
import { isGameObject, SpriteDriver } from "./sprite-driver.js";

/** Binds a World to a scene: game objects are its sprites, and pointers are places. */
export class SceneHost extends PlainHost {
  readonly scene: Phaser.Scene;
  readonly budget: WorkBudget | undefined;

  constructor(scene: Phaser.Scene, projection: Projection, budget: WorkBudget | undefined) {
    super(projection);
    this.scene = scene;
    this.budget = budget;
  }

  override isSprite(place: object): boolean {
    return isGameObject(place);
  }

  override resolve(_name: string, place: object): Cell | Point | undefined {
    return "downTime" in place ? pointUnder(place as Phaser.Input.Pointer, this.scene, this.drawnLayers()) : undefined;
  }

  override driverFor(sprite: Point, anchor: Point | undefined): Driver {
    return new SpriteDriver(sprite, anchor);
  }

  override checkSprite(sprite: Point): void {
    if (!isGameObject(sprite) || !sprite.scene) refuse("The sprite", sprite, "a game object that is not destroyed");
    super.checkSprite(sprite);
  }

  override extentOf(thing: object): Extent | undefined {
    if (!isGameObject(thing)) return super.extentOf(thing);
    return thing.scene && hasExtent(thing) ? new ObjectExtent(thing) : undefined;
  }

  override membersOf(thing: object): Members | undefined {
    const group = thing as Phaser.GameObjects.Group;
    return group?.isParent ? { list: () => (group.scene ? group.getChildren() : undefined) } : super.membersOf(thing);
  }

  /** Why a cell of a grid costs what it does. */
  explain(grid: Grid, cell: Cell): Explanation {
    return {
      cost: grid.costAt(cell),
      terrain: grid.terrainAt(cell),
      rule: grid.overrideAt(cell) ?? "the grid",
    };
  }

  /** The game objects that show the map, by which a pointer's camera is chosen. */
  protected drawnLayers(): Phaser.GameObjects.GameObject[] {
    return [];
  }
}
