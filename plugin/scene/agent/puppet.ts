import type * as Phaser from "phaser";
import { Figure, type Point } from "../figure.js";

/** Games round their sprites' positions, and that is no teleport. In pixels. */
const ROUNDING = 1;

/** A figure that an agent moves. It takes the sprite's Arcade body along, and notices when the game moves the sprite. */
export class Puppet extends Figure {
  /** The sprite's own position when it was last read or set. */
  private readonly last: Point = { x: NaN, y: NaN };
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

  override standsAt(): Point {
    this.last.x = this.sprite.x;
    this.last.y = this.sprite.y;
    return super.standsAt();
  }

  standOn(x: number, y: number): void {
    const { sprite, last } = this;
    last.x = x;
    last.y = y;
    this.toOwn(last);
    sprite.x = last.x;
    sprite.y = last.y;
  }

  /** A body that does not move by itself still overlaps, but no collider pushes it. */
  holdBody(): void {
    const body = (this.heldBody = this.body);
    if (!body) return;
    this.bodyMoved = body.moves;
    body.moves = false;
  }

  /** In pixels a second. */
  reportVelocity(x: number, y: number): void {
    const body = this.heldBody;
    if (!body) return;
    body.setVelocity(x, y);
    if (x !== 0 || y !== 0) body.angle = Math.atan2(y, x);
    body.prevFrame.copy(body.position);
  }

  /** Also forgets the body's last position, from which physics would otherwise move the sprite once more. */
  releaseBody(): void {
    this.reportVelocity(0, 0);
    if (this.heldBody) this.heldBody.moves = this.bodyMoved;
    this.heldBody = undefined;
  }
}
