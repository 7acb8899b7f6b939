import type { EventEmitter } from "eventemitter3";
import type { Member } from "../../crowd/member.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import type { Link } from "../../grid/links.js";
import type { Board } from "../board.js";
import type { UnitKind } from "../unit-kind.js";
import type { AgentEvents } from "./agent.js";
import type { AgentStyle } from "./agent-options.js";
import { type Facing, facingFor } from "./facing.js";
import type { Order, Outcome } from "./order.js";
import type { Puppet } from "./puppet.js";
import { Step } from "./step.js";
import { centring, Stride } from "./strides.js";

/** A step with less than this cost left is over, whatever the frames' rounding adds up to. */
const ROUNDING = 1e-9;

/**
 * Moves one sprite, a step at a time, as its order says, and fires the Agent's events. A step that has begun is walked
 * to its end. Any handler may give an order, move the sprite or destroy it, so events fire only when all is in order.
 */
export class Walker {
  readonly board: Board;
  readonly kind: UnitKind;
  readonly puppet: Puppet;
  readonly style: AgentStyle;
  readonly step: Step;
  /** Its place in the crowd, if it is solid. */
  readonly member: Member | undefined;
  order: Order | undefined = undefined;
  tilesPerSecond: number;
  facing: Facing;
  /** Between "start" and "end". */
  isUnderWay = false;
  isStepping = false;
  /** It has an order that keeps it where it is for now. */
  isResting = false;
  isAwake = false;
  destroyed = false;
  private readonly events: EventEmitter<AgentEvents>;
  /** What "end" says when there is no order: "interrupted" after a stop, "arrived" after giving way. */
  private idleOutcome: Outcome = "arrived";
  private isTurningBack = false;
  /** Since its last step. If a "link" handler's new order takes the link too, it is not announced again. */
  private announcedLink: Link | undefined = undefined;
  private seenVersion = 0;

  constructor(board: Board, kind: UnitKind, puppet: Puppet, style: AgentStyle, events: EventEmitter<AgentEvents>) {
    this.board = board;
    this.kind = kind;
    this.puppet = puppet;
    this.style = style;
    this.events = events;
    this.tilesPerSecond = style.tilesPerSecond;
    this.facing = style.facing;
    this.step = new Step(kind, style.constantSpeed);
    this.relocate();
    board.walkers.get(puppet.sprite)?.destroy();
    board.walkers.set(puppet.sprite, this);
    kind.users++;
    kind.finder.sync();
    puppet.sprite.once("destroy", this.destroy);
    this.member = style.solid ? board.crowd.join(kind.finder, this.cell, { givesWay: style.givesWay }) : undefined;
    if (this.member) board.wake(this);
  }

  get smooth(): boolean {
    return this.style.smooth;
  }

  /** A copy of `step.to`, to keep. */
  private get cell(): Cell {
    const { col, row } = this.step.to;
    return { col, row };
  }

  get hasWork(): boolean {
    return !this.destroyed && (this.isUnderWay || this.order !== undefined || this.member !== undefined);
  }

  get isIdle(): boolean {
    return !this.order || this.isResting;
  }

  /** The cell that it stands on or is stepping to, after any move that the game has made. */
  locate(): Cell {
    if (!this.destroyed && (!this.isUnderWay || this.puppet.wasMoved)) this.relocate();
    return this.cell;
  }

  /** Replaces its order; with none, it stops. */
  obey(order: Order | undefined): void {
    this.locate();
    this.order?.end("interrupted");
    this.order = order;
    if (!order) this.member?.halt();
    this.isResting = false;
    this.idleOutcome = this.isUnderWay ? "interrupted" : "arrived";
    if (!this.isUnderWay) this.seenVersion = this.board.grid.version;
    order?.plan();
    this.board.wake(this);
  }

  /** The map's layers have been moved or scaled. */
  followMap(): void {
    if (!this.isUnderWay) return void this.locate();
    this.step.project();
    if (!this.isStepping && !this.puppet.wasMoved) this.puppet.follow(this.step);
  }

  /** Walks for the length of this frame, carrying the time that is left after each step into the next. */
  advance(): void {
    const { step, puppet, board } = this;
    if ((this.isUnderWay || this.order) && (this.seenVersion !== board.grid.version || puppet.wasMoved)) this.catchUp();
    let { seconds } = board.clock;
    while (this.isStepping || this.startStep()) {
      const pace = this.tilesPerSecond;
      const left = step.cost - step.progress;
      if (seconds * pace < left - ROUNDING || pace === 0) {
        step.progress += seconds * pace;
        puppet.follow(step);
        if (puppet.isHoldingBody) puppet.reportVelocity(step, pace * board.clock.timeScale);
        return;
      }
      seconds = Math.max(0, seconds - left / pace);
      this.finishStep();
      // If it comes to rest here, the loop asks once more: an order from an "end" handler gets the time that is left.
      if (left > ROUNDING && !this.startStep() && this.isUnderWay) break;
    }
    puppet.reportVelocity(step, 0);
  }

