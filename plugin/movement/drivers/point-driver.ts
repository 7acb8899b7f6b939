import { checkPoint, type Point } from "../../grid/cell.js";
import { Vector } from "../kinds/projection.js";
import type { Driver, Motion } from "./driver.js";

/** Games round their sprites' positions, and a move of this many pixels is no teleport. */
const MAX_ROUNDING = 1;

/** Drives anything that has an `x` and a `y` in world pixels. */
export class PointDriver implements Driver {
  readonly sprite: Point;
  /** The sprite's own position when it was last read or written. */
  protected readonly last = new Vector();

  constructor(sprite: Point) {
    this.sprite = checkPoint("The sprite", sprite, "an object with a finite x and y");
  }

  get wasMoved(): boolean {
    const { sprite, last } = this;
    return Math.abs(sprite.x - last.x) > MAX_ROUNDING || Math.abs(sprite.y - last.y) > MAX_ROUNDING;
  }

  get mayHaveMoved(): boolean {
    return this.wasMoved;
  }

  get isDestroyed(): boolean {
    return false;
  }

  get isHoldingBody(): boolean {
    return false;
  }

  read(): Point {
    const { x, y } = this.sprite;
    this.last.x = x;
    this.last.y = y;
    return { x, y };
  }

  toOwn(point: Point): Point {
    return point;
  }

  write(motion: Motion): void {
    const { sprite, last } = this;
    this.toOwn(motion.pointInto(last));
    sprite.x = last.x;
    sprite.y = last.y;
  }

  holdBody(): void {}

  releaseBody(): void {}

  reportVelocity(_motion: Motion, _pace: number): void {}

  onDestroy(_listener: () => void): () => void {
    return () => {};
  }
}
