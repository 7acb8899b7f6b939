import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { expectCost, finderFromText, forSeeds, World } from "../support/worlds.js";

test("searches in flight, between other queries, give what findPath gives", () => {
  forSeeds(100, (seed) => {
    const world = new World(seed, { side: 20 });
    const { finder } = world;
    const asked = Array.from({ length: 4 }, () => [
      world.cell(),
      world.goals(),
      {
        ...world.detours(),
        closest: world.chance(0.5),
        algorithm: world.pick(["a-star", "dijkstra", "greedy", "breadth-first"]),
      },
    ]);
    const searches = asked.map((query) => finder.search(...query));
    while (searches.filter((search) => !search.step(1 + world.below(5))).length > 0)
      finder.findPath(world.cell(), world.cell());
    searches.forEach((search, index) => expect(search.route).toEqual(finder.findPath(...asked[index])));
  });
});

test.for([{ plain: false }, { plain: true }])(
  "a search ends with a legal route while the map changes at every step: %o",
  ({ plain }) => {
    const check = (seed) => {
      const world = new World(seed, { side: 24, plain });
      if (world.chance(0.7)) world.finder.prepare();
      const [from, goals, options] = [world.cell(), world.goals(), { closest: world.chance(0.5) }];
      const search = world.finder.search(from, goals, options);
      // On a map of walls only, thin walls and links turn up too.
      while (!search.step(3)) world[world.chance(0.1) ? "editExtras" : "edit"]();
      world.expectLegal(search.route, from);
      if (search.route.status === "unreachable") expect(world.model.answer(from, goals).status).toBe("unreachable");
    };
    forSeeds(150, check);
    // Here an edit makes two edges between corners overlap.
    check(1501849423);
  },
);

test("upkeep of the speed-ups during a search leaves its route the cheapest", () => {
  forSeeds(60, (seed) => {
    const world = new World(seed, { side: 40 });
    world.finder.prepare();
    world.editSome(30);
    const [from, to] = [world.cell(), world.cell()];
    const search = world.finder.search(from, to);
    while (!search.step(2)) world.finder.prepareSome(300);
    expectCost(search.route.cost, new Pathfinder(world.grid, world.rules).findPath(from, to).cost);
  });
});

test("a step expands one cell, and shows the open and closed ones with G, H and parent", () => {
  const { finder, from, to } = finderFromText(["S3G", ".##"], { diagonal: "never" });
  const search = finder.search(from, to);
  expect([search.open(), search.done]).toEqual([[], false]);
  search.step();
  expect(search.open()).toEqual([
    { col: 1, row: 0, g: 3, h: 1, parent: from },
    { col: 0, row: 1, g: 1, h: 3, parent: from },
  ]);
  expect([search.expanded, search.visits, search.route]).toEqual([1, 3, undefined]);
  expect(search.step(Infinity)).toBe(true);
  expect(search.closed()).toContainEqual({ ...to, g: 4, h: 0, parent: { col: 1, row: 0 } });
});

test("release cancels a search", () => {
  const search = new Pathfinder(new Grid({ width: 9, height: 9 })).search({ col: 0, row: 0 }, { col: 8, row: 8 });
  search.step();
  search.release();
  expect([search.step(), search.route, search.closed()]).toEqual([true, undefined, []]);
});

test("a stepped search does not settle for the closest cell once an edit has opened its goal", () => {
  const rows = ["S.........", ...Array(7).fill(".........."), "........##", "........#G"];
  for (let steps = 1, wasDone = false; !wasDone; steps++) {
    const { finder, from, to } = finderFromText(rows);
    const search = finder.search(from, to, { closest: true });
    wasDone = search.step(steps);
    finder.grid.setCost({ col: 9, row: 8 }, 1);
    search.step(Infinity);
    expect(search.route.status, `after ${steps} steps`).toBe(wasDone ? "closest" : "found");
  }
});
