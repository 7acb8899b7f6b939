import type { PathOptions } from "../../queries/options.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import { distanceToNearest } from "../budget/search-job.js";
import { isGameObject } from "../figure.js";
import { cellOf, cellsCovered, type Place, walkerOf } from "../places.js";
import type { Move } from "./order.js";
import { RouteOrder } from "./route-order.js";
import type { Walker } from "./walker.js";

/** A route is kept until the target has strayed from its end by this share of the way that is left. */
const DRIFT = 0.25;
/** Seconds before a solid follower that could not get through tries again. */
const PATIENCE = 0.5;

/** A distance in cells that takes in the diagonal neighbours, and no others. */
const BESIDE = 1.5;

/** Pursues a target. It searches at most once a step, and the less often the further off the target is. */
export class ChaseOrder extends RouteOrder {
  private readonly target: Place;
  private readonly keepFollowing: boolean;
  private readonly endsBeside: boolean;
  private plannedFrom: Cell | undefined;
  private retryAt = 0;

  constructor(walker: Walker, target: Place, options: PathOptions, keepFollowing: boolean) {
    const endsBeside = walker.member !== undefined && options.within === undefined;
    super(walker, [], endsBeside ? { ...options, within: BESIDE } : options);
    this.endsBeside = endsBeside;
    this.target = target;
    this.keepFollowing = keepFollowing;
  }

  override plan(): void {
    if (this.targetIsGone) return;
    this.goals = this.targetCells;
    this.plannedFrom = { ...this.walker.step.to };
    super.plan();
  }

  override next(): Move {
    if (this.targetIsGone) return "unreachable";
    if (this.isWaitingForJob()) return "wait";
    const { step, board, member } = this.walker;
    const { lattice } = board.grid;
    const { targetCells } = this;
    const [target] = targetCells;
    const gap = distanceToNearest(lattice, step.to, targetCells);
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

  /** Where the walker would be on the target. To end beside it at any size, that is wherever their cells overlap. */
  private get targetCells(): Cell[] {
    const { board, kind } = this.walker;
    const covered = this.endsBeside ? cellsCovered(board, "The target", this.target) : [];
    const overlapping = covered.flatMap((cell) => kind.cellsCovering(cell));
    return overlapping.length > 0 ? overlapping : [cellOf(board, "The target", this.target, kind)];
  }

  private get targetIsGone(): boolean {
    const { target } = this;
    return isGameObject(target) ? !target.scene : walkerOf(target)?.destroyed === true;
  }
}
