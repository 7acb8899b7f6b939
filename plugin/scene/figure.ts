import type * as Phaser from "phaser";
import { refuse } from "../grid/misuse.js";

/** A position in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A game object that has a position: a sprite, an image, a container, a shape. */
export type Movable = Phaser.GameObjects.GameObject & Point;

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/**
 * A point that is written in every frame. The engine keeps its numbers unboxed, which it does not promise for the
 * shape that all `{ x, y }` literals of a page share.
 */
export class Scratch implements Point {
  x = NaN;
  y = NaN;
}

export function checkPoint(name: string, point: Point, expected = "{ x, y }, both finite numbers"): Point {
  return Number.isFinite(point?.x) && Number.isFinite(point.y) ? point : refuse(name, point, expected);
}

export function isGameObject(value: unknown): value is Movable {
  return typeof (value as Movable | undefined)?.addedToScene === "function";
}

/** Converts between a game object's own `x` and `y`, inside containers too, and the world point where it stands. */
export class Figure {
  readonly sprite: Phaser.GameObjects.Sprite;
  private readonly anchor: Point | undefined;
  private anchorX = 0;
  private anchorY = 0;
  private matrices: [Matrix, Matrix] | undefined;

  constructor(sprite: Point, anchor: Point | undefined) {
    this.sprite = checkPoint("The sprite", sprite, "a game object with a finite x and y") as Phaser.GameObjects.Sprite;
    this.anchor = anchor;
  }

  /** Its dynamic Arcade body. */
  get body(): Phaser.Physics.Arcade.Body | undefined {
    const { body } = this.sprite;
    return body && "prevFrame" in body ? body : undefined;
  }

  /** The world point under its anchor, which is measured afresh. */
  standsAt(): Point {
    const { sprite, anchor, body } = this;
    const { scaleX = 1, scaleY = 1, displayOriginX = 0, displayOriginY = 0, width = 0, height = 0 } = sprite;
    if (anchor) {
      this.anchorX = scaleX * (anchor.x * width - displayOriginX);
      this.anchorY = scaleY * (anchor.y * height - displayOriginY);
    } else if (body) {
      // From the sprite, since the body's own centre is as old as the last physics step.
      this.anchorX = scaleX * (body.offset.x - displayOriginX) + (Math.abs(scaleX) * body.sourceWidth) / 2;
      this.anchorY = scaleY * (body.offset.y - displayOriginY) + (Math.abs(scaleY) * body.sourceHeight) / 2;
    }
    const point = { x: sprite.x + this.anchorX, y: sprite.y + this.anchorY };
    if (sprite.parentContainer) this.parentMatrix().transformPoint(point.x, point.y, point);
    return point;
  }

  /** Turns a world point, in place, into the `x` and `y` that would stand the sprite on it. */
  toOwn(point: Point): Point {
    if (this.sprite.parentContainer) this.parentMatrix().applyInverse(point.x, point.y, point as Phaser.Math.Vector2);
    point.x -= this.anchorX;
    point.y -= this.anchorY;
    return point;
  }

  private parentMatrix(): Matrix {
    const parent = this.sprite.parentContainer;
    this.matrices ??= [parent.getLocalTransformMatrix(), parent.getLocalTransformMatrix()];
    return parent.getWorldTransformMatrix(this.matrices[0], this.matrices[1]);
  }
}
