import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { DIAGONALS, finderFromText, forSeeds, LATTICES, World } from "../support/worlds.js";

test.for(LATTICES)("open ground gives one turn at most on %o", (lattice) => {
  for (const diagonal of DIAGONALS) {
    for (const diagonalCost of [1, Math.SQRT2, 2]) {
      // Wide enough that the map's edge never stands in the way of the bend.
      const finder = new Pathfinder(new Grid({ width: 41, height: 41, lattice }), { diagonal, diagonalCost });
      const turns = [];
      for (const algorithm of ["a-star", "dijkstra", "prepared"]) {
        if (algorithm === "prepared") finder.prepare();
        for (let index = 0; index < 13 * 13; index += 2) {
          const to = { col: 14 + (index % 13), row: 14 + Math.floor(index / 13) };
          turns.push(
            finder.findPath({ col: 20, row: 20 }, to, algorithm === "prepared" ? {} : { algorithm }).corners.length - 2,
          );
        }
      }
      expect(Math.max(...turns)).toBe(1);
    }
  }
});

/** The cheapest way between two cells of a square lattice that turns once at most, by 45° (90° without diagonals). */
function cheapestBend(model, from, to) {
  const [dx, dy] = [to.col - from.col, to.row - from.row];
  const slant = model.rules.diagonal === "never" ? 0 : Math.min(Math.abs(dx), Math.abs(dy));
  const steps = [
    [slant, Math.sign(dx), Math.sign(dy)],
    [Math.abs(dx) - slant, Math.sign(dx), 0],
    [Math.abs(dy) - slant, 0, Math.sign(dy)],
  ].flatMap(([count, col, row]) => Array.from({ length: count }, () => ({ col, row })));
  const costs = [steps, steps.toReversed()].map((order) => {
    let [cell, cost] = [from, 0];
    for (const step of order) {
      const next = { col: cell.col + step.col, row: cell.row + step.row };
      [cell, cost] = [next, cost + model.stepCost(cell, next)];
    }
    return cost;
  });
  return Math.min(...costs);
}

test.for([{ plain: true }, { plain: false }])(
  "no few legs of a route could be a single bend at the same cost: %o",
  ({ plain }) => {
    forSeeds(300, (seed) => {
      const world = new World(seed, { side: 30, plain, wallShare: 0.08 });
      if (world.grid.lattice.shape.kind !== "square" || world.model.links.length > 0) return;
      if (world.chance(0.5)) world.finder.prepare();
      const { corners, cells, stepCosts } = world.finder.findPath(world.cell(), world.cell());
      const indexes = corners.map((corner) => cells.map(keyOf).indexOf(keyOf(corner)));
      for (let first = 0; first < corners.length; first++) {
        for (let last = first + 3; last < Math.min(corners.length, plain ? Infinity : first + 6); last++) {
          const cost = stepCosts.slice(indexes[first], indexes[last]).reduce((sum, step) => sum + step, 0);
          expect(cheapestBend(world.model, corners[first], corners[last])).toBeGreaterThan(cost + 1e-9);
        }
      }
    });
  },
);

test("of 54 equal routes round two corners, one with the fewest turns is taken", () => {
  const { finder, from, to } = finderFromText(["S....#", "......", "......", "#....G"], { diagonal: "never" });
  expect(finder.findPath(from, to).corners).toHaveLength(4);
  finder.prepare();
  expect(finder.findPath(to, from).corners).toHaveLength(4);
});

test("a straight way beats a detour of the same cost", () => {
  const { finder, from, to } = finderFromText([".....", "S.3.G", "....."], { diagonal: "never" });
  expect(finder.findPath(from, to).corners).toEqual([from, to]);
});
