import { NOWHERE } from "../../grid/lattice.js";
import { TIE_FACTOR } from "../../grid/tolerance.js";
import type { GoalArea } from "./goal-area.js";
import type { GoalSearch, Work } from "./goal-search.js";

/** About how many cells can be looked over in the time that a search expands one. */
const LOOKS_PER_EXPANSION = 8;

/**
 * Searches for the reachable cell that is nearest to a goal. It looks round the goals for the start's region, and goes
 * through that whole region only where that is quicker, or where one-way steps make the regions mislead.
 */
export function* seekClosest(search: GoalSearch, area: GoalArea): Work<number> {
  for (let ends = yield* lookRoundGoals(search, area); ends.length > 0; ends = yield* lookRoundGoals(search, area)) {
    const end = ends.includes(search.start) ? search.start : yield* search.toCheapestOf(ends);
    if (end !== NOWHERE) return end;
    // Looking again helps only if the search has learnt that these cells are cut off.
    if (search.notCutOff(ends).length > 0) break;
  }

  let closest = search.start;
  let least = area.distanceFrom(closest);
  yield* search.everywhere((id) => {
    const distance = area.distanceFrom(id);
    if (distance * TIE_FACTOR < least && search.mayEndAt(id)) [closest, least] = [id, distance];
  });
  return closest;
}

/** The nearest cells that may be reachable; none if finding them would take longer than searching the region. */
function* lookRoundGoals(search: GoalSearch, area: GoalArea): Work<number[]> {
  const { start, regions } = search;
  let home = regions.around(start);
  let looksLeft = LOOKS_PER_EXPANSION * home.reduce((cells, region) => cells + regions.sizeOf(region), 0);
  const rings = area.nearest(
    area.distanceFrom(start),
    (id) => id === start || (search.mayEndAt(id) && search.mayReach(id, home)),
  );
  while (looksLeft > 0) {
    const ring = rings.next();
    if (ring.done) return ring.value;
    looksLeft -= ring.value;
    search.allowance -= ring.value / LOOKS_PER_EXPANSION;
    if (search.allowance > 0) continue;
    yield;
    // Regions may have been numbered anew in the meantime.
    home = regions.around(start);
  }
  return [];
}
