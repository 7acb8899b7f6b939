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

/** How near to a taken goal, in steps, a member settles for a place beside it. */
const NEAR_GOAL = 16;

/** What a member does when it cannot take its next step: wait, go round, ask the other aside, or give up. */
export class Standoff {
  private readonly member: Member;
  private blockers: Member[] = [];
  private isIllegal = false;
  private since = NaN;
  private nextLook = 0;
  private headwayAt = -Infinity;
  private rankedAt = -Infinity;
  private reroutedAt = -Infinity;
  private isRerouting = false;

  constructor(member: Member) {
    this.member = member;
  }

  end(): void {
    const { crowd } = this.member;
    this.since = NaN;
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

  noteHeadway(): void {
    this.headwayAt = this.member.crowd.now;
  }

  /** A slow step or a pause between two turns costs little patience. */
  allowFor(gap: number): void {
    this.headwayAt = Math.min(this.headwayAt + Math.max(gap - RETRY, 0), this.member.crowd.now);
  }

  /** A queue that moves at its head is worth waiting in. */
  takeHeartFrom(others: Member[]): void {
    for (const { standoff } of others)
      if (standoff.headwayAt > this.headwayAt && standoff.headwayAt < Infinity) this.headwayAt = standoff.headwayAt;
  }

  /** Whether anything keeps the member from its next step. */
  isHeldUp(): boolean {
    const { member } = this;
    const { footing, plan, crowd, rank } = member;
    const next = plan.next!;
    const cells = footing.cover(next);
    this.isIllegal = member.finder.graph.stepCost(footing.id, next) === Infinity;
    this.blockers = this.isIllegal ? [] : footing.blockersOf(next);

    const leaders = plan.isOnErrand ? [] : member.leaders.filter((leader) => this.wouldHinder(leader));
    const earlier = cells.flatMap((id) => crowd.awaited.holdersOf(id)).filter((o) => o.rank < rank && !o.isSilent);
    const awaited = [...this.blockers, ...leaders, ...earlier];
    if (awaited.length === 0 && !this.isIllegal) return false;

    if (Number.isNaN(this.since)) this.since = crowd.now;
    crowd.awaited.set(member, leaders.length > 0 ? [] : cells);
    this.takeHeartFrom(awaited);
    if (leaders.length > 0) this.blockers = [];
    return true;
  }

  /** Tries to end the standoff that `isHeldUp` found. Returns false to give up. */
  seekWay(): boolean {
    const { member, blockers } = this;
    const { plan, crowd } = member;
    const { now } = crowd;
    const waited = now - this.since;
    const stalled = now - this.headwayAt;
    const isWalled = this.isIllegal || blockers.some((other) => other.standsGround);
    if (this.isRerouting) return this.reroute() || !isWalled;
    if (stalled > PATIENCE * (member.hasOrder ? 1 : 2) && !isWalled) return false;
    if (now < this.nextLook || (!isWalled && blockers.length === 0 && !(plan.isOnErrand && waited > 2 * COURTESY)))
      return true;
    if (!isWalled && waited < RETRY && blockers.every((other) => other.footing.isStepping)) return true;
    this.nextLook = now + RETRY;

    if (plan.isOnErrand) {
      if (isWalled || !this.askAll(waited) || waited > 2 * COURTESY) member.dropErrand();
      return true;
    }
    const isTaken = (id: number): boolean => member.isTaken(id);
    if (isTaken(plan.way.at(-1)!) && ((isWalled && plan.way.length <= NEAR_GOAL) || plan.way.every(isTaken))) {
      return drawNearer(member) || waited < GRACE;
    }
    if (isWalled) return goRound(member, Infinity) || waited < GRACE || this.reroute();

    // An order's route took no account of those who give way, so it is they who move.
    const hasRightOfWay = member.hasOrder && blockers.every((other) => other.isResting);
    if (!hasRightOfWay && goRound(member, 1 + Math.min(waited, 4))) return true;
    if (stalled > DESPERATE && now - this.reroutedAt > PATIENCE) return this.reroute() || true;
    if (Math.min(stalled, now - this.rankedAt) > STALE && crowd.chance() < RETRY) this.loseRank();
    if (!this.askAll(waited) && !goRound(member, Infinity)) this.loseRank();
    return true;
  }

  /** Whether the next step is onto the lane of one that it gave way to. */
  private wouldHinder(leader: Member): boolean {
    const { member } = this;
    if (leader.rank > member.rank || leader.isSilent) return false;
    return member.isOnLaneOf(leader, member.plan.next!) && !member.isOnLaneOf(leader, member.footing.id);
  }

  /** Asks the blockers that it outranks to move. Returns false if one of them has nowhere to go. */
  private askAll(waited: number): boolean {
    const { member } = this;
    const { footing, plan, rank } = member;
    const here = new Set(footing.cover());
    return this.blockers.every((other) => {
      const isOverdue = waited > COURTESY;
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
