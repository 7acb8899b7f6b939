import type * as Phaser from "phaser";
import type { Point } from "../../grid/cell.js";
import type { Motion } from "../../movement/drivers/driver.js";
import { PointDriver } from "../../movement/drivers/point-driver.js";
import { Vector } from "../../movement/kinds/projection.js";

/** A game object that has a position: a sprite, an image, a container, a shape. */
export type Movable = Phaser.GameObjects.GameObject & Point;

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

const velocity = /* @__PURE__ */ new Vector();

export function isGameObject(value: unknown): value is Movable {
  return typeof (value as Movable | undefined)?.addedToScene === "function";
}

/** Drives a game object by its anchor, inside Containers too, and takes its Arcade body along. */
export class SpriteDriver extends PointDriver {
  declare readonly sprite: Phaser.GameObjects.Sprite;
  private readonly anchor: Point | undefined;
  /** From the sprite's own position to its anchor, as last read. */
  private anchorX = 0;
  private anchorY = 0;
  private matrices: [Matrix, Matrix] | undefined;
  private heldBody: Phaser.Physics.Arcade.Body | undefined;
  private bodyMoved = false;

  constructor(sprite: Point, anchor: Point | undefined) {
    super(sprite);
    this.anchor = anchor;
  }

  /** A Container may have carried it off. */
  override get mayHaveMoved(): boolean {
    return this.wasMoved || Boolean(this.sprite.parentContainer);
  }

  override get isDestroyed(): boolean {
    return isGameObject(this.sprite) && !this.sprite.scene;
  }

  override get isHoldingBody(): boolean {
    return this.heldBody !== undefined;
  }

  /** Its dynamic Arcade body. */
  private get body(): Phaser.Physics.Arcade.Body | undefined {
    const { body } = this.sprite;
    return body && "prevFrame" in body ? body : undefined;
  }

  override read(): Point {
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
    const point = super.read();
    point.x += this.anchorX;
    point.y += this.anchorY;
    if (sprite.parentContainer) this.parentMatrix().transformPoint(point.x, point.y, point);
    return point;
  }

  override toOwn(point: Point): Point {
    if (this.sprite.parentContainer) this.parentMatrix().applyInverse(point.x, point.y, point as Phaser.Math.Vector2);
    point.x -= this.anchorX;
    point.y -= this.anchorY;
    return point;
  }

  /** A body that does not move by itself still overlaps, but no collider pushes it. */
  override holdBody(): void {
    const { body } = this;
    if (!body || body === this.heldBody) return;
    this.heldBody = body;
    this.bodyMoved = body.moves;
    body.moves = false;
  }

  /** Also forgets the body's last position, from which physics would otherwise move the sprite once more. */
  override releaseBody(): void {
    const body = this.heldBody;
    if (!body) return;
    body.setVelocity(0, 0).prevFrame.copy(body.position);
    body.moves = this.bodyMoved;
    this.heldBody = undefined;
  }

  override reportVelocity(motion: Motion, pace: number): void {
    const body = this.heldBody;
    if (!body) return;
    const { x, y } = motion.velocityInto(velocity);
    body.setVelocity(x * pace || 0, y * pace || 0);
    if (body.speed > 0) body.angle = Math.atan2(y, x);
    body.prevFrame.copy(body.position);
  }

  override onDestroy(listener: () => void): () => void {
    this.sprite.once("destroy", listener);
    return () => this.sprite.off("destroy", listener);
  }

  private parentMatrix(): Matrix {
    const parent = this.sprite.parentContainer;
    this.matrices ??= [parent.getLocalTransformMatrix(), parent.getLocalTransformMatrix()];
    return parent.getWorldTransformMatrix(this.matrices[0], this.matrices[1]);
  }
}
