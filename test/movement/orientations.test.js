import { describe, expect, test } from "vitest";
import { landscapeRows, openRows, SHAPES } from "../support/tilemaps.js";
import { cell, cellsWalked, distance, expectAt, logOf, withOpenCells, startLevel, trail } from "./level.js";

describe.each(Object.keys(SHAPES))("on a %s map", (shape) => {
  const startLandscape = () => withOpenCells(startLevel(landscapeRows(20, 3, 1 / 16), { shape }));

  test.each([{}, { smooth: true }, { solid: true }, { smooth: true, diagonal: "always" }])(
    "a walk with %o takes the time of its preview",
    async (options) => {
      const { game, nav, agentAt, anyCell } = startLandscape();
      const agent = agentAt(anyCell(), { ...options, tilesPerSecond: 10 });
      for (let trip = 0; trip < 12; trip++) {
        const goal = anyCell();
        const preview = nav.findPath(agent, goal);
        const cells = cellsWalked(agent);
        agent.moveTo(goal);
        const points = trail(game, agent);
        expect(points.length - 1).toBe(Math.max(1, Math.ceil(preview.duration * 0.06 - 1e-6)));
        if (!options.smooth) expect(cells).toEqual(preview.cells);
        if (!options.diagonal) expect(points.filter((point) => nav.costAt(point) === Infinity)).toEqual([]);
        expectAt(agent.sprite, preview.waypoints.at(-1));
        expectAt(agent.sprite, nav.centerOf(goal));
      }
    },
  );

  test("a smooth walker keeps out of walls and never jumps, however often its order changes", async () => {
    const { game, nav, agentAt, anyCell, random } = startLandscape();
    const agent = agentAt(anyCell(), { smooth: true, constantSpeed: true, tilesPerSecond: 6 });
    for (let frame = 0; frame < 3000; frame++) {
      const before = { x: agent.sprite.x, y: agent.sprite.y };
      if (random() < 0.1) agent.moveTo(anyCell());
      game.step();
      expect(nav.costAt(agent.sprite)).toBeLessThan(Infinity);
      expect(distance(before, agent.sprite)).toBeLessThan(4.6);
    }
  });

  test("a unit faces where it goes on the screen, and turns once", async () => {
    const { game, nav, agentAt } = startLevel(openRows(21), { shape });
    const ways = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };
    for (const [facing, [dx, dy]] of Object.entries(ways)) {
      const agent = agentAt(cell(10, 10), { facing: facing === "up" ? "down" : "up" });
      const turns = logOf(agent, ["turn"]);
      const { x, y } = agent.sprite;
      await game.settle(agent.moveTo(nav.cellAt({ x: x + 192 * dx, y: y + 96 * dy })));
      expect(turns).toEqual([`turn ${facing}`]);
    }
  });
});

describe.each(["oblong", "isometric", "staggered"])("a big unit on a %s map", (shape) => {
  test.each([2, 3, { cols: 3, rows: 1 }])("of size %o stands at the middle of its cells", async (size) => {
    const { game, nav, agentAt } = startLevel(openRows(16), { shape });
    const wagon = agentAt(cell(3, 2), { size });
    for (const goal of [cell(8, 9), cell(5, 6)]) {
      const centres = nav
        .finder({ size })
        .footprint(goal)
        .map((covered) => nav.centerOf(covered));
      const mean = (axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length;
      const middle = { x: mean("x"), y: mean("y") };
      expect(await game.settle(wagon.moveTo(middle))).toBe("arrived");
      expectAt(wagon.sprite, middle);
      expect(wagon.cell).toEqual(goal);
    }
  });
});

test("a big unit is refused on hexes", async () => {
  const { agentAt } = startLevel(openRows(8), { shape: "pointy hex" });
  expect(() => agentAt(cell(0, 0), { size: 2 })).toThrow(/size/);
});
