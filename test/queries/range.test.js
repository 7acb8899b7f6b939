import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { expectCost, finderFromText, forSeeds, World } from "../support/worlds.js";

test("a range holds exactly the affordable cells, each with a route at its cost", () => {
  forSeeds(200, (seed) => {
    const world = new World(seed);
    world.finder.graph.sync();
    world.editSome();
    const [from, budget, detours] = [world.cell(), world.below(16) / 2, world.detours()];
    const allies = new Set(detours.passThrough?.map(keyOf));
    const expected = [...world.model.dijkstra(from, detours).values()].filter(
      ({ cell, cost }) =>
        cost <= budget + 1e-9 &&
        (cell === from || !world.model.footprint(cell).some((under) => allies.has(keyOf(under)))),
    );
    const range = world.finder.range(from, budget, detours);
    expect(new Set(range.cells.map(keyOf))).toEqual(new Set(expected.map(({ cell }) => keyOf(cell))));
    for (const { cell, cost } of expected) expectCost(range.costAt(cell), cost);

    const { cell, cost } = world.pick(expected);
    const route = range.routeTo(cell);
    expectCost(route.cost, cost);
    world.expectLegal(route, from, detours);
    // An edit leaves the range as it was.
    world.grid.setCost(cell, 77);
    expectCost(range.routeTo(cell).cost, cost);
    expect(range.routeTo(cell).cells.at(-1)).toEqual(cell);
    world.expectLegal(range.routeTo(cell), from, detours);
  });
});

test("a range goes round walls, and its budget is inclusive", () => {
  const { finder, from, to } = finderFromText(["S#G..", ".#...", ".2..."], { diagonal: "never" });
  const range = finder.range(from, 5);
  expect(range.cells.map(({ col, row, cost }) => [col, row, cost])).toEqual([
    [0, 0, 0],
    [0, 1, 1],
    [0, 2, 2],
    [1, 2, 4],
    [2, 2, 5],
  ]);
  expect(range.routeTo(to).status).toBe("unreachable");
  expect(finder.range({ col: -1, row: 0 }, 5).cells).toEqual([]);
});
