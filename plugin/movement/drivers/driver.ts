import type { Point } from "../../grid/cell.js";

/** A straight move under way, in world pixels. Drivers read its fields, since numbers passed as arguments get boxed. */
export interface Motion {
  /** Where it has got to. */
  pointInto(out: Point): Point;
  /** Its speed in pixels a second, at a pace of 1. */
  velocityInto(out: Point): Point;
}

/** Puts an agent's movement on whatever the game shows or simulates: a plain point, a sprite, a physics body. */
export interface Driver {
  readonly sprite: Point;
  /** Whether the game has moved it since it was last read or written, and whether something else may have. */
  readonly wasMoved: boolean;
  readonly mayHaveMoved: boolean;
  readonly isDestroyed: boolean;
  /** Whether it has a body that is under the agent's control, and wants to know its velocity. */
  readonly isHoldingBody: boolean;
  /** The world point where it stands. */
  read(): Point;
  /** Turns a world point, in place, into the `x` and `y` that would stand the sprite on it. */
  toOwn(point: Point): Point;
  write(motion: Motion): void;
  /** Takes its body from physics for the length of a walk, and gives it back. */
  holdBody(): void;
  releaseBody(): void;
  /** `pace` is the cost that it covers in a second of the scene's time. */
  reportVelocity(motion: Motion, pace: number): void;
  /** Calls `listener` if the sprite is destroyed. Returns the way to stop. */
  onDestroy(listener: () => void): () => void;
}
