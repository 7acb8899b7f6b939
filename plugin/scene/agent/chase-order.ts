import type { PathOptions } from "../../queries/options.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import { isGameObject } from "../figure.js";
import { cellOf, type Place, walkerOf } from "../places.js";
import type { Move } from "./order.js";
import { RouteOrder } from "./route-order.js";
import type { Walker } from "./walker.js";

/** A route is kept until the target has strayed from its end by this share of the way that is left. */
const DRIFT = 0.25;
/** Seconds before a solid follower that could not get through tries again. */
const PATIENCE = 0.5;

/** Pursues a target. It searches at most once a step, and the less often the further off the target is. */
export class ChaseOrder extends RouteOrder {
  private readonly target: Place;
  private readonly keepFollowing: boolean;
  private plannedFrom: Cell | undefined;
  private retryAt = 0;

  constructor(walker: Walker, target: Place, options: PathOptions, keepFollowing: boolean) {
    super(walker, [], options);
    this.target = target;
    this.keepFollowing = keepFollowing;
  }

  override plan(): void {
    if (this.targetIsGone) return;
    this.goals = [this.targetCell];
    this.plannedFrom = { ...this.walker.step.to };
    super.plan();
  }

  override next(): Move {
    if (this.targetIsGone) return "unreachable";
    if (this.isWaitingForJob()) return "wait";
    const { step, board, member } = this.walker;
    const { lattice } = board.grid;
    const target = this.targetCell;
    const gap = lattice.distance(step.to, target);
    const drift = lattice.distance(this.goals[0], target);
    // A solid walker goes on to the free cell that it chose, since this one may be another's who has stepped aside.
    const goesOn = member && this.course && !this.result && drift === 0;
    const isCaught = gap <= (this.options.within ?? 0);
    if (isCaught && !goesOn) {
      if (this.course) member?.halt();
      this.drop();
      return this.keepFollowing ? "rest" : "arrived";
    }
    const hasStrayed = drift > gap * DRIFT && !sameCell(step.to, this.plannedFrom!);
    const isOver = this.result
      ? drift > 0 || (member && this.keepFollowing && board.clock.now > this.retryAt)
      : !this.course;
    if (hasStrayed || isOver) this.plan();
    const wasWalking = !this.result;
    const move = super.next();
    if (typeof move !== "string" || move === "wait") return move;
    if (wasWalking) this.retryAt = board.clock.now + PATIENCE;
    if (sameCell(this.goals[0], target)) return this.keepFollowing ? "rest" : isCaught ? "arrived" : move;
    this.plan();
    return this.next();
  }

  private get targetCell(): Cell {
    return cellOf(this.walker.board, "The target", this.target, this.walker.kind);
  }

  private get targetIsGone(): boolean {
    const { target } = this;
    return isGameObject(target) ? !target.scene : walkerOf(target)?.destroyed === true;
  }
}
