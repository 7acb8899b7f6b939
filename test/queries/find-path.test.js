import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { expectCost, forSeeds, World } from "../support/worlds.js";

test("routes are the cheapest on every lattice, for every kind of unit, under edits", () => {
  forSeeds(250, (seed) => {
    const world = new World(seed);
    for (let round = 0; round < 4; round++) {
      world.expectRightQuery({ closest: world.chance(0.5) });
      world.editSome();
    }
  });
});

test("closest, within and the detours combine", () => {
  forSeeds(250, (seed) => {
    const world = new World(seed);
    if (world.chance(0.5)) world.finder.prepare();
    for (let round = 0; round < 4; round++) {
      world.expectRightQuery({
        ...world.detours(),
        closest: world.chance(0.6),
        within: world.pick([0, 0, 1, 1.5, 2, 4.2]),
      });
      world.editSome();
    }
  });
});

test("a budget keeps the longest start of the route that it pays for and that may be ended on", () => {
  forSeeds(150, (seed) => {
    const world = new World(seed, { rules: { size: 1 } });
    const [from, to, budget] = [world.cell(), world.cell(), world.below(12) / 2];
    const options = { ...world.detours(), closest: true };
    const whole = world.finder.findPath(from, to, options);
    const part = world.finder.findPath(from, to, { ...options, budget });
    const allies = new Set(options.passThrough?.map(keyOf));
    const costTo = (index) => whole.stepCosts.slice(0, index).reduce((sum, cost) => sum + cost, 0);
    const last = whole.cells.findLastIndex(
      (cell, index) => index === 0 || (costTo(index) <= budget + 1e-9 && !allies.has(keyOf(cell))),
    );
    expect(part.cells).toEqual(whole.cells.slice(0, last + 1));
    expect(part.cut).toBe(last + 1 < whole.cells.length);
    expectCost(part.cost, costTo(last));
  });
});

test("stretches add up to the route without its extra costs", () => {
  forSeeds(100, (seed) => {
    const world = new World(seed);
    world.model.links.splice(0).forEach((link) => world.grid.removeLink(link));
    const route = world.finder.findPath(world.cell(), world.cell(), {
      extraCosts: world.detours().extraCosts,
      closest: true,
    });
    const ground = route.cells
      .slice(1)
      .reduce((sum, cell, index) => sum + world.model.stepCost(route.cells[index], cell), 0);
    expectCost(
      route.stretches.reduce((sum, { cost }) => sum + cost, 0),
      ground,
    );
    expect(route.stretches.at(-1)?.to ?? route.cells[0]).toEqual(route.cells.at(-1));
  });
});
