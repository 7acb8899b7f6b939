import { describe, expect, test } from "vitest";
import { atMixedSpeeds, corridor, door, drawn, ford, packedFord, randomMap } from "./scenarios.js";
import { Playing } from "./playing.js";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

async function expectAllHome(scenario, options) {
  const crowd = await new Playing(scenario, options).play();
  expect(crowd.closest).toBeGreaterThanOrEqual(0.5);
  expect(crowd.strays).toEqual([]);
  expect(new Set(crowd.outcomes.filter(Boolean))).toEqual(new Set(["arrived"]));
}

describe.each([
  ["at 6 tiles a second", (scenario) => scenario],
  ["at mixed speeds", atMixedSpeeds],
])("everyone ends on their own goal, and no two overlap, %s", (_, paced) => {
  test.each([1, 2, 4, 7, 10, 12, 13])("head-on in a corridor with a bay at column %i", async (bay) => {
    await expectAllHome(paced(corridor(bay), bay));
  });

  test.each(upTo(4))("two teams of 12 through a door, mix %i", (seed) => expectAllHome(paced(door(seed), seed)));

  test("two teams of 40 over a ford", () => expectAllHome(paced(ford(0), 0)));

  test("two teams of 40 that fill their ends from wall to wall", () => expectAllHome(paced(packedFord(0), 0)));

  test.each(upTo(5))("50 units on random map %i", (seed) => expectAllHome(paced(randomMap(seed), seed)));
});

describe("knots that need more than a step aside", () => {
  test.each(
    Object.entries({
      "past an idle one, into a dead end": "a..#### ....b.A ...####",
      "past three idle ones, into a dead end": "a..#### ...bcdA ...####",
      "out of a dead end, to a goal short of the fork": "#####... a.b.A... #####...",
      "a stack of three turns over": "...###### ...ABCabc ...######",
      "two leave a dead end as four go in": "ab.E###### cd.FABCDef ....######",
      "through a packed room": "#bcd# aefgA #hij# #...#",
    }),
  )("%s", async (_, picture) => {
    await expectAllHome(drawn(picture));
    await expectAllHome(atMixedSpeeds(drawn(picture), 1));
  });

  test("two swap the ends of a corridor of 60 cells", () => expectAllHome(corridor(3, 60)));

  test("slow units are given the time that they need", async () => {
    const { rows, units } = corridor(1);
    await expectAllHome({ rows, units: units.map((unit) => ({ ...unit, speed: 0.5 })) });
  });

  test("two pass each other through a link", async () => {
    const crowd = new Playing(drawn("aB..#..Ab ##.###.##"));
    crowd.grid.addLink({ col: 3, row: 0 }, { col: 5, row: 0 });
    expect((await crowd.play()).strays).toEqual([]);
  });

  test("two wagons pass in a wide corridor with one wide bay", async () => {
    const wagon = { rules: { size: 2 } };
    await expectAllHome(drawn("########..#### ########..#### a.B.......A.b. ..............", { a: wagon, b: wagon }));
  });

  test("a wagon clears a way through idle ones", async () => {
    await expectAllHome(drawn("....bc..... a...de...A. ....fg..... ....hi.....", { a: { rules: { size: 2 } } }));
  });
});

test.each([
  ["head-on in a corridor with one bay", corridor(2)],
  ["two teams of 12 through a one-cell door", door(0)],
  ["two teams of 40 over a two-cell ford", ford(0)],
])("at 30 updates a second: %s", async (name, scenario) => {
  const { strays, closest, time } = await new Playing(scenario).play(240, 30);
  if (process.env.CROWD_MAPS) console.log(`${name}: ${time.toFixed(0)} s of game time`);
  expect(closest).toBeGreaterThanOrEqual(0.5);
  expect(strays).toEqual([]);
});

const MAP_COUNT = Number(process.env.CROWD_MAPS || 100);

test(`50 units on each of ${MAP_COUNT} random maps`, { timeout: MAP_COUNT * 2000 }, async () => {
  const results = [];
  for (let seed = 0; seed < MAP_COUNT; seed++) {
    const { strays, closest, time } = await new Playing(randomMap(seed)).play(240, 30);
    results.push({ strays, closest, time });
  }
  const strays = results.flatMap((result) => result.strays).length;
  const closest = Math.min(...results.map((result) => result.closest));
  const times = results.map(({ time }) => Math.round(time)).sort((a, b) => a - b);
  console.log(
    `${50 * MAP_COUNT - strays} of ${50 * MAP_COUNT} units arrived, never closer than ${closest.toFixed(2)} tiles.`,
    `A map took ${times[MAP_COUNT >> 1]} s of game time at the median, and ${times.at(-1)} s at most.`,
  );
  expect(closest).toBeGreaterThanOrEqual(0.5);
  expect(strays).toBe(0);
});
