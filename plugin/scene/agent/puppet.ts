import type * as Phaser from "phaser";
import { Figure, type Point, Scratch } from "../figure.js";
import type { Step } from "./step.js";

/** Games round their sprites' positions, and that is no teleport. In pixels. */
const ROUNDING = 1;

/** A figure that an agent moves. It takes the sprite's Arcade body along, and notices when the game moves the sprite. */
export class Puppet extends Figure {
  /** The sprite's own position when it was last read or set. */
  private readonly last = new Scratch();
  private heldBody: Phaser.Physics.Arcade.Body | undefined;
  private bodyMoved = false;

  get wasMoved(): boolean {
    const { sprite, last } = this;
    return Math.abs(sprite.x - last.x) > ROUNDING || Math.abs(sprite.y - last.y) > ROUNDING;
  }

  /** A container may have carried it off. */
  get mayHaveMoved(): boolean {
    return this.wasMoved || Boolean(this.sprite.parentContainer);
  }

  get isHoldingBody(): boolean {
    return this.heldBody !== undefined;
  }

  override standsAt(): Point {
    this.last.x = this.sprite.x;
    this.last.y = this.sprite.y;
    return super.standsAt();
  }

  /** Puts the sprite where a step has got to. Numbers go between objects, since as arguments they would be boxed. */
  follow(step: Step): void {
    const { sprite, last } = this;
    step.pointInto(last);
    this.toOwn(last);
    sprite.x = last.x;
    sprite.y = last.y;
  }

  /** A body that does not move by itself still overlaps, but no collider pushes it. */
  holdBody(): void {
    const { body } = this;
    if (!body || body === this.heldBody) return;
    this.heldBody = body;
    this.bodyMoved = body.moves;
    body.moves = false;
  }

  /** `pace` is the cost that it covers in a second. */
  reportVelocity(step: Step, pace: number): void {
    const body = this.heldBody;
    if (!body) return;
    const { dx, dy, cost, jumps } = step;
    const moves = pace > 0 && cost > 0 && !jumps;
    body.setVelocity(moves ? (dx * pace) / cost : 0, moves ? (dy * pace) / cost : 0);
    if (moves) body.angle = Math.atan2(dy, dx);
    body.prevFrame.copy(body.position);
  }

  /** Also forgets the body's last position, from which physics would otherwise move the sprite once more. */
  releaseBody(): void {
    const body = this.heldBody;
    if (!body) return;
    body.setVelocity(0, 0).prevFrame.copy(body.position);
    body.moves = this.bodyMoved;
    this.heldBody = undefined;
  }
}
