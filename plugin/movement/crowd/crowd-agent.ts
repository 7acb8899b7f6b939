import type { Cell } from "../../grid/cell.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import { Corridor } from "../movers/corridor.js";
import type { Crowd } from "./crowd.js";
import { Reservation } from "./reservation.js";
import { Wait } from "./wait.js";

/** How many cells ahead an agent asks others to keep clear, and looks for a place to rejoin its corridor. */
export const LOOKAHEAD = 48;

/** Seconds without a turn after which an agent counts as paused, or too slow to wait for. */
const SILENCE = 3;

/** What the crowd needs to know of the agent behind a member. */
export interface CrowdOwner {
  /** It has no order, or one that keeps it where it is. */
  readonly isIdle: boolean;
  /** It is paused, or the game is moving its sprite, so it cannot be asked aside. */
  readonly isHeld: boolean;
  /** Takes in any move that the game has made. */
  locate(): unknown;
}

/** One solid agent as the others see it: what it holds, where it is heading, and who goes first. */
export class CrowdAgent {
  readonly crowd: Crowd<CrowdAgent>;
  readonly kind: UnitKind;
  readonly owner: CrowdOwner;
  readonly reservation: Reservation<CrowdAgent>;
  /** The steps to its goal; for an idle agent that gave way, those back home. */
  readonly corridor: Corridor;
  /** Steps that come first, to make room for another. Each one taken puts the step back at the front of the corridor. */
  sidesteps: number[] = [];
  /** Cells that its order keeps it out of. */
  avoid = new Set<number>();
  /** The cells of its corridor that it has walked since it first left its route. Until then, undefined. */
  walked: Set<number> | undefined;
  hasOrder = false;
  /** Whether it was put down on top of another. */
  isStacked = false;
  /** Whether it has looked for a way off that other, and found none. */
  isWedged = false;
  /** The smaller goes first, so the oldest order does. It inherits the priority of one that it makes room for. */
  ownPriority = Infinity;
  inheritedPriority = Infinity;
  /** Those that it gave way to. It keeps off their lanes until they have passed. */
  leaders: CrowdAgent[] = [];
  readonly wait = new Wait();
  lastTurnAt = 0;
  private readonly isPolite: boolean;

  constructor(crowd: Crowd<CrowdAgent>, kind: UnitKind, owner: CrowdOwner, givesWay: boolean) {
    this.crowd = crowd;
    this.kind = kind;
    this.owner = owner;
    this.isPolite = givesWay;
    this.reservation = new Reservation(this, crowd.held, kind);
    this.corridor = new Corridor(kind);
  }

  get givesWay(): boolean {
    return this.isPolite && !this.owner.isHeld;
  }

  get next(): number | undefined {
    return this.sidesteps[0] ?? this.corridor.next;
  }

  get isSteppingAside(): boolean {
    return this.sidesteps.length > 0;
  }

  /** While true it needs no turns. It ends with an order, or when another asks it aside. */
  get isResting(): boolean {
    return !this.hasOrder && !this.isStacked && !this.reservation.isStepping && this.next === undefined;
  }

  get standsGround(): boolean {
    return !this.givesWay && this.isResting;
  }

  get isSilent(): boolean {
    return !this.isResting && this.crowd.clock.now - this.lastTurnAt > SILENCE;
  }

  get priority(): number {
    return Math.min(this.ownPriority, this.inheritedPriority);
  }

  /** The cells that it covers now and will soon. */
  lane(): number[] {
    const { reservation } = this;
    const ahead = this.isSteppingAside ? this.sidesteps : this.corridor.ahead(LOOKAHEAD);
    return [reservation.id, ...ahead].flatMap((id) => reservation.cover(id));
  }

  /** Whether, standing on `id`, it would be on another's lane. */
  isOnLaneOf(other: CrowdAgent, id: number): boolean {
    const isOnLane = (cell: number): boolean => other.reservation.offsets.some((offset) => other.passes(cell - offset));
    return this.reservation.offsets.some((offset) => isOnLane(id + offset));
  }

  /** Whether one that is at rest keeps it from standing on `id`. */
  isTaken(id: number): boolean {
    return this.reservation.othersOn(id).some((other) => other.isResting);
  }

  /** Puts steps in place of the first `count` of its corridor. */
  divert(count: number, steps: readonly number[]): void {
    this.corridor.divert(count, steps);
    this.walked ??= new Set();
  }

  /** Has it take some steps before any of its own, for the sake of `leaders`. */
  giveWay(steps: number[], priority: number, leaders: CrowdAgent[]): void {
    if (this.isResting) {
      this.ownPriority = this.crowd.lowestPriority();
      this.lastTurnAt = this.crowd.clock.now;
    }
    this.sidesteps = steps;
    this.inheritedPriority = priority;
    this.leaders = leaders;
    this.endWait();
    for (const leader of leaders) this.wait.shareProgressOf(leader.wait);
  }

  dropSidesteps(): void {
    this.sidesteps = [];
    this.inheritedPriority = Infinity;
    if (this.isResting) this.halt();
  }

  endWait(): void {
    this.wait.end();
    this.crowd.awaited.set(this, []);
    this.crowd.cancelRerouting(this);
  }

  /** Drops its order. A step that it was granted must still be finished. */
  halt(): void {
    this.corridor.clear();
    this.sidesteps = [];
    this.avoid.clear();
    this.walked = undefined;
    this.hasOrder = false;
    this.ownPriority = this.inheritedPriority = Infinity;
    this.leaders = [];
    this.endWait();
  }

  /** Whether it is on `id`, or about to step there. */
  private passes(id: number): boolean {
    if (id === this.reservation.id) return true;
    return this.isSteppingAside
      ? this.sidesteps.lastIndexOf(id, LOOKAHEAD - 1) >= 0
      : this.corridor.passes(id, LOOKAHEAD);
  }
}

/** The cells of the idle agents that pass a test. */
export function cellsOfIdle({ members }: Crowd<CrowdAgent>, test: (agent: CrowdAgent) => boolean): Cell[] {
  const cells: Cell[] = [];
  for (const agent of members) {
    if (!agent.owner.isIdle || !test(agent)) continue;
    agent.owner.locate();
    const { reservation, kind } = agent;
    for (const id of reservation.cover()) if (kind.lattice.has(id)) cells.push(kind.lattice.cellOf(id));
  }
  return cells;
}
