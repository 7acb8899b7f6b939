import type { Member } from "./member.js";
import { type Spot, spotsNear, stepsTo, stepsToFirst } from "./nearby.js";

/** What it is worth, in steps, not to have to shift another member. */
const SHIFT_TOLL = 2;

/**
 * Sends `blocker` to the nearest cell off the asker's lane. It goes with the asker's rank, and so asks others in turn:
 * the priority inheritance of PIBT (Okumura and others, 2019), without a common beat. Returns whether there is room.
 */
export function askAside(asker: Member, blocker: Member): boolean {
  const { plan, footing } = asker;
  const leaders = [asker, ...(plan.isOnErrand ? asker.leaders : [])].filter((leader) => leader !== blocker);
  const lanes = new Set(leaders.flatMap((leader) => leader.lane()));
  const walls = new Set(leaders.flatMap((leader) => leader.footing.cover()));
  // One that is pushed past the asker's goal could be shut in there.
  if (!plan.isOnErrand) for (const id of footing.cover(plan.way.at(-1))) walls.add(id);
  for (const id of blocker.footing.cover()) walls.delete(id);

  const steps = stepsToRoom(blocker, asker.rank, walls, lanes);
  if (steps) blocker.giveWay(steps, asker.rank, leaders);
  return steps !== undefined;
}

/**
 * For two that cannot pass where they stand: both walk to the nearest fork behind `first` and take a branch each. Then
 * `first` goes back in ahead of `second`. Returns whether there is such a fork.
 */
export function swapAtFork(first: Member, second: Member, rank: number): boolean {
  const laneOfFirst = new Set(first.lane());
  for (const spot of spotsThroughCrowd(second, rank, new Set(), first)) {
    if (!spot.parent || !isRoom(second, spot.id, laneOfFirst)) continue;
    const stepsOfSecond = stepsTo(spot);
    const walls = new Set([...second.footing.cover(), ...second.footing.cover(spot.id)]);
    const lane = new Set(stepsOfSecond.flatMap((id) => second.footing.cover(id)));
    if (!first.footing.touches(first.footing.id, lane)) continue;
    const stepsOfFirst = stepsToRoom(first, rank, walls, lane);
    if (!stepsOfFirst) continue;

    first.giveWay(stepsOfFirst, rank, [second]);
    second.giveWay(stepsOfSecond, rank, [first]);
    [first.ticket, second.ticket] = [rank, Math.max(first.ticket, second.ticket, rank + 0.5)];
    return true;
  }
  return false;
}

/** Heads for a free cell off the lanes, but only until it is off them: whoever stands there goes the rest. */
function stepsToRoom(member: Member, rank: number, walls: Set<number>, lanes: Set<number>): number[] | undefined {
  const steps = stepsToFirst(spotsThroughCrowd(member, rank, walls), (id) => isRoom(member, id, lanes));
  return steps?.slice(0, steps.findIndex((id) => !member.footing.touches(id, lanes)) + 1);
}

function isRoom({ footing }: Member, id: number, lanes: Set<number>): boolean {
  return !footing.touches(id, lanes) && footing.isFreeAt(id);
}

/** Cells that a member could reach, and come back from, by shifting those who do not outrank `rank`. */
function spotsThroughCrowd(member: Member, rank: number, walls: Set<number>, partner?: Member): Iterable<Spot> {
  const tollOf = (id: number): number => {
    if (member.footing.touches(id, walls)) return Infinity;
    if (member.footing.isFreeAt(id)) return 0;
    const others = member.footing.othersOn(id).filter((other) => other !== partner);
    if (others.some((other) => other.standsGround || other.isSilent || other.rank < rank)) return Infinity;
    // A little chance keeps a knot from being tried the same way for ever.
    return others.length * SHIFT_TOLL * (0.5 + member.crowd.chance());
  };
  return spotsNear(member, tollOf, true);
}
