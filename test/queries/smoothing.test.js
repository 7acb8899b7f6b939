import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { finderFromText, forSeeds, World } from "../support/worlds.js";

/** The cells that a line touches, corners included: those with a point of the line that no other centre is nearer to. */
function touchedCells(model, from, to) {
  const [start, end] = [model.centre(from), model.centre(to)];
  const around = model.cells.flatMap((cell) => [cell, ...model.ring(cell, 1)]);
  return around.filter((cell) => {
    const centre = model.centre(cell);
    let [enters, leaves] = [0, 1];
    for (const other of model.ring(cell, 1).map((next) => model.centre(next))) {
      const outward = (point) =>
        (point.x - centre.x) * (other.x - centre.x) + (point.y - centre.y) * (other.y - centre.y) - 0.5 - 1e-9;
      const [a, b] = [outward(start), outward(end)];
      if (a > 0 && b > 0) return false;
      if (a > 0) enters = Math.max(enters, a / (a - b));
      if (b > 0) leaves = Math.min(leaves, a / (a - b));
    }
    return enters <= leaves;
  });
}

test("a smooth route costs no more, and its new lines touch only ground of one cost", () => {
  let lines = 0;
  forSeeds(300, (seed) => {
    const world = new World(seed, { side: 16, wallShare: 0.08 });
    const { finder, model } = world;
    const [from, to, options] = [world.cell(), world.cell(), { ...world.detours(), closest: true }];
    const plain = finder.findPath(from, to, options);
    const smooth = finder.findPath(from, to, { ...options, smooth: true });
    expect(smooth.cost).toBeLessThanOrEqual(plain.cost * (1 + 1e-9));
    expect([smooth.cells[0], smooth.cells.at(-1)]).toEqual([plain.cells[0], plain.cells.at(-1)]);

    const plainKeys = plain.cells.map(keyOf);
    smooth.stretches.forEach(({ to: end, link }, index) => {
      const start = smooth.stretches[index - 1]?.to ?? from;
      const walked = plain.cells.slice(plainKeys.indexOf(keyOf(start)), plainKeys.indexOf(keyOf(end)) + 1);
      const length = walked.slice(1).reduce((sum, cell, step) => sum + model.distance(walked[step], cell), 0);
      if (link || length < model.distance(start, end) + 1e-9) return;
      lines++;
      const touched = touchedCells(model, start, end).filter((cell) => keyOf(cell) !== keyOf(start));
      expect(new Set(touched.map((cell) => model.costAt(cell, options)))).toEqual(
        new Set([model.costAt(end, options)]),
      );
    });
  });
  expect(lines).toBeGreaterThan(40);
});

test("open ground gives one straight line", () => {
  const { finder, from, to } = finderFromText(["S.......", "........", ".......G"]);
  const route = finder.findPath(from, to, { smooth: true });
  expect(route.corners).toEqual([from, to]);
  expect(route.cost).toBeCloseTo(Math.hypot(7, 2));
  expect(route.stepCosts).toHaveLength(route.cells.length - 1);
});

test("a line that would clip a wall keeps a bend", () => {
  const { finder, from, to } = finderFromText(["S.#.....", "........", ".......G"]);
  const route = finder.findPath(from, to, { smooth: true });
  expect(route.corners).toHaveLength(3);
  expect(route.cost).toBeLessThan(7.828427);
});

test("a line stays off dear ground, and does not cross a thin wall", () => {
  const { finder, from, to } = finderFromText(["S.999.G", "..999..", "......."]);
  for (const cell of finder.findPath(from, to, { smooth: true }).cells) expect(finder.costAt(cell)).toBe(1);

  const fenced = finderFromText(["S....", "....G"]);
  for (const col of [1, 2, 3]) fenced.grid.setEdge({ col, row: 0 }, "down", "wall");
  expect(fenced.finder.findPath(fenced.from, fenced.to, { smooth: true }).corners).toHaveLength(3);
});

test("sight is stopped by a wall between, not by one that it grazes or ends on, and is mutual", () => {
  const { finder, grid } = finderFromText(["..#..", ".#...", "....."]);
  const sees = (a, b) => finder.lineOfSight({ col: a[0], row: a[1] }, { col: b[0], row: b[1] });
  expect([sees([0, 0], [4, 0]), sees([1, 0], [2, 1]), sees([0, 0], [9, 0])]).toEqual([false, false, false]);
  expect([sees([0, 0], [2, 0]), sees([0, 1], [1, 2]), sees([0, 2], [4, 2])]).toEqual([true, true, true]);
  grid.setEdge({ col: 2, row: 2 }, "right", "wall");
  expect(sees([0, 2], [4, 2])).toBe(false);

  forSeeds(200, (seed) => {
    const world = new World(seed);
    const [a, b] = [world.cell(), world.cell()];
    expect(world.finder.lineOfSight(a, b)).toBe(world.finder.lineOfSight(b, a));
  });
});
