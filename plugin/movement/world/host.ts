import { type Cell, checkPoint, type Point } from "../../grid/cell.js";
import { refuse } from "../../grid/misuse.js";
import type { WorkBudget } from "../budget/work-budget.js";
import type { Driver } from "../drivers/driver.js";
import { PointDriver } from "../drivers/point-driver.js";
import type { Projection } from "../kinds/projection.js";
import { Extent, isRectangle, type Members } from "../obstacles/extent.js";

/** What a World stands on: plain objects and numbers, or an engine's scene. All that only an engine knows is behind this. */
export interface Host {
  readonly projection: Projection;
  /** A budget that the host runs itself, and shares with other maps. Without one, `World.update` does the work. */
  readonly budget?: WorkBudget;
  /** Whether the map has ceased to be, unannounced. */
  readonly isGone: boolean;
  /** Takes in the edits that wait. Throws if one of them is bad. */
  flush(): void;
  /** Its work in each update, which lasts so many milliseconds. */
  update(milliseconds: number): void;
  /** Whether a place is one of the engine's own sprites. */
  isSprite(place: object): boolean;
  /** The cell or the world point of a place that only the host knows, such as a pointer; else undefined. */
  resolve(name: string, place: object): Cell | Point | undefined;
  driverFor(sprite: Point, anchor: Point | undefined): Driver;
  /** For obstacles: the room that a thing takes up, and the members of a group. Undefined for anything else. */
  extentOf(thing: object): Extent | undefined;
  membersOf(thing: object): Members | undefined;
  /** Throws if an agent should not be made for this sprite, or on this blocked cell. */
  checkSprite(sprite: Point): void;
  checkBlockedStart(cell: Cell): void;
  destroy(): void;
}

/** The host of a World that has only its grid. */
export class PlainHost implements Host {
  readonly projection: Projection;

  constructor(projection: Projection) {
    this.projection = projection;
  }

  get isGone(): boolean {
    return false;
  }

  flush(): void {}

  update(_milliseconds: number): void {}

  isSprite(_place: object): boolean {
    return false;
  }

  resolve(_name: string, _place: object): Cell | Point | undefined {
    return undefined;
  }

  driverFor(sprite: Point, anchor: Point | undefined): Driver {
    if (anchor) refuse("anchor", anchor, "left out in a World, whose sprites have no size");
    return new PointDriver(sprite);
  }

  extentOf(thing: object): Extent | undefined {
    return isRectangle(thing) ? new Extent(thing) : undefined;
  }

  membersOf(thing: object): Members | undefined {
    return Array.isArray(thing) ? { list: () => thing } : undefined;
  }

  checkSprite(sprite: Point): void {
    checkPoint("The sprite", sprite, "an object with a finite x and y");
  }

  checkBlockedStart(_cell: Cell): void {}

  destroy(): void {}
}
