import type { EventEmitter } from "eventemitter3";
import type { Cell } from "../../grid/cell.js";
import type { Grid } from "../../grid/grid.js";
import type { Link } from "../../grid/links.js";
import { NEGLIGIBLE_COST } from "../../grid/tolerance.js";
import type { WorkBudget } from "../budget/work-budget.js";
import type { CrowdAgent, CrowdOwner } from "../crowd/crowd-agent.js";
import type { Clock, Crowd } from "../crowd/crowd.js";
import { SolidMover } from "../crowd/solid-mover.js";
import type { Driver } from "../drivers/driver.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import type { UnitKinds } from "../kinds/unit-kinds.js";
import { CellMover } from "../movers/cell-mover.js";
import type { Move } from "../movers/corridor.js";
import type { Mover } from "../movers/mover.js";
import { Step } from "../movers/step.js";
import { centring } from "../movers/strides.js";
import { millisecondsFor } from "../movers/walk-style.js";
import type { Order, Outcome, Traveller } from "../orders/order.js";
import { RoutePlanner } from "../orders/route-planner.js";
import type { AgentStyle } from "./agent-options.js";
import type { AgentEvents } from "./events.js";
import { type Facing, facingFor } from "./facing.js";

/**
 * - "idle": at rest, with no order.
 * - "starting": it has an order, and has yet to set off.
 * - "resting": its order keeps it where it is for now.
 * - "stepping": in the middle of a move. This and the next two lie between "start" and "end".
 * - "turning-back": likewise, back to the cell that it left, since the way was shut.
 * - "waiting": at the end of a move, for its route or for another agent.
 */
export type AgentState = "idle" | "starting" | "resting" | "stepping" | "turning-back" | "waiting" | "destroyed";

/** Game time in seconds: since the first move, and in this update. */
export interface UpdateClock extends Clock {
  readonly seconds: number;
  readonly timeScale: number;
}

/** What the agents of one map share. */
export interface Surroundings {
  readonly grid: Grid;
  readonly budget: WorkBudget;
  readonly clock: UpdateClock;
  readonly crowd: Crowd<CrowdAgent>;
  readonly kinds: UnitKinds;
  /** The grid's version, as far as edits have been taken in. It is quicker to read than the grid's own. */
  readonly editVersion: number;
  /** Has an agent updated for as long as it has work. */
  wake(agent: AgentController): void;
  remove(agent: AgentController): void;
}

/**
 * Runs one agent: it asks the order for each move, takes it through time, has the driver show it, and fires the events.
 * Any handler may give an order, move the sprite or destroy it, so events fire only when all is in order.
 */
export class AgentController implements Traveller, CrowdOwner {
  readonly surroundings: Surroundings;
  readonly budget: WorkBudget;
  readonly clock: UpdateClock;
  readonly kind: UnitKind;
  readonly driver: Driver;
  readonly style: AgentStyle;
  readonly step: Step;
  readonly mover: Mover;
  readonly planner: RoutePlanner;
  state: AgentState = "idle";
  order: Order | undefined = undefined;
  tilesPerSecond: number;
  facing: Facing;
  private readonly events: EventEmitter<AgentEvents>;
  private readonly stopWatching: () => void;
  private resolve: ((outcome: Outcome) => void) | undefined = undefined;
  /** What "end" says when there is no order: "interrupted" after a stop, "arrived" after giving way. */
  private idleOutcome: Outcome = "arrived";
  /** Since its last step. If a "link" handler's new order takes the link too, it is not announced again. */
  private announcedLink: Link | undefined = undefined;
  /** The versions of the grid and of its kind's graph when it last took edits in. */
  private seenEdits = 0;
  private seenChanges = 0;

  constructor(
    surroundings: Surroundings,
    kind: UnitKind,
    driver: Driver,
    style: AgentStyle,
    events: EventEmitter<AgentEvents>,
  ) {
    this.surroundings = surroundings;
    this.budget = surroundings.budget;
    this.clock = surroundings.clock;
    this.kind = kind;
    this.driver = driver;
    this.style = style;
    this.events = events;
    this.tilesPerSecond = style.tilesPerSecond;
    this.facing = style.facing;
    this.step = new Step(kind, style);
    this.planner = new RoutePlanner(this);
    surroundings.kinds.addUser(kind);
    this.mover = style.solid ? new SolidMover(surroundings.crowd, kind, this, style.givesWay) : new CellMover(kind);
    this.stopWatching = driver.onDestroy(() => this.destroy());
    this.relocate();
    if (style.solid) surroundings.wake(this);
  }

