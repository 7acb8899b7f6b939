import { askAside, swapAtFork } from "./giving-way.js";
import { drawNearer, goRound } from "./going-round.js";
import type { Member } from "./member.js";

// All in seconds.
/** Between one look for a way and the next. */
const RETRY = 0.25;
/** Before it takes an idle one for a wall: that one may be about to get an order. */
const GRACE = 0.5;
/** How long it lets one who is ahead of it, or its equal, sort itself out. */
const COURTESY = 1;
/** With no headway by it or those it waits for: until it may lose its rank, tries a far way round, and gives up. */
const STALE = 3;
const DESPERATE = 5;
const PATIENCE = 15;

/** A detour may take as long as the member has waited so far, up to this many steps. */
const LONGEST_SLACK = 16;

/** How near to a taken goal, in steps, a member settles for a place beside it. */
const NEAR_GOAL = 16;

/** What a member does when it cannot take its next step: wait, go round, ask the other aside, or give up. */
export class Standoff {
  private readonly member: Member;
  private blockers: Member[] = [];
  private isIllegal = false;
  private since: number | undefined;
  /** The time it has waited before its last few steps, as one does behind a slower member. */
  private timeLost = 0;
  private stepTime = RETRY;
  private nextLook = 0;
  private headwayAt = -Infinity;
  private sawMovementAt = -Infinity;
  private rankedAt = -Infinity;
  private reroutedAt = -Infinity;
  private isRerouting = false;

  constructor(member: Member) {
    this.member = member;
  }

  end(): void {
    const { crowd } = this.member;
    this.since = undefined;
    this.nextLook = 0;
    this.isRerouting = false;
    this.blockers = [];
    crowd.awaited.set(this.member, []);
    crowd.rerouter.cancel(this.member);
  }

  /** For a new order. Its patience runs from its first turn. */
  startAfresh(): void {
    this.end();
    this.headwayAt = Infinity;
    this.reroutedAt = -Infinity;
  }

  noteStep(isHeadway: boolean): void {
    if (isHeadway) this.headwayAt = this.member.crowd.now;
    this.timeLost = this.since === undefined ? 0 : this.timeLost + this.waited;
    this.end();
  }

  /** `gap` is the time since its last turn. A slow step or a pause costs little patience. */
  noteTurn(gap: number): void {
    if (this.since === undefined && gap > 0) this.stepTime = gap;
    this.headwayAt = Math.min(this.headwayAt + Math.max(gap - RETRY, 0), this.member.crowd.now);
  }

  /** A queue that moves at its head is worth waiting in. */
  takeHeartFrom(others: Member[]): void {
    for (const { standoff } of others) {
      if (standoff.headwayAt < Infinity) this.headwayAt = Math.max(this.headwayAt, standoff.headwayAt);
    }
  }

  /** Whether anything keeps the member from its next step. */
  isHeldUp(): boolean {
    const { member } = this;
    const { footing, plan, crowd, finder, rank } = member;
    const next = plan.next!;
    const leaders = plan.isOnErrand ? [] : member.leaders.filter((leader) => this.wouldHinder(leader));
    const cells = leaders.length > 0 ? [] : footing.cover(next);
    this.isIllegal = finder.graph.stepCost(footing.id, next) === Infinity;
    this.blockers = this.isIllegal || leaders.length > 0 ? [] : footing.blockersOf(next);

    const ahead = [...leaders, ...this.blockers];
    for (const id of cells) {
      for (const other of crowd.awaited.holdersOf(id)) if (other.rank < rank && !other.isSilent) ahead.push(other);
    }
    if (ahead.length === 0 && !this.isIllegal) return false;

    this.since ??= crowd.now;
    crowd.awaited.set(member, cells);
    this.takeHeartFrom(ahead);
    return true;
  }

