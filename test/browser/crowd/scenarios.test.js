import { expect, test } from "vitest";
import { atMixedSpeeds, corridor, door, drawn, ford, randomMap } from "../../crowd/scenarios.js";
import { startLevel } from "../scene/level.js";
import { leastGap } from "./gaps.js";

const FPS = 30;
const TIME_LIMIT = 240;
const MAP_COUNT = Number(import.meta.env.CROWD_MAPS || 100);

/** Plays a scenario with real Agents. `closest` is the least distance between two sprites in any frame, in tiles. */
async function play({ rows, units }) {
  const { game, nav, agentAt } = await startLevel(rows);
  const agents = units.map(({ from, speed = 6, rules }) =>
    agentAt(from, { solid: true, givesWay: true, tilesPerSecond: speed, ...rules }),
  );
  const moves = units.flatMap(({ to }, index) => (to ? [agents[index].moveTo(to)] : []));
  let closest = Infinity;
  let frames = 0;
  for (let stillFor = 0; stillFor < FPS && frames < TIME_LIMIT * FPS; frames++) {
    game.step(1, FPS);
    closest = Math.min(closest, leastGap(agents));
    stillFor = agents.some((agent) => agent.isMoving || agent.route) ? 0 : stillFor + 1;
  }
  const strays = units.filter(({ from, to = from, rules }, index) => {
    const [{ sprite }, goal] = [agents[index], nav.centerOf(to, rules)];
    return sprite.x !== goal.x || sprite.y !== goal.y;
  });
  game.destroy();
  return { closest, strays, seconds: frames / FPS - 1, outcomes: new Set(await Promise.all(moves)) };
}

test.each([
  ["head-on in a corridor with one bay", corridor(2)],
  ["head-on in a corridor with one bay, at mixed speeds", atMixedSpeeds(corridor(11), 0)],
  ["two teams of 12 through a one-cell door", door(0)],
  ["two teams of 12 through a one-cell door, at mixed speeds", atMixedSpeeds(door(1), 1)],
  ["two teams of 40 over a two-cell ford", ford(0)],
  [
    "a wagon through idle ones",
    drawn("....bc..... a...de...A. ....fg..... ....hi.....", { a: { rules: { size: 2 } } }),
  ],
])("everyone ends on their own goal, and no two overlap: %s", async (_, scenario) => {
  const { closest, strays, outcomes, seconds } = await play(scenario);
  if (import.meta.env.CROWD_MAPS) console.log(`${seconds.toFixed(0)} s of game time`);
  expect(closest).toBeGreaterThanOrEqual(0.5);
  expect(strays).toEqual([]);
  expect(outcomes).toEqual(new Set(["arrived"]));
});

test(`50 units on each of ${MAP_COUNT} random maps`, { timeout: MAP_COUNT * 2000 }, async () => {
  const results = [];
  for (let seed = 0; seed < MAP_COUNT; seed++) results.push(await play(randomMap(seed)));
  const strays = results.flatMap((result) => result.strays).length;
  const closest = Math.min(...results.map((result) => result.closest));
  const times = results.map((result) => Math.round(result.seconds)).sort((a, b) => a - b);
  console.log(
    `${50 * MAP_COUNT - strays} of ${50 * MAP_COUNT} units arrived, never closer than ${closest.toFixed(2)} tiles.`,
    `A map took ${times[MAP_COUNT >> 1]} s of game time at the median, and ${times.at(-1)} s at most.`,
  );
  expect(closest).toBeGreaterThanOrEqual(0.5);
  expect(strays).toBe(0);
});
