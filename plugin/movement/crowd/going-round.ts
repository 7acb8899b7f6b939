import { type CrowdAgent, LOOKAHEAD } from "./crowd-agent.js";
import { spotsNear } from "./local-search.js";

/** The cells of a search across the map that one turn pays for. */
const SLICE = 2000;

/** How far, in steps, an agent looks for a place nearer to a goal that is taken. */
const SETTLING_RANGE = 8;

/** Looks for free cells that lead back onto the corridor, at most `slack` steps longer. Returns whether there are any. */
export function goRound(agent: CrowdAgent, slack: number): boolean {
  const { reservation, corridor } = agent;
  const { field } = corridor;
  const near = corridor.ahead(LOOKAHEAD);
  const isFree = (id: number): boolean => reservation.isFreeAt(id);
  const firstFree = near.findIndex((id, index) => index > 0 && isFree(id));
  const reach = 1.5 * (Math.max(firstFree, 1) + 1) + slack;

  for (const spot of spotsNear(agent, (id) => (isFree(id) ? 0 : Infinity))) {
    if (spot.effort > reach) break;
    const passed = near.indexOf(spot.id) + 1;
    const isFurtherDownField =
      field && field.knownCost(spot.id) < Infinity && field.knownCost(spot.id) <= field.knownCost(near[1] ?? near[0]);
    if (passed < Math.min(2, near.length) && !isFurtherDownField) continue;
    const steps = spot.steps();
    if (reservation.blockersOf(steps[0]).length > 0) continue;
    agent.divert(field ? Infinity : passed, steps);
    return true;
  }
  return false;
}

/** For a goal that is taken: heads for the cell nearest to it, or for a field's other goal. False if it is there. */
export function drawNearer(agent: CrowdAgent): boolean {
  const { reservation, corridor } = agent;
  const { lattice } = agent.kind;
  const goal = corridor.end!;
  const distanceOf = (id: number): number =>
    corridor.field?.isGoal(id) ? 0 : lattice.distance(lattice.cellOf(id), lattice.cellOf(goal));
  let least = distanceOf(reservation.id);
  let steps: number[] = [];
  for (const spot of spotsNear(agent, (id) => (agent.isTaken(id) ? Infinity : 0))) {
    if (spot.effort > SETTLING_RANGE) break;
    if (distanceOf(spot.id) < least) [least, steps] = [distanceOf(spot.id), spot.steps()];
  }
  // The goal stays at the end, though no step leads there, so that the agent tries again from its new place.
  agent.divert(Infinity, least > 0 ? [...steps, goal] : steps);
  return steps.length > 0;
}

/** Searches the whole map for another way, a slice a turn. Returns whether there is one; undefined until that is known. */
export function reroute(agent: CrowdAgent, blockers: readonly CrowdAgent[]): boolean | undefined {
  const { reservation, corridor, crowd } = agent;
  const { lattice, finder } = agent.kind;
  if (crowd.rerouting?.member.isSilent) crowd.cancelRerouting(crowd.rerouting.member);
  if (!crowd.rerouting) {
    const goal = corridor.end!;
    // Whoever is on the goal is dealt with on getting there.
    const spared = corridor.field ? [] : reservation.othersOn(goal).filter((other) => !blockers.includes(other));
    const obstacles = [...crowd.members].filter(
      (other) => (other.standsGround || blockers.includes(other)) && !spared.includes(other),
    );
    const walls = [...agent.avoid, ...obstacles.flatMap((other) => other.reservation.cover())];
    const goals = corridor.field?.goalCells ?? lattice.cellOf(goal);
    const avoid = walls.map((id) => lattice.cellOf(id));
    crowd.rerouting = { member: agent, search: finder.search(lattice.cellOf(reservation.id), goals, { avoid }) };
  }
  const { member, search } = crowd.rerouting;
  if (member !== agent || !search.step(SLICE)) return undefined;

  const { status, cells } = search.route!;
  crowd.cancelRerouting(agent);
  const steps = cells.slice(1).map(({ col, row }) => lattice.idOf(col, row));
  if (status === "found") agent.divert(Infinity, steps);
  return status === "found";
}
