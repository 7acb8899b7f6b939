import type { Cell } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import type { FlowField } from "../queries/flow-field.js";
import type { Pathfinder } from "../queries/pathfinder.js";
import { Footing } from "./footing.js";
import type { Crowd } from "./crowd.js";
import { spotsNear, stepsToFirst } from "./nearby.js";
import { Plan } from "./plan.js";
import { Standoff } from "./standoff.js";

/** A cell to step to, now reserved; or "wait" and ask again; or the end of the move. */
export type Turn = Cell | "wait" | "arrived" | "stuck";

/** The most cells that one turn looks at around its members. */
const ALLOWANCE = 1500;

/** Seconds without a turn after which a member counts as paused, or too slow to wait for. */
const SILENCE = 3;

/** One solid unit in a crowd. */
export class Member {
  readonly crowd: Crowd;
  readonly finder: Pathfinder;
  readonly givesWay: boolean;
  readonly footing: Footing;
  plan: Plan;
  hasOrder = false;
  /** Its own rank. The lowest goes first, so the oldest order does. */
  ticket = Infinity;
  /** A rank that it has from the one it makes room for. */
  lentRank = Infinity;
  /** Those it gave way to. It keeps off their lanes until they have passed. */
  leaders: Member[] = [];
  readonly standoff = new Standoff(this);
  /** Whether it was put down on top of another. */
  private isStacked = false;
  private lastTurn = 0;

  constructor(crowd: Crowd, finder: Pathfinder, givesWay: boolean) {
    this.crowd = crowd;
    this.finder = finder;
    this.givesWay = givesWay;
    this.footing = new Footing(this);
    this.plan = new Plan(finder);
  }

  /** Where it stands, or is stepping to. Routes start here. */
  get cell(): Cell {
    return this.footing.cell;
  }

  get cellsAhead(): Cell[] {
    const { plan, crowd } = this;
    return (plan.isOnErrand ? plan.errand : plan.way).map((id) => crowd.grid.lattice.cellOf(id));
  }

  /** While true it needs no turns. It ends with an order, or when another asks it aside. */
  get isResting(): boolean {
    return !this.hasOrder && !this.isStacked && !this.footing.isStepping && this.plan.next === undefined;
  }

  get standsGround(): boolean {
    return !this.givesWay && this.isResting;
  }

  get isSilent(): boolean {
    return !this.isResting && this.crowd.now - this.lastTurn > SILENCE;
  }

  get rank(): number {
    return Math.min(this.ticket, this.lentRank);
  }

  /** An order that replaces another keeps its rank. Detours keep out of `avoid`. */
  follow(way: { readonly cells: readonly Cell[] } | FlowField, avoid: readonly Cell[] = []): void {
    const { crowd, footing } = this;
    const idsOf = (cells: readonly Cell[]): number[] => cells.map((cell) => crowd.grid.idOf("cell", cell));
    const plan = new Plan(this.finder);
    plan.errand = this.plan.errand;
    plan.avoid = new Set(idsOf(avoid));
    if ("cells" in way) {
      const ids = idsOf(way.cells);
      plan.way = ids.slice(ids.indexOf(footing.id) + 1);
    } else plan.field = way;

    this.plan = plan;
    if (!this.hasOrder) this.ticket = crowd.takeTicket();
    this.hasOrder = true;
    this.lastTurn = crowd.now;
    this.standoff.startAfresh();
  }

  /** Drops its order. A step that it was granted must still be finished. */
  halt(): void {
    this.plan = new Plan(this.finder);
    this.hasOrder = false;
    this.ticket = this.lentRank = Infinity;
    this.leaders = [];
    this.standoff.end();
  }

  /** Puts it on a cell, whoever is there, and halts it. */
  place(cell: Cell): void {
    this.footing.standOn(cell);
    this.halt();
    this.isStacked = this.overlapsAnother();
  }

  leave(): void {
    this.halt();
    this.crowd.held.set(this, []);
    this.crowd.members.delete(this);
  }

  /** To be asked while it stands on a cell's centre. `now` is in seconds, on one clock for the whole crowd. */
  nextStep(now: number): Turn {
    const { crowd, footing, plan, standoff } = this;
    if (this.isResting) return "arrived";
    crowd.now = now;
    crowd.allowance = ALLOWANCE;
    standoff.noteTurn(now - this.lastTurn);
    this.lastTurn = now;
    this.isStacked &&= this.overlapsAnother();
    if (footing.id === NOWHERE) return this.end("stuck");

    plan.refresh(footing.id);
    if (plan.next === undefined) {
      if (plan.field && plan.field.costAt(footing.cell) > 0) return this.end("stuck");
      return this.isStacked && !this.hasOrder ? this.stepOffStack() : this.end("arrived");
    }
    if (standoff.isHeldUp()) {
      if (!standoff.seekWay()) return this.end("stuck");
      if (plan.next === undefined || standoff.isHeldUp()) return "wait";
    }

    const next = plan.next;
    if (!plan.isOnErrand) this.leaders = [];
    standoff.noteStep(plan.advance(footing.id) && this.hasOrder);
    if (!plan.isOnErrand) this.lentRank = Infinity;
    return footing.startStep(next);
  }

  finishStep(): void {
    this.footing.standOn(this.footing.cell);
    if (this.isResting) this.halt();
  }

  /** The cells that it covers now and will soon. */
  lane(): number[] {
    const { footing, plan } = this;
    return [footing.id, ...(plan.isOnErrand ? plan.errand : plan.near)].flatMap((id) => footing.cover(id));
  }

  isOnLaneOf(other: Member, id: number): boolean {
    const isOnLane = (cell: number): boolean =>
      other.footing.offsets.some((offset) => cell - offset === other.footing.id || other.plan.passes(cell - offset));
    return this.footing.offsets.some((offset) => isOnLane(id + offset));
  }

  /** Whether one that is at rest keeps it from standing on `id`. */
  isTaken(id: number): boolean {
    return this.footing.othersOn(id).some((other) => other.isResting);
  }

  giveWay(steps: number[], rank: number, leaders: Member[]): void {
    if (this.isResting) {
      this.ticket = this.crowd.takeTicket();
      this.lastTurn = this.crowd.now;
    }
    this.plan.errand = steps;
    this.lentRank = rank;
    this.leaders = leaders;
    this.standoff.end();
    this.standoff.takeHeartFrom(leaders);
  }

  dropErrand(): void {
    this.plan.errand = [];
    this.lentRank = Infinity;
    if (this.isResting) this.halt();
  }

  private overlapsAnother(): boolean {
    return this.footing.id !== NOWHERE && !this.footing.isFreeAt(this.footing.id);
  }

  /** The one step that is granted whoever is in the way: a member in the middle of a heap has no other. */
  private stepOffStack(): Turn {
    const { footing } = this;
    // Chance sends those of one heap different ways.
    const tollOf = (id: number): number => (footing.isFreeAt(id) ? 0 : 2 * this.crowd.chance());
    const steps = stepsToFirst(spotsNear(this, tollOf), (id) => footing.isFreeAt(id));
    if (steps) return footing.startStep(steps[0]);
    this.isStacked = false;
    return this.end("stuck");
  }

  private end(outcome: Turn): Turn {
    this.halt();
    return outcome;
  }
}