  /** Between "start" and "end". */
  get isUnderWay(): boolean {
    return this.isMidMove || this.state === "waiting";
  }

  get isMidMove(): boolean {
    return this.state === "stepping" || this.state === "turning-back";
  }

  get isIdle(): boolean {
    return !this.order || this.state === "resting";
  }

  /** One that has none costs nothing in an update. */
  get hasWork(): boolean {
    return this.state !== "destroyed" && (this.state !== "idle" || this.mover.isSolid);
  }

  /** The cell that it stands on or is stepping to, after any move that the game has made. */
  locate(): Cell {
    if (this.state !== "destroyed" && (!this.isUnderWay || this.driver.wasMoved)) this.relocate();
    const { col, row } = this.step.to;
    return { col, row };
  }

  /** Replaces its order. Resolves with the new one's outcome. */
  obey(order: Order): Promise<Outcome> {
    this.replaceOrder(order);
    const outcome = new Promise<Outcome>((resolve) => (this.resolve = resolve));
    order.plan();
    return outcome;
  }

  stop(): void {
    this.replaceOrder(undefined);
    this.planner.reset();
    this.mover.halt();
  }

  /** The map's layers have been moved or scaled. */
  followMap(): void {
    if (!this.isUnderWay) return void this.locate();
    this.step.project();
    if (!this.isMidMove && !this.driver.wasMoved) this.driver.write(this.step);
  }

  /** Walks for the length of this update, carrying the time that is left after each move into the next. */
  advance(): void {
    const { step, driver, clock } = this;
    if (this.state !== "idle" && (this.seenEdits !== this.surroundings.editVersion || driver.wasMoved)) this.catchUp();
    let { seconds } = clock;
    while (this.isMidMove || this.startMove()) {
      const pace = this.tilesPerSecond;
      const left = step.effort - step.progress;
      if (seconds * pace < left - NEGLIGIBLE_COST || pace === 0) {
        step.progress += seconds * pace;
        driver.write(step);
        if (driver.isHoldingBody) driver.reportVelocity(step, pace * clock.timeScale);
        return;
      }
      seconds = Math.max(0, seconds - left / pace);
      this.finishMove();
      // If it comes to rest here, the loop asks once more: an order from an "end" handler gets the time that is left.
      if (left > NEGLIGIBLE_COST && !this.startMove() && this.isUnderWay) break;
    }
    driver.reportVelocity(step, 0);
  }

  destroy(): void {
    if (this.state === "destroyed") return;
    this.state = "destroyed";
    this.endOrder("destroyed");
    this.mover.leave();
    this.kind.users--;
    this.surroundings.remove(this);
    this.stopWatching();
    this.driver.releaseBody();
    this.events.removeAllListeners();
  }

  private replaceOrder(order: Order | undefined): void {
    this.locate();
    this.settlePromise("interrupted");
    this.order = order;
    this.idleOutcome = this.isUnderWay ? "interrupted" : "arrived";
    if (!this.isUnderWay) {
      if (this.state === "idle") this.noteEdits();
      this.state = order ? "starting" : "idle";
    }
    this.surroundings.wake(this);
  }

  private settlePromise(outcome: Outcome): void {
    this.order?.cancel?.();
    this.resolve?.(outcome);
    this.order = this.resolve = undefined;
  }

  private endOrder(outcome: Outcome): void {
    this.settlePromise(outcome);
    this.planner.reset();
    this.mover.halt();
  }

