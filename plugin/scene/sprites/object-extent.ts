import type * as Phaser from "phaser";
import { boundsOf } from "../../grid/geometry.js";
import { Extent } from "../../movement/obstacles/extent.js";
import { arcadeBodyOf } from "./arcade-body.js";
import { matterBodyOf } from "./matter-body.js";

/** Whether a game object has a body or bounds. A Graphics has neither. */
export function hasExtent(object: Phaser.GameObjects.GameObject): boolean {
  return Boolean(object.body) || "getBounds" in object;
}

/** The rectangle around a game object's body, else its bounds. */
export class ObjectExtent extends Extent {
  private readonly object: Phaser.GameObjects.Sprite;
  /** What its bounds followed from when they were last asked for, which is slow. */
  private readonly inputs = new Float64Array(9).fill(NaN);
  private bounds: Phaser.Geom.Rectangle | undefined;

  constructor(object: Phaser.GameObjects.GameObject) {
    super(object);
    this.object = object as Phaser.GameObjects.Sprite;
  }

  override get isGone(): boolean {
    return !this.object.scene;
  }

  override measure(): boolean {
    const { object } = this;
    if (!object.active) return false;
    if (!object.body) return hasExtent(object) && this.measureBounds();
    const matterBody = matterBodyOf(object);
    if (matterBody) return this.measureParts(matterBody.parts);
    const body = object.body as Phaser.Physics.Arcade.StaticBody;
    const moving = object.parentContainer ? undefined : arcadeBodyOf(object);
    // A dynamic body's own position is as old as the last physics step.
    this.x = moving ? object.x + object.scaleX * (body.offset.x - object.displayOriginX) : body.position.x;
    this.y = moving ? object.y + object.scaleY * (body.offset.y - object.displayOriginY) : body.position.y;
    this.width = moving ? moving.sourceWidth * Math.abs(object.scaleX) : body.width;
    this.height = moving ? moving.sourceHeight * Math.abs(object.scaleY) : body.height;
    return body.enable;
  }

  /** Matter's own bounds grow with a body's velocity. A compound body lists itself first, and its sensors take up no room. */
  private measureParts(parts: readonly MatterJS.BodyType[]): boolean {
    const corners =
      parts.length === 1 ? parts[0].vertices! : parts.slice(1).flatMap((part) => (part.isSensor ? [] : part.vertices!));
    const { left, right, top, bottom } = boundsOf(corners);
    this.x = left;
    this.y = top;
    this.width = right - left;
    this.height = bottom - top;
    return true;
  }

  private measureBounds(): boolean {
    const { object, inputs } = this;
    const { x, y, scaleX, scaleY, rotation, width, height, originX, originY } = object;
    const isSame =
      inputs[0] === x &&
      inputs[1] === y &&
      inputs[2] === scaleX &&
      inputs[3] === scaleY &&
      inputs[4] === rotation &&
      inputs[5] === width &&
      inputs[6] === height &&
      inputs[7] === originX &&
      inputs[8] === originY;
    if (!isSame) inputs.set([x, y, scaleX, scaleY, rotation, width, height, originX, originY]);
    // A Container's bounds, and those of what it holds, follow from other objects too.
    if (!isSame || object.parentContainer || object.type === "Container") this.bounds = object.getBounds(this.bounds);
    const bounds = this.bounds!;
    this.x = bounds.x;
    this.y = bounds.y;
    this.width = bounds.width;
    this.height = bounds.height;
    return true;
  }
}