  /** Tries to end the standoff that `isHeldUp` found. Returns false to give up. */
  seekWay(): boolean {
    const { member, blockers, waited } = this;
    const { plan, crowd } = member;
    const isWalled = this.isIllegal || blockers.some((other) => other.standsGround);
    if (!this.isIllegal && !blockers.some((other) => other.isResting)) this.sawMovementAt = crowd.now;
    if (this.isRerouting) return this.reroute() || !isWalled;
    // One that is on its way home makes no headway of its own, or two could turn each other out for ever.
    if (this.stalled > PATIENCE * (member.hasOrder ? 1 : 2)) return false;

    const isPassing = !isWalled && blockers.every((other) => other.footing.isStepping);
    if (crowd.now < this.nextLook || (isPassing && waited < RETRY)) return true;
    this.nextLook = crowd.now + RETRY;

    if (plan.isOnErrand) {
      if (isWalled || waited > 2 * COURTESY || !this.askAll()) member.dropErrand();
      return true;
    }
    const isTooSoon = Math.min(waited, crowd.now - this.sawMovementAt) < GRACE;
    if (this.isAtTakenGoal(isWalled)) return drawNearer(member) || isTooSoon;
    if (isWalled) return goRound(member, Infinity) || isTooSoon || this.reroute();
    if (blockers.length > 0) this.negotiate();
    return true;
  }

  private get waited(): number {
    return this.member.crowd.now - this.since!;
  }

  private get stalled(): number {
    return this.member.crowd.now - this.headwayAt;
  }

  private isAtTakenGoal(isWalled: boolean): boolean {
    const { way } = this.member.plan;
    const isTaken = (id: number): boolean => this.member.isTaken(id);
    return isTaken(way.at(-1)!) && ((isWalled && way.length <= NEAR_GOAL) || way.every(isTaken));
  }

  /** Gets past those who can move: the longer it has waited, the more it will try. */
  private negotiate(): void {
    const { member, stalled } = this;
    const { crowd } = member;
    // An order's route took no account of idle ones that give way, so it is they who move.
    const hasRightOfWay = member.hasOrder && this.blockers.every((other) => other.isResting);
    const slack = Math.min(1 + (this.timeLost + this.waited) / this.stepTime, LONGEST_SLACK);
    if (!hasRightOfWay && goRound(member, slack)) return;
    if (stalled > DESPERATE && crowd.now - this.reroutedAt > PATIENCE) return void this.reroute();
    if (Math.min(stalled, crowd.now - this.rankedAt) > STALE && crowd.chance() < RETRY) this.loseRank();
    if (!this.askAll() && !goRound(member, Infinity)) this.loseRank();
  }

  /** Whether the next step is onto the lane of one that it gave way to. */
  private wouldHinder(leader: Member): boolean {
    const { member } = this;
    if (leader.rank > member.rank || leader.isSilent) return false;
    return member.isOnLaneOf(leader, member.plan.next!) && !member.isOnLaneOf(leader, member.footing.id);
  }

  /** Asks the blockers that it outranks to move. Returns false if one of them has nowhere to go. */
  private askAll(): boolean {
    const { member } = this;
    const { footing, plan, rank } = member;
    const here = new Set(footing.cover());
    const isOverdue = this.waited > COURTESY;
    return this.blockers.every((other) => {
      if (other.footing.isStepping || other.isSilent || other.rank < rank) return true;
      if (other.rank === rank && !isOverdue) return true;
      const theirNext = other.plan.next;
      const isQueuing =
        other.leaders.length === 0 && theirNext !== undefined && !other.footing.touches(theirNext, here);
      if (isQueuing && !isOverdue && !plan.isOnErrand) {
        other.lentRank = rank;
        return true;
      }
      if (askAside(member, other)) return true;
      return !plan.isOnErrand && (swapAtFork(member, other, rank) || swapAtFork(other, member, rank));
    });
  }

  private loseRank(): void {
    const { member } = this;
    member.ticket = member.crowd.takeTicket();
    member.lentRank = Infinity;
    this.rankedAt = member.crowd.now;
  }

  /** Returns false once it is known that there is no other way. */
  private reroute(): boolean {
    const { member } = this;
    const isFound = member.crowd.rerouter.advance(member, this.blockers);
    this.isRerouting = isFound === undefined;
    this.reroutedAt = member.crowd.now;
    return isFound !== false;
  }
}