  readonly destroy = (): void => {
    if (this.destroyed) return;
    this.destroyed = true;
    this.isUnderWay = this.isStepping = false;
    this.endOrder("destroyed");
    this.member?.leave();
    this.kind.users--;
    this.board.walkers.delete(this.puppet.sprite);
    this.puppet.sprite.off("destroy", this.destroy);
    this.puppet.releaseBody();
    this.events.removeAllListeners();
  };

  private startStep(): boolean {
    const { step, member } = this;
    if (this.destroyed || this.tilesPerSecond === 0 || this.board.clock.timeScale === 0) return false;
    if (!this.isUnderWay && !this.order && member?.isResting !== false && !this.puppet.mayHaveMoved) return false;
    this.catchUp();
    const { order } = this;
    const wanted = order?.next() ?? this.idleOutcome;
    const move = order && wanted !== "rest" ? wanted : (this.moveAside() ?? wanted);
    if (move === "wait") return false;
    if (typeof move !== "string") return this.setOff(move);
    const goesToCentre = !step.endsOnCentre && (this.isUnderWay || (order && move !== "unreachable"));
    if (goesToCentre) return this.setOff(centring(this.kind, step));
    this.comeToRest(move);
    return false;
  }

  /** A solid walker with nowhere to go may still be asked to make room. */
  private moveAside(): Cell | "wait" | undefined {
    const move = this.member?.isResting === false ? this.member.nextStep(this.board.clock.now) : undefined;
    return move === "arrived" || move === "stuck" ? undefined : move;
  }

  private setOff(move: Cell | Stride): boolean {
    const { step, style, order, events } = this;
    if (move instanceof Stride) step.beginStride(move);
    else step.begin(move);
    const { link } = step;
    step.jumps = link !== undefined && !style.glideOn?.(link);
    const wasAtRest = !this.isUnderWay;
    this.isUnderWay = this.isStepping = true;
    this.isResting = false;
    this.puppet.holdBody();
    this.face();
    if (wasAtRest) events.emit("start", this.facing);
    if (link && link !== this.announcedLink && this.order === order) {
      this.announcedLink = link;
      events.emit("link", link, this.cell, (1000 * step.cost) / this.tilesPerSecond);
    }
    if (this.order !== order && this.isStepping) {
      // A handler gave another order before the sprite had moved at all.
      step.undo();
      this.settle();
    }
    this.catchUp();
    return this.isStepping;
  }

  private finishStep(): void {
    const { step } = this;
    step.progress = step.cost;
    this.puppet.follow(step);
    this.announcedLink = undefined;
    if (this.isTurningBack) return this.settle();
    this.isStepping = false;
    if (!step.leavesCell) return;
    this.member?.finishStep();
    // An `emit` allocates, even with nobody listening.
    if (this.events.listenerCount("cell") > 0) this.events.emit("cell", this.cell);
  }

  private comeToRest(move: Outcome | "rest"): void {
    const wasUnderWay = this.isUnderWay;
    this.isUnderWay = false;
    this.isResting = move === "rest";
    this.announcedLink = undefined;
    this.idleOutcome = "arrived";
    this.puppet.releaseBody();
    if (move !== "rest") this.endOrder(move);
    if (wasUnderWay) this.events.emit("end", move === "rest" ? "arrived" : move);
  }

  private endOrder(outcome: Outcome): void {
    this.order?.end(outcome);
    this.order = undefined;
    this.member?.halt();
  }

  private face(): void {
    const { step, style } = this;
    // A last shuffle to the centre of a cell is no reason to turn.
    if (step.jumps || !step.leavesCell) return;
    const facing = facingFor(step.dx, step.dy, this.facing, style.directions, step.isFree);
    if (facing === this.facing) return;
    this.facing = facing;
    if (this.events.listenerCount("turn") > 0) this.events.emit("turn", facing);
  }

  /** Takes in what the game has done since the last look: moved the sprite, or edited the map. */
  private catchUp(): void {
    const { board, seenVersion, step } = this;
    if (this.destroyed) return;
    board.cells.flushInFrame();
    if (this.isUnderWay ? this.puppet.wasMoved : this.puppet.mayHaveMoved) this.relocate();
    if (seenVersion === board.grid.version) return;
    this.seenVersion = board.grid.version;
    const edits = board.editedSince(seenVersion);
    const isNear = this.isStepping && edits.touches(step.from, step.to, this.kind.reach);
    if (!isNear || !step.isBarred()) {
      if (isNear && !this.isTurningBack) step.reprice();
      return this.order?.review(edits);
    }
    if (!step.isReversible) return this.relocate();
    step.reverse();
    this.isTurningBack = !this.isTurningBack;
    this.order?.plan();
    this.face();
    // A "turn" handler may have done either again.
    this.catchUp();
  }

  /** Starts afresh from where the sprite stands. */
  private relocate(): void {
    const { step } = this;
    const point = this.puppet.standsAt();
    const cell = this.kind.cellUnder(point);
    const isElsewhere = this.isStepping || (this.isUnderWay && step.isFree) || !sameCell(cell, step.to);
    step.endAt(point, cell);
    if (isElsewhere) this.settle();
  }

  private settle(): void {
    this.isStepping = this.isTurningBack = false;
    this.member?.place(this.cell);
    this.order?.plan();
  }
}
