import type { Point } from "../../grid/cell.js";
import { Vector } from "../kinds/projection.js";
import type { Driver, Motion, SpriteWatcher } from "./driver.js";

/** Games round their sprites' positions, and a move of this many pixels is no teleport. */
const MAX_ROUNDING = 1;

/** Further out than this many pixels, a position has too few digits left to walk by. */
const MAX_COORDINATE = 1e12;

/** False for NaN and Infinity too. */
export function isUsable({ x, y }: Point): boolean {
  return Math.abs(x) + Math.abs(y) < MAX_COORDINATE;
}

/** Drives anything that has an `x` and a `y` in world pixels. */
export class PointDriver implements Driver {
  readonly sprite: Point;
  /** The sprite's own position when it was last read or written. */
  protected readonly last = new Vector();

  constructor(sprite: Point) {
    this.sprite = sprite;
  }

  get isPresent(): boolean {
    return (this.sprite as { active?: boolean }).active !== false && isUsable(this.sprite);
  }

  get wasMoved(): boolean {
    const { sprite, last } = this;
    return Math.abs(sprite.x - last.x) > MAX_ROUNDING || Math.abs(sprite.y - last.y) > MAX_ROUNDING;
  }

  get mayHaveMoved(): boolean {
    return this.wasMoved;
  }

  get isPushed(): boolean {
    return false;
  }

  get isFrozen(): boolean {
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
    // A Container that is scaled to nothing has no point that stands there.
    if (!isUsable(last)) return void this.read();
    sprite.x = last.x;
    sprite.y = last.y;
  }

  holdBody(): void {}

  releaseBody(): void {}

  reportVelocity(_motion: Motion, _pace: number): void {}

  watch(_watcher: SpriteWatcher): () => void {
    return () => {};
  }
}