  private startMove(): boolean {
    const { step, mover } = this;
    if (this.state === "destroyed" || this.tilesPerSecond === 0 || this.clock.timeScale === 0) return false;
    if (this.state === "idle" && !mover.mustMove && !this.driver.mayHaveMoved) return false;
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

  /** A solid agent with nowhere to go may still be asked to make room. */
  private moveAside(): Move | "wait" | undefined {
    const turn = this.mover.mustMove ? this.mover.next(this.step) : undefined;
    return turn === "arrived" || turn === "stuck" ? undefined : turn;
  }

  private setOff(move: Move): boolean {
    const { step, order, events } = this;
    if (typeof move === "number") step.begin(move);
    else step.beginStride(move);
    const { link } = step;
    const wasAtRest = !this.isUnderWay;
    this.state = "stepping";
    this.driver.holdBody();
    this.faceMove();
    if (wasAtRest) events.emit("start", this.facing);
    if (link && link !== this.announcedLink && this.order === order) {
      this.announcedLink = link;
      events.emit("link", link, { ...step.to }, millisecondsFor(step.effort, this.tilesPerSecond));
    }
    if (this.order !== order && this.isMidMove) {
      // A handler gave another order before the sprite had moved at all.
      step.undo();
      this.standHere();
    }
    this.catchUp();
    return this.isMidMove;
  }

  private finishMove(): void {
    const { step } = this;
    step.progress = step.effort;
    this.driver.write(step);
    this.announcedLink = undefined;
    if (this.state === "turning-back") return this.standHere();
    this.state = "waiting";
    if (!step.leavesCell) return;
    this.mover.finishMove();
    // An `emit` allocates, even with nobody listening.
    if (this.events.listenerCount("cell") > 0) this.events.emit("cell", { ...step.to });
  }

  private comeToRest(move: Outcome | "rest"): void {
    const wasUnderWay = this.isUnderWay;
    this.state = move === "rest" ? "resting" : "idle";
    this.announcedLink = undefined;
    this.idleOutcome = "arrived";
    this.driver.releaseBody();
    if (move !== "rest") this.endOrder(move);
    if (wasUnderWay) this.events.emit("end", move === "rest" ? "arrived" : move);
  }

  private faceMove(): void {
    const { step, style } = this;
    // A last shuffle to the centre of a cell is no reason to turn.
    if (step.jumps || !step.leavesCell) return;
    const facing = facingFor(step.dx, step.dy, this.facing, style.directions, step.isFree);
    if (facing === this.facing) return;
    this.facing = facing;
    if (this.events.listenerCount("turn") > 0) this.events.emit("turn", facing);
  }

  private noteEdits(): void {
    this.seenChanges = this.kind.graph.changes.version;
    this.seenEdits = this.surroundings.editVersion;
  }

  /** Takes in what the game has done since the last look: moved the sprite, or edited the map. */
  private catchUp(): void {
    const { step, driver, seenChanges } = this;
    if (this.state === "destroyed") return;
    const isEdited = this.surroundings.grid.version !== this.seenEdits;
    if (this.isUnderWay ? driver.wasMoved : driver.mayHaveMoved) this.relocate();
    if (!isEdited) return;
    this.noteEdits();
    if (this.state === "idle") return;
    const edits = this.kind.editedSince(seenChanges);
    const isNear = this.isMidMove && (step.link !== undefined || edits.mayTouchLine(step.fromId, step.id));
    if (!isNear || !step.isBarred()) {
      if (isNear && this.state === "stepping") step.reprice();
      return this.order?.review(edits);
    }
    if (!step.isReversible) return this.relocate();
    step.reverse();
    this.state = this.state === "stepping" ? "turning-back" : "stepping";
    this.mover.corridor.clear();
    this.order?.plan();
    this.faceMove();
    // A "turn" handler may have done either again.
    this.catchUp();
  }

  /** Starts afresh from where the sprite stands. */
  private relocate(): void {
    const { step, kind } = this;
    const point = this.driver.read();
    const cell = kind.cellUnder(point);
    const id = kind.lattice.idOf(cell.col, cell.row);
    const isElsewhere = this.isMidMove || (this.isUnderWay && step.isFree) || id !== step.id;
    step.endAt(point, cell);
    if (isElsewhere) this.standHere();
  }

  /** Its step has ended somewhere else than was planned. */
  private standHere(): void {
    if (this.isMidMove) this.state = "waiting";
    this.mover.place(this.step.id);
    this.order?.plan();
  }
}
