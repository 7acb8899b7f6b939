import { describe, expect, test } from "vitest";
import { seededRandom } from "../support/maps.js";
import { openRows, SHAPES } from "../support/tilemaps.js";
import { cell, cellsWalked, startLevel } from "./level.js";

const boxOn = (col, row) => ({ x: 32 * col, y: 32 * row, width: 32, height: 32 });

describe("an obstacle", () => {
  test.each([
    ["that fills a cell", boxOn(1, 1), [cell(1, 1)]],
    ["whose art hangs over by a little", { x: 29, y: 30, width: 38, height: 37 }, [cell(1, 1)]],
    ["between two cells", { ...boxOn(1, 1), x: 48 }, [cell(1, 1), cell(2, 1)]],
    ["that misses every centre", { x: 22, y: 54, width: 20, height: 6 }, [cell(0, 1), cell(1, 1)]],
    ["as thin as a line", { x: 32, y: 0, width: 0, height: 64 }, [cell(1, 0), cell(1, 1)]],
    ["that reaches far off the map", { x: 64, y: -1e9, width: 1e9, height: 1e9 + 32 }, [cell(2, 0)]],
  ])("%s covers the cells that it overlaps", (_, box, cells) => {
    const { nav } = startLevel(openRows(3));
    expect(nav.addObstacle(box).cells).toEqual(cells);
    for (const each of cells) expect(nav.costAt(each)).toBe(Infinity);
  });

  test.each(Object.keys(SHAPES))(
    "on a %s map covers what lies under it, and nothing that it does not touch",
    (shape) => {
      const { nav } = startLevel(openRows(24), { shape });
      const random = seededRandom(2);
      const middle = nav.centerOf(cell(12, 12));
      for (let round = 0; round < 60; round++) {
        const box = {
          x: middle.x - 40 * random(),
          y: middle.y - 40 * random(),
          width: 17 + 70 * random(),
          height: 17 + 50 * random(),
        };
        const under = (inset) => {
          const cells = new Set();
          const along = (start, size, index) => start + inset + ((size - 2 * inset) * index) / 40;
          for (let index = 0; index < 41 * 41; index++) {
            cells.add(
              JSON.stringify(
                nav.cellAt({
                  x: along(box.x, box.width, index % 41),
                  y: along(box.y, box.height, Math.floor(index / 41)),
                }),
              ),
            );
          }
          return [...cells];
        };
        const obstacle = nav.addObstacle(box);
        const covered = obstacle.cells.map((each) => JSON.stringify(each));
        expect(covered).toEqual(expect.arrayContaining(under(8.1)));
        expect(under(0)).toEqual(expect.arrayContaining(covered));
        obstacle.destroy();
      }
    },
  );

  test("follows its thing, and edits nothing while that stays within its cells", () => {
    const { game, nav } = startLevel(openRows(5, 1));
    const crate = { x: 36, y: 4, width: 20, height: 20 };
    nav.addObstacle(crate);
    const { version } = nav.grid;
    crate.x += 9;
    game.step();
    expect(nav.grid.version).toBe(version);
    crate.x += 64;
    expect(nav.findPath(cell(0, 0), cell(4, 0), { closest: true }).cells.at(-1)).toEqual(cell(2, 0));
    crate.x = NaN;
    game.step();
    expect(nav.costAt(cell(3, 0))).toBe(1);
  });

  test("stacks with others, with the ground and with set costs, and leaves them as they were", () => {
    const { game, nav } = startLevel([".^#"]);
    const costs = () => [0, 1, 2].map((col) => nav.costAt(cell(col, 0)));
    const box = { ...boxOn(0, 0), width: 96 };
    const [rug, crate] = [nav.addObstacle(box, { cost: 2 }), nav.addObstacle(boxOn(0, 0))];
    nav.setCost(cell(0, 0), 0.5);
    expect(costs()).toEqual([Infinity, 3, Infinity]);
    crate.enabled = false;
    expect(costs()).toEqual([2, 3, Infinity]);
    crate.enabled = true;
    rug.destroy();
    expect(costs()).toEqual([Infinity, 3, Infinity]);
    crate.destroy();
    crate.enabled = true;
    game.step();
    expect(costs()).toEqual([0.5, 3, Infinity]);
  });

  test("with a terrain is open to those whose table names it, unless another lies there too", async () => {
    const { game, nav, agentAt } = startLevel(["....."]);
    nav.addObstacle(boxOn(2, 0), { terrain: "door" });
    const hero = agentAt(cell(0, 0));
    expect(await game.settle(hero.moveTo(cell(4, 0)))).toBe("closest");
    expect(nav.grid.terrainAt(hero.cellAhead)).toBe("door");
    hero.setRules({ terrain: { door: 1 } });
    expect(await game.settle(hero.moveTo(cell(4, 0)))).toBe("arrived");
    nav.addObstacle(boxOn(2, 0));
    expect([nav.costAt(cell(2, 0), hero.rules), nav.costAt(cell(2, 0), { terrain: { "*": 1 } })]).toEqual([
      Infinity,
      1,
    ]);
  });

  test("of an array has members that come, go and turn inactive", () => {
    const { game, nav } = startLevel(["...."]);
    const things = [boxOn(0, 0), boxOn(1, 0), boxOn(1, 0)];
    const obstacle = nav.addObstacle(things);
    things.splice(1, 1, boxOn(3, 0));
    things[0].active = false;
    game.step();
    expect([0, 1, 2, 3].map((col) => nav.costAt(cell(col, 0)))).toEqual([1, Infinity, 1, Infinity]);
    const { grid } = nav;
    nav.destroy();
    expect([obstacle.cells, grid.costAt(cell(3, 0))]).toEqual([[], 1]);
  });

  test("that moves onto a route sends the agent round", async () => {
    const { game, nav, agentAt } = startLevel(openRows(6, 2));
    const [crate, agent] = [boxOn(3, 1), agentAt(cell(0, 0))];
    const cells = cellsWalked(agent);
    nav.addObstacle(crate);
    const move = agent.moveTo(cell(5, 0));
    game.step(5);
    crate.y = 0;
    expect(await game.settle(move)).toBe("arrived");
    expect(cells).toContainEqual(cell(3, 1));
  });

  test("that has an agent of its own does not stand in its own way", async () => {
    const { game, nav } = startLevel(["...."]);
    const cart = { x: 16, y: 16, width: 2, height: 2 };
    const obstacle = nav.addObstacle(cart);
    expect(await game.settle(nav.agent(cart).moveTo(cell(3, 0)))).toBe("arrived");
    expect(obstacle.cells).toEqual([cell(3, 0)]);
  });

  test.each([
    [undefined, {}, /obstacle/],
    [{ x: 0, y: 0 }, {}, /width/],
    [[boxOn(0, 0), "crate"], {}, /"crate"/],
    [boxOn(0, 0), { cost: 0 }, /cost/],
    [boxOn(0, 0), { cost: "3" }, /cost/],
    [boxOn(0, 0), { terrain: 3 }, /terrain/],
    [boxOn(0, 0), { costs: 3 }, /costs/],
  ])("%j with %j is refused, and changes nothing", (thing, options, message) => {
    const { nav } = startLevel([".."]);
    expect(() => nav.addObstacle(thing, options)).toThrow(message);
    expect(nav.costAt(cell(0, 0))).toBe(1);
  });
});
