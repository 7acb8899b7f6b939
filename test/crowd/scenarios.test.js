import { describe, expect, test } from "vitest";
import { atMixedSpeeds, corridor, door, drawn, ford, packedFord, randomMap } from "./scenarios.js";
import { World } from "./walkers.js";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

function expectAllHome(scenario, options) {
  const world = new World(scenario, options).play();
  expect(world.closest).toBeGreaterThanOrEqual(0.5);
  expect(world.strays).toEqual([]);
}

describe.each([
  ["at 6 tiles a second", (scenario) => scenario],
  ["at mixed speeds", atMixedSpeeds],
])("everyone ends on their own goal, and no two overlap, %s", (_, paced) => {
  test.each([1, 2, 4, 7, 10, 12, 13])("head-on in a corridor with a bay at column %i", (bay) => {
    expectAllHome(paced(corridor(bay), bay));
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
  )("%s", (_, picture) => {
    expectAllHome(drawn(picture));
    expectAllHome(atMixedSpeeds(drawn(picture), 1));
  });

  test("two swap the ends of a corridor of 60 cells", () => expectAllHome(corridor(3, 60)));

  test("slow units are given the time that they need", () => {
    const { rows, units } = corridor(1);
    expectAllHome({ rows, units: units.map((unit) => ({ ...unit, speed: 0.5 })) });
  });

  test("two pass each other through a link", () => {
    const world = new World(drawn("aB..#..Ab ##.###.##"));
    world.grid.addLink({ col: 3, row: 0 }, { col: 5, row: 0 });
    expect(world.play().strays).toEqual([]);
  });

  test("two wagons pass in a wide corridor with one wide bay", () => {
    const wagon = { rules: { size: 2 } };
    expectAllHome(drawn("########..#### ########..#### a.B.......A.b. ..............", { a: wagon, b: wagon }));
  });

  test("a wagon clears a way through idle ones", () => {
    expectAllHome(drawn("....bc..... a...de...A. ....fg..... ....hi.....", { a: { rules: { size: 2 } } }));
  });
});
