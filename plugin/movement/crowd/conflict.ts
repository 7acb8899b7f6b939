import type { CrowdAgent } from "./crowd-agent.js";
import { askAside, swapAtFork } from "./giving-way.js";
import { drawNearer, goRound, reroute } from "./going-round.js";
import { RETRY } from "./wait.js";

// All in seconds.
/** How long to wait before giving up on an idle blocker, which may be about to get an order. */
const GRACE = 0.5;
/** How long it leaves one who is ahead of it in a queue, or of equal priority, to move by itself. */
const ASK_AFTER = 1;
/** With no progress by it or those it waits for: until it may lose its priority, tries a far way round, and gives up. */
const DEMOTE_AFTER = 3;
const REROUTE_AFTER = 5;
const GIVE_UP_AFTER = 15;

/** A detour may take as long as the agent has waited so far, up to this many steps. */
const LONGEST_SLACK = 16;

/** How near to a taken goal, in steps, an agent settles for a place beside it. */
const NEAR_GOAL = 16;

/** What keeps an agent from its next step, if anything does. */
export function conflictOf(agent: CrowdAgent): Conflict | undefined {
  const { reservation, crowd, priority, wait } = agent;
  const next = agent.next!;
  const leaders = agent.isSteppingAside ? [] : agent.leaders.filter((leader) => wouldHinder(agent, leader));
  const cells = leaders.length > 0 ? [] : reservation.cover(next);
  const isIllegal = agent.kind.graph.stepCost(reservation.id, next) === Infinity;
  const blockers = isIllegal || leaders.length > 0 ? [] : reservation.blockersOf(next);

  const ahead = [...leaders, ...blockers];
  for (const id of cells) {
    for (const other of crowd.awaited.holdersOf(id))
      if (other.priority < priority && !other.isSilent) ahead.push(other);
  }
  if (ahead.length === 0 && !isIllegal) return undefined;

  wait.since ??= crowd.clock.now;
  crowd.awaited.set(agent, cells);
  for (const other of ahead) wait.shareProgressOf(other.wait);
  return new Conflict(agent, blockers, isIllegal);
}

/** Whether the next step is onto the lane of one that the agent gave way to. */
function wouldHinder(agent: CrowdAgent, leader: CrowdAgent): boolean {
  if (leader.priority > agent.priority || leader.isSilent) return false;
  return agent.isOnLaneOf(leader, agent.next!) && !agent.isOnLaneOf(leader, agent.reservation.id);
}

/** One turn of an agent that cannot take its next step: it waits, goes round, asks the others aside, or gives up. */
export class Conflict {
  private readonly agent: CrowdAgent;
  /** Those that hold the room it needs. */
  private readonly blockers: readonly CrowdAgent[];
  /** The map itself forbids the step. */
  private readonly isIllegal: boolean;
  private readonly now: number;
  /** Seconds that it has stood here, and seconds without progress. */
  private readonly waited: number;
  private readonly stalled: number;

  constructor(agent: CrowdAgent, blockers: readonly CrowdAgent[], isIllegal: boolean) {
    this.agent = agent;
    this.blockers = blockers;
    this.isIllegal = isIllegal;
    this.now = agent.crowd.clock.now;
    this.waited = this.now - agent.wait.since!;
    this.stalled = this.now - agent.wait.progressAt;
  }

  /** Returns false to give up. */
  resolve(): boolean {
    const { agent, blockers, now, waited } = this;
    const { wait } = agent;
    const isWalled = this.isIllegal || blockers.some((other) => other.standsGround);
    if (!this.isIllegal && !blockers.some((other) => other.isResting)) wait.sawMovementAt = now;
    if (wait.isRerouting) return this.reroute() || !isWalled;
    // An idle agent's steps home are no progress, or two could displace each other for ever. So it gets twice the time.
    if (this.stalled > GIVE_UP_AFTER * (agent.hasOrder ? 1 : 2)) return false;

    const isPassing = !isWalled && blockers.every((other) => other.reservation.isStepping);
    if (now < wait.nextLookAt || (isPassing && waited < RETRY)) return true;
    wait.nextLookAt = now + RETRY;

    if (agent.isSteppingAside) {
      if (isWalled || waited > 2 * ASK_AFTER || !this.askAll()) agent.dropSidesteps();
      return true;
    }
    const isTooSoon = Math.min(waited, now - wait.sawMovementAt) < GRACE;
    if (this.isAtTakenGoal(isWalled)) return drawNearer(agent) || isTooSoon;
    if (isWalled) return goRound(agent, Infinity) || isTooSoon || this.reroute();
    if (blockers.length > 0) this.negotiate();
    return true;
  }

  private isAtTakenGoal(isWalled: boolean): boolean {
    const { corridor } = this.agent;
    const isTaken = (id: number): boolean => this.agent.isTaken(id);
    return isTaken(corridor.end!) && ((isWalled && corridor.length <= NEAR_GOAL) || corridor.ahead().every(isTaken));
  }

  /** Gets past those who can move: the longer it has waited, the more it will try. */
  private negotiate(): void {
    const { agent, stalled, now } = this;
    const { crowd, wait } = agent;
    // An order's route took no account of idle ones that give way, so it is they who move.
    const hasRightOfWay = agent.hasOrder && this.blockers.every((other) => other.isResting);
    const slack = Math.min(1 + (wait.timeLost + this.waited) / wait.stepTime, LONGEST_SLACK);
    if (!hasRightOfWay && goRound(agent, slack)) return;
    if (stalled > REROUTE_AFTER && now - wait.reroutedAt > GIVE_UP_AFTER) return void this.reroute();
    if (Math.min(stalled, now - wait.demotedAt) > DEMOTE_AFTER && crowd.random() < RETRY) this.demote();
    if (!this.askAll() && !goRound(agent, Infinity)) this.demote();
  }

  /** Asks blockers of lower priority to step aside, and equal ones after a wait. Returns false if one of them has nowhere to go. */
  private askAll(): boolean {
    const { agent } = this;
    const { priority } = agent;
    const here = new Set(agent.reservation.cover());
    const isOverdue = this.waited > ASK_AFTER;
    return this.blockers.every((other) => {
      if (other.reservation.isStepping || other.isSilent || other.priority < priority) return true;
      if (other.priority === priority && !isOverdue) return true;
      const theirNext = other.next;
      const isQueuing =
        other.leaders.length === 0 && theirNext !== undefined && !other.reservation.touches(theirNext, here);
      if (isQueuing && !isOverdue && !agent.isSteppingAside) {
        other.inheritedPriority = priority;
        return true;
      }
      if (askAside(agent, other)) return true;
      return !agent.isSteppingAside && (swapAtFork(agent, other, priority) || swapAtFork(other, agent, priority));
    });
  }

  private demote(): void {
    const { agent } = this;
    agent.ownPriority = agent.crowd.lowestPriority();
    agent.inheritedPriority = Infinity;
    agent.wait.demotedAt = this.now;
  }

  /** Returns false once it is known that there is no other way. */
  private reroute(): boolean {
    const { wait } = this.agent;
    const isFound = reroute(this.agent, this.blockers);
    wait.isRerouting = isFound === undefined;
    wait.reroutedAt = this.now;
    return isFound !== false;
  }
}
