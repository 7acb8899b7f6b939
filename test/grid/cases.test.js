// Kinds of fault that people have reported against other pathfinders.
import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { countryMap } from "../support/maps.js";
import { finderFromText } from "../support/worlds.js";

const at = (col, row) => ({ col, row });

describe.for(["unprepared", "prepared"])("%s", (state) => {
  function on(rows, rules, legend) {
    const world = finderFromText(rows, rules, legend);
    if (state === "prepared") world.finder.prepare();
    return { ...world, route: (options) => world.finder.findPath(world.from, world.to, options) };
  }

  test.for([
    ["the diagonal estimate is not too high", ["S..#....", "....#...", "#.......", ".......G"], 4 + 3 * Math.SQRT2],
    ["a road that costs less than 1 is worth a detour", ["S.....G", ".......", "rrrrrrr"], 4.25 + 0.25 * Math.SQRT2],
    ["a cell's cost is paid once, not for the whole trip", ["S.......2G", "########.#"], 10],
    ["a diagonal does not brush a wall", ["S#", ".G"], 2],
    ["an oblong map keeps its axes", ["S#....", "...2#G"], 6 + Math.SQRT2],
  ])("%s", ([, rows, cost]) => {
    expect(on(rows, {}, { r: 0.25 }).route().cost).toBeCloseTo(cost, 9);
  });

  test("each diagonal rule allows what it says", () => {
    const costs = (rows) =>
      ["never", "no-corner-cutting", "no-squeezing", "always"].map((diagonal) => on(rows, { diagonal }).route().cost);
    expect(costs(["S.", ".G"])).toEqual([2, Math.SQRT2, Math.SQRT2, Math.SQRT2]);
    expect(costs(["S#", ".G"])).toEqual([2, 2, Math.SQRT2, Math.SQRT2]);
    expect(costs(["S#", "#G"])).toEqual([Infinity, Infinity, Infinity, Math.SQRT2]);
  });

  test("a straight trip stays straight", () => {
    const { route, from, to } = on([".....", "S...G", "....."]);
    expect(route().corners).toEqual([from, to]);
  });

  test("a start that is the goal is found at no cost, even in a wall", () => {
    const { finder } = on([".#"]);
    for (const cell of [at(0, 0), at(1, 0)]) {
      expect(finder.findPath(cell, cell)).toMatchObject({ status: "found", cost: 0, cells: [cell], corners: [cell] });
    }
  });

  test("a unit walks out of a wall, and every other failure has its reason", () => {
    const { finder } = on([".#.#."]);
    expect(finder.findPath(at(1, 0), at(2, 0)).cost).toBe(1);
    const reasons = [at(1, 0), at(2, 0), at(5, 0), at(0, -1), []].map((goal) => finder.findPath(at(0, 0), goal).reason);
    expect(reasons).toEqual(["goal-blocked", "cut-off", "goal-off-map", "goal-off-map", "no-goal"]);
    expect(finder.findPath(at(-1, 0), at(0, 0), { closest: true })).toMatchObject({
      status: "unreachable",
      reason: "start-off-map",
      cells: [],
    });
  });

  test("of equally near cells, the closest is the cheapest to reach", () => {
    const { route } = on([".......", "..###..", "S.#G#..", "..###..", "......."]);
    expect(route({ closest: true })).toMatchObject({
      status: "closest",
      reason: "cut-off",
      cost: 1,
      corners: [at(0, 2), at(1, 2)],
    });
  });

  test("a search leaves no trace, and an edit is seen at once", () => {
    const { grid, route } = on(["S.#.G", ".###.", "....."]);
    const first = route();
    expect(route()).toEqual(first);
    grid.setCost(at(2, 0), 1);
    expect(route().cost).toBe(4);
    grid.setCost(at(2, 2), 0.01);
    grid.setCost(at(2, 0), Infinity);
    expect(route().cost).toBeCloseTo(7.01);
    expect([first.cost, first.cells.length]).toEqual([8, 9]);
  });

  test("a large unit keeps out of a narrow gap", () => {
    const rows = ["S.#G.", ".....", "..#..", ".....", "....."];
    expect([1, { cols: 2, rows: 1 }, 2].map((size) => on(rows, { size, diagonal: "never" }).route().cost)).toEqual([
      5, 5, 9,
    ]);
  });
});

describe("a cut-off goal", () => {
  const { width, height, costs } = countryMap(256, 1);
  const openGrid = () => new Grid({ width, height, costs: costs.map((cost) => Math.min(cost, 9)) });
  const ringRound = ({ col, row }) =>
    [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => (dx || dy ? [at(col + dx, row + dy)] : [])));

  test("is answered without a search, also when edits have walled it in", () => {
    const finder = new Pathfinder(openGrid());
    expect(finder.findPath(at(0, 0), at(9, 9)).status).toBe("found");
    for (const cell of ringRound(at(9, 9))) finder.grid.setCost(cell, Infinity);
    expect(finder.findPath(at(0, 0), at(9, 9))).toMatchObject({ reason: "cut-off", expanded: 0 });
    expect(finder.findPath(at(0, 0), at(9, 9), { closest: true }).expanded).toBeLessThan(500);
  });

  test("is found out early when edits have split the whole map, and without a search from then on", () => {
    const finder = new Pathfinder(openGrid());
    finder.findPath(at(0, 0), at(1, 1));
    for (let row = 0; row < height; row++) finder.grid.setCost(at(128, row), Infinity);
    expect(finder.findPath(at(0, 0), at(255, 255)).expanded).toBeLessThan((width * height) / 8);
    expect(finder.findPath(at(0, 9), at(250, 255))).toMatchObject({ reason: "cut-off", expanded: 0 });
    finder.grid.clearCost(at(128, 77));
    expect(finder.findPath(at(0, 0), at(255, 255)).status).toBe("found");
  });

  test("is found out early when a query's own walls surround it", () => {
    const route = new Pathfinder(openGrid()).findPath(at(0, 0), at(9, 9), {
      avoid: ringRound(at(9, 9)),
      closest: true,
    });
    expect([route.status, route.cells.at(-1)]).toEqual(["closest", expect.toBeOneOf([at(7, 9), at(9, 7)])]);
    expect(route.expanded).toBeLessThan(2000);
  });
});
