// A game that edits the map as it goes: one edit, then 20 queries, over and over. All upkeep is on the clock.
import { seededRandom } from "../support/maps.js";
import { finderFor } from "./contenders.js";
import { groundAndWalls } from "./workloads.js";

const ROUNDS = 100;
const QUERIES_PER_EDIT = 20;

function editors(map) {
  const { ground, walls } = groundAndWalls(map);
  const random = seededRandom(104);
  const some = (cells) => Array.from({ length: ROUNDS }, () => cells[Math.floor(random() * cells.length)]);
  const [doors, towers, tunnels] = [some(walls).slice(0, 10), some(ground), some(walls)];
  return {
    "No edits": () => {},
    "Ten doors open and shut": (grid, round) =>
      grid.setCost(doors[round % 10], Math.floor(round / 10) % 2 ? Infinity : 1),
    "Towers go up": (grid, round) => grid.setCost(towers[round], Infinity),
    "Walls are dug away": (grid, round) => grid.setCost(tunnels[round], 1),
  };
}

/** By kind of edit, the microseconds a query. The last entry is the unprepared finder. */
export function timeUnderEdits(map) {
  const play = (edit, isPrepared, rounds) => {
    const finder = finderFor(map, true);
    if (isPrepared) finder.prepare();
    for (const end = performance.now() + 400; performance.now() < end;) {
      for (const { from, to } of map.warmUp) finder.findPath(from, to);
    }
    const start = performance.now();
    for (let round = 0; round < rounds; round++) {
      edit(finder.grid, round);
      for (const { from, to } of map.queries.slice(round * QUERIES_PER_EDIT, (round + 1) * QUERIES_PER_EDIT))
        finder.findPath(from, to);
    }
    return (1000 * (performance.now() - start)) / (rounds * QUERIES_PER_EDIT);
  };
  const prepared = Object.entries(editors(map)).map(([name, edit]) => [name, play(edit, true, ROUNDS)]);
  return Object.fromEntries([...prepared, ["Unprepared, no edits", play(() => {}, false, ROUNDS / 5)]]);
}
