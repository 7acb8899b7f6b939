import type { Cell } from "../../grid/cell.js";
import { NOWHERE } from "../../grid/lattice.js";
import type { PathOptions } from "../../queries/options.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import type { Corridor } from "../movers/corridor.js";
import type { Mover, Placing, Turn } from "../movers/mover.js";
import { conflictOf } from "./conflict.js";
import { cellsOfIdle, CrowdAgent, type CrowdOwner, LOOKAHEAD } from "./crowd-agent.js";
import type { Crowd } from "./crowd.js";
import { spotsNear, stepsToFirst } from "./local-search.js";

/** The most cells that local searches may expand in one call of `next`. */
const ALLOWANCE = 1500;

/** Walks its corridor one reserved step at a time, and so keeps clear of the other solid agents. */
export class SolidMover implements Mover {
  readonly corridor: Corridor;
  readonly isSolid = true;
  private readonly agent: CrowdAgent;
  /** The graph's version when its field was last read, or -1 if the field was stale then. */
  private fieldVersion = -1;

  constructor(crowd: Crowd<CrowdAgent>, kind: UnitKind, owner: CrowdOwner, givesWay: boolean) {
    this.agent = new CrowdAgent(crowd, kind, owner, givesWay);
    this.corridor = this.agent.corridor;
    crowd.members.add(this.agent);
  }

  get mustMove(): boolean {
    return !this.agent.isResting;
  }

  ahead(): number[] {
    return this.agent.isSteppingAside ? this.agent.sidesteps : this.corridor.ahead();
  }

  /** It goes round the idle agents that stand their ground, and ends on none of those that give way. */
  withObstacles(options: PathOptions): PathOptions {
    const { agent } = this;
    const plusIdle = (cells: readonly Cell[] = [], test: (other: CrowdAgent) => boolean): Cell[] => [
      ...cells,
      ...cellsOfIdle(agent.crowd, (other) => other !== agent && test(other)),
    ];
    return {
      ...options,
      avoid: plusIdle(options.avoid, ({ givesWay }) => !givesWay),
      // One that has stepped aside will not stay where it is.
      passThrough: plusIdle(options.passThrough, ({ givesWay, isResting }) => givesWay && isResting),
    };
  }

  isTaken(id: number): boolean {
    return this.agent.reservation.othersOn(id).some(({ owner }) => owner.isIdle);
  }

  isFree(id: number): boolean {
    return this.agent.reservation.isFreeAt(id);
  }

  claim(id: number): boolean {
    const { agent } = this;
    if (agent.reservation.blockersOf(id).length > 0) return false;
    agent.halt();
    agent.lastTurnAt = agent.crowd.clock.now;
    agent.reservation.startStep(id);
    return true;
  }

  /** An order that replaces another keeps its priority. */
  setOut(avoid: readonly Cell[] = []): void {
    const { agent } = this;
    agent.avoid = new Set(avoid.map(({ col, row }) => agent.kind.lattice.idOf(col, row)));
    agent.walked = undefined;
    if (!agent.hasOrder) agent.ownPriority = agent.crowd.lowestPriority();
    agent.hasOrder = true;
    agent.lastTurnAt = agent.crowd.clock.now;
    agent.endWait();
    agent.wait.restart();
    this.fieldVersion = -1;
  }

  next(): Turn {
    const { agent } = this;
    const { crowd, reservation, wait } = agent;
    const { now } = crowd.clock;
    if (agent.isResting) return "arrived";
    crowd.allowance = ALLOWANCE;
    wait.noteTurn(now, now - agent.lastTurnAt);
    agent.lastTurnAt = now;
    agent.isStacked &&= this.overlapsAnother();
    if (reservation.id === NOWHERE) return this.end("stuck");

    if (!agent.isSteppingAside) this.refreshCorridor();
    if (agent.next === undefined) return agent.isStacked && !agent.hasOrder ? this.stepOffStack() : this.end("arrived");
    const conflict = conflictOf(agent);
    if (conflict) {
      if (!conflict.resolve()) return this.end("stuck");
      if (agent.next === undefined || conflictOf(agent)) return "wait";
    }
    return this.takeStep(agent.next);
  }

  finishMove(): void {
    const { agent } = this;
    agent.reservation.standOn(agent.reservation.id);
    agent.isWedged = false;
    if (agent.isResting) agent.halt();
  }

  halt(): void {
    this.agent.halt();
  }

  /** Agents that are put on one cell walk apart. */
  place(id: number, how: Placing = "put"): void {
    const { agent } = this;
    agent.reservation.standOn(id, how === "halted");
    agent.halt();
    agent.isStacked = how !== "walked" && this.overlapsAnother();
    agent.isWedged = false;
  }

  leave(): void {
    this.place(NOWHERE);
    this.agent.crowd.members.delete(this.agent);
  }

  private refreshCorridor(): void {
    const { agent, corridor } = this;
    const { id } = agent.reservation;
    if (agent.walked) corridor.cutCorner(id);
    if (!corridor.field) return;
    const { version } = agent.kind.graph.changes;
    if (version !== this.fieldVersion) {
      this.fieldVersion = corridor.field.isCurrentAt(id) ? version : -1;
      corridor.skip(Infinity);
      agent.walked = undefined;
    }
    corridor.readField(id, LOOKAHEAD);
  }

  private takeStep(next: number): number {
    const { agent, corridor } = this;
    const { reservation } = agent;
    const isSidestep = agent.sidesteps.shift() !== undefined;
    if (next === corridor.next) corridor.skip(1);
    else if (corridor.field) agent.divert(Infinity, []);
    else agent.divert(0, [reservation.id]);

    // Ground that it has walked before is no progress.
    const isNew = !isSidestep && !agent.walked?.has(next);
    if (isNew) agent.walked?.add(next);
    if (!isSidestep) agent.leaders = [];
    if (!agent.isSteppingAside) agent.inheritedPriority = Infinity;
    agent.wait.noteStep(agent.crowd.clock.now, isNew && agent.hasOrder);
    agent.endWait();
    return reservation.startStep(next);
  }

  private overlapsAnother(): boolean {
    const { reservation } = this.agent;
    return reservation.id !== NOWHERE && !reservation.isFreeAt(reservation.id);
  }

  /** The one step that is granted whoever is in the way, since an agent in the middle of a heap has no other. */
  private stepOffStack(): Turn {
    const { agent } = this;
    const { reservation, crowd } = agent;
    // Random tolls send those of one heap different ways.
    const tollOf = (id: number): number => (reservation.isFreeAt(id) ? 0 : 2 * crowd.random());
    const steps = stepsToFirst(spotsNear(agent, tollOf), (id) => reservation.isFreeAt(id));
    if (steps) return reservation.startStep(steps[0]);
    // It has no way off, so those beneath it try.
    agent.isStacked = false;
    agent.isWedged = true;
    for (const other of reservation.othersOn(reservation.id)) other.isStacked ||= !other.isWedged;
    return this.end("stuck");
  }

  private end(turn: Turn): Turn {
    this.agent.halt();
    return turn;
  }
}
