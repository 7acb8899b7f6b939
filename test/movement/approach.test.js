import { describe, expect, test } from "vitest";
import { landscapeRows, openRows, SHAPES } from "../support/tilemaps.js";
import { cell, logOf, startLevel } from "./level.js";

describe.each(Object.keys(SHAPES))("approach, on a %s map,", (shape) => {
  test.each([{}, { solid: true, directions: 8 }, { diagonal: "never" }])(
    "ends on the cheapest side and faces the target from every start, with %o",
    async (options) => {
      const { game, nav, agentAt } = startLevel(landscapeRows(12, 4, 1 / 16), { shape });
      const target = nav.findPath(cell(0, 0), cell(6, 6), { closest: true }).cells.at(-1);
      const sides = nav.finder({ diagonal: "never" }).neighbours(target);
      nav.setCost(target, Infinity);
      const { cells: starts } = nav.range(sides[0], 99);
      expect(starts.length).toBeGreaterThan(60);
      for (const start of starts) {
        const agent = agentAt(start, { ...options, tilesPerSecond: 500 });
        const { cost } = nav.findPath(agent, sides);
        expect(await game.settle(agent.approach(target))).toBe("arrived");
        expect(agent.cellAhead).toEqual(target);
        agent.destroy();
        expect(nav.findPath(start, agent.cell, agent.rules).cost).toBeCloseTo(cost);
      }
    },
  );
});

describe("approach", () => {
  test("stops before a locked door, and does not walk round the building", async () => {
    const { game, agentAt } = startLevel([".....", ".###.", ".#...", ".###.", "....."]);
    const agent = agentAt(cell(2, 4), { facing: "down" });
    const log = logOf(agent, ["start", "turn", "end"]);
    expect(await game.settle(agent.approach(cell(2, 3)))).toBe("arrived");
    expect([agent.cell, log]).toEqual([cell(2, 4), ["turn up"]]);
  });

  test("faces the target by the time of its end", async () => {
    const { game, agentAt } = startLevel(["...", "###"]);
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent, ["turn", "end"]);
    await game.settle(agent.approach(cell(2, 1)));
    expect(log).toEqual(["turn right", "turn down", "end arrived"]);
  });

  test("catches up with a villager who walks, and steps off a target that it stands on", async () => {
    const { game, nav, agentAt } = startLevel(openRows(9));
    const [hero, villager] = [
      agentAt(cell(0, 0), { solid: true }),
      agentAt(cell(4, 8), { solid: true, tilesPerSecond: 1 }),
    ];
    villager.moveThrough([cell(8, 8), cell(2, 8)], { loop: true });
    hero.once("end", () => expect(nav.agentsAt(hero.cellAhead)).toEqual([villager]));
    expect(await game.settle(hero.approach(villager))).toBe("arrived");
    const spot = hero.cell;
    await game.settle(hero.approach(spot));
    expect(hero.cellAhead).toEqual(spot);
  });

  test("takes any side of an obstacle, and is closest to one that is shut in", async () => {
    const { game, nav, agentAt } = startLevel([".......#.", ".......##", "........."]);
    const table = { x: 32, y: 0, width: 160, height: 32 };
    nav.addObstacle(table);
    const agent = agentAt(cell(4, 2));
    expect(await game.settle(agent.approach(table))).toBe("arrived");
    expect([agent.cell, agent.facing]).toEqual([cell(4, 1), "up"]);
    expect(await game.settle(agent.approach(cell(8, 0)))).toBe("closest");
  });
});

test.each([
  ["a fence", ["..", ".."], {}, (nav) => [0, 1].map((row) => nav.setEdge(cell(0, row), "right", "wall")), "closest"],
  ["a diagonal wall", [".#", "#."], {}, () => {}, "closest"],
  ["a corner, without diagonals", ["..", ".."], { diagonal: "never" }, () => {}, "arrived"],
])("a solid chase is not beside its target across %s", async (_, rows, options, edit, outcome) => {
  const { game, nav, agentAt } = startLevel(rows, { options });
  const [hunter, prey] = [0, 1].map((index) => agentAt(cell(index, index), { solid: true }));
  edit(nav);
  expect(await game.settle(hunter.chase(prey))).toBe(outcome);
  expect(nav.finder().stepCost(hunter.cell, prey.cell) < Infinity).toBe(outcome === "arrived");
});

test("face turns to a place or a direction, and cellAhead lies beyond a big unit", () => {
  const { agentAt } = startLevel(openRows(9));
  const agent = agentAt(cell(4, 4), { size: 2 });
  const log = logOf(agent, ["turn"]);
  const aheads = [cell(8, 5), "up", cell(4, 8), cell(5, 5), cell(0, 3)].map(
    (toward) => (agent.face(toward), agent.cellAhead),
  );
  expect(aheads.slice(0, 3)).toEqual([cell(6, 4), cell(4, 3), cell(4, 6)]);
  expect(log).toEqual(["turn right", "turn up", "turn down", "turn left"]);
  expect(() => agent.face("up-left")).toThrow(/up-left/);
});

test("agentsAt lists those on a cell, or between it and the next", () => {
  const { game, nav, agentAt } = startLevel(openRows(5));
  const [walker, wagon, hidden] = [agentAt(cell(0, 0)), agentAt(cell(1, 0), { size: 2 }), agentAt(cell(0, 0))];
  hidden.sprite.active = false;
  walker.moveTo(cell(4, 0));
  game.step(2);
  expect([0, 1, 2, 3].map((col) => nav.agentsAt(cell(col, 0)))).toEqual([[walker], [walker, wagon], [wagon], []]);
  Object.assign(wagon.sprite, nav.centerOf(cell(3, 3), { size: 2 }));
  expect(nav.agentsAt(cell(4, 4))).toEqual([wagon]);
});

test.each(["approach", "chase"])("a solid %s catches one that walks away down a corridor", async (order) => {
  const { game, agentAt } = startLevel(openRows(60, 1));
  const [hero, villager] = [
    agentAt(cell(0, 0), { solid: true }),
    agentAt(cell(5, 0), { solid: true, tilesPerSecond: 1.5 }),
  ];
  villager.moveTo(cell(59, 0));
  expect(await game.settle(hero[order](villager), { limit: 2.5 })).toBe("arrived");
  expect(villager.sprite.x - hero.sprite.x).toBeLessThanOrEqual(64);
});

test("an approach to one that chases it in turn ends", async () => {
  for (let start = 1; start < 54; start++) {
    const { game, agentAt } = startLevel(openRows(9, 6));
    const [hero, enemy] = [agentAt(cell(0, 0)), agentAt(cell(start % 9, Math.floor(start / 9)))];
    const approach = hero.approach(enemy);
    game.step(5);
    expect(await game.settle(Promise.all([approach, enemy.chase(hero)]), { limit: 4 })).toEqual(["arrived", "arrived"]);
  }
});
