import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { countryMap, randomQueries } from "../support/maps.js";
import { finderFromText, forSeeds, World } from "../support/worlds.js";

test.for([{ algorithm: "dijkstra" }, { heuristic: "octile" }, { heuristic: "euclidean" }])(
  "%o finds a cheapest route",
  (choice) => {
    forSeeds(150, (seed) => {
      const world = new World(seed);
      world.expectRightQuery({ ...choice, closest: world.chance(0.5) });
    });
  },
);

test("Manhattan finds a cheapest route without diagonals", () => {
  forSeeds(100, (seed) =>
    new World(seed, { rules: { diagonal: "never" } }).expectRightQuery({ heuristic: "manhattan" }),
  );
});

test("breadth-first takes the fewest steps", () => {
  forSeeds(150, (seed) => {
    const world = new World(seed);
    const [from, goals] = [world.cell(), world.goals()];
    const steps = world.model.dijkstra(from, {}, () => 1);
    const fewest = Math.min(...goals.map((goal) => steps.get(keyOf(goal))?.cost ?? Infinity));
    const route = world.finder.findPath(from, goals, { algorithm: "breadth-first" });
    expect(route.cells).toHaveLength(fewest < Infinity ? fewest + 1 : 0);
    world.expectLegal(route, from);
  });
});

test.for([
  { algorithm: "greedy" },
  { heuristic: "manhattan" },
  { cosineWeight: 15 },
  { algorithm: "greedy", cosineWeight: 5 },
])("%o finds a legal route whenever there is one, and reports its true cost", (choice) => {
  forSeeds(100, (seed) => {
    const world = new World(seed);
    const [from, goals, options] = [world.cell(), world.goals(), { ...world.detours(), closest: world.chance(0.5) }];
    const route = world.finder.findPath(from, goals, { ...options, ...choice });
    expect(route.status).toBe(world.model.answer(from, goals, options).status);
    world.expectLegal(route, from, options);
  });
});

test("each search expands fewer cells than the blinder one before it", () => {
  const { width, height, costs } = countryMap(64, 1);
  const finder = new Pathfinder(new Grid({ width, height, costs }));
  const queries = randomQueries({ width, height, costs }, 30, 1);
  const counts = [
    { algorithm: "dijkstra" },
    { heuristic: "euclidean" },
    { cosineWeight: 15 },
    { algorithm: "greedy" },
  ].map((options) => queries.reduce((sum, { from, to }) => sum + finder.findPath(from, to, options).expanded, 0));
  expect(counts).toEqual([...new Set(counts)].toSorted((a, b) => b - a));
});

test("the cosine term is W · (1 − cos ω) on top of the straight line, and 0 at the start", () => {
  const { finder, from, to } = finderFromText([".....", ".S..G", "....."]);
  const search = finder.search(from, to, { cosineWeight: 10 });
  search.step();
  const h = (col, row) => search.open().find((cell) => cell.col === col && cell.row === row).h;
  expect(search.closed()).toEqual([{ ...from, g: 0, h: 3, parent: undefined }]);
  expect(h(2, 1)).toBeCloseTo(2);
  expect(h(1, 0)).toBeCloseTo(Math.hypot(3, 1) + 10);
  expect(h(0, 1)).toBeCloseTo(4 + 20);
});
