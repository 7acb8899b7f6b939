import { NOWHERE } from "../grid/lattice.js";
import { patched } from "../grid/patch.js";
import { ROUNDING } from "../search/open-list.js";
import type { GoalArea } from "./goal-area.js";
import type { Seeker, Work } from "./seeker.js";

/** About how many cells can be looked over in the time that a search expands one. */
const LOOKS_PER_EXPANSION = 8;

/**
 * Searches for the reachable cell that is nearest to a goal. It looks round the goals for the start's region, and goes
 * through that whole region only where that is quicker, or where one-way steps make the regions mislead.
 */
export function* seekClosest(seeker: Seeker, area: GoalArea): Work<number> {
  for (let ends = yield* lookRoundGoals(seeker, area); ends.length > 0; ends = yield* lookRoundGoals(seeker, area)) {
    const end = ends.includes(seeker.start) ? seeker.start : yield* seeker.seek(ends);
    if (end !== NOWHERE) return end;
    // Looking again helps only if the search has learnt that these cells are cut off.
    if (seeker.hopeful(ends).length > 0) break;
  }

  let closest = seeker.start;
  let least = area.distanceFrom(closest);
  yield* seeker.survey((id) => {
    const distance = area.distanceFrom(id);
    if (distance * ROUNDING < least && seeker.mayEndAt(id)) [closest, least] = [id, distance];
  });
  return closest;
}

/** The nearest cells that may be reachable; none if finding them would take longer than searching the region. */
function* lookRoundGoals(seeker: Seeker, area: GoalArea): Work<number[]> {
  const { start, query } = seeker;
  const { regions } = seeker.graph;
  let home = regions.around(start);
  let patience = LOOKS_PER_EXPANSION * home.reduce((cells, region) => cells + regions.sizeOf(region), 0);
  const rings = area.nearest(
    area.distanceFrom(start),
    (id) => id === start || (seeker.mayEndAt(id) && seeker.mayReach(id, home)),
  );
  while (patience > 0) {
    const ring = patched(query.patch, () => rings.next());
    if (ring.done) return ring.value;
    patience -= ring.value;
    seeker.allowance -= ring.value / LOOKS_PER_EXPANSION;
    if (seeker.allowance > 0) continue;
    yield;
    // Regions may have been numbered anew in the meantime.
    home = regions.around(start);
  }
  return [];
}
