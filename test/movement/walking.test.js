import { describe, expect, test } from "vitest";
import { openRows } from "../support/tilemaps.js";
import { cell, cellsWalked, distance, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

const HILLS = ["..^^....", "..^^.#..", "=====#..", "~~~....."];

describe("time", () => {
  test.each([false, true])("is cost / tilesPerSecond at any frame rate (smooth: %s)", async (smooth) => {
    const { game, nav, agentAt } = startLevel(HILLS);
    const after = [10, 60, 240].map((fps) => {
      const agent = agentAt(cell(0, 0), { tilesPerSecond: 3, smooth });
      const { duration, cost } = nav.findPath(agent, cell(7, 0));
      agent.moveTo(cell(7, 0));
      game.step(fps, fps);
      const point = { x: agent.sprite.x, y: agent.sprite.y };
      expect(agent.timeLeft).toBeCloseTo(duration - 1000, 4);
      const seconds = 1 + game.stepUntil(() => !agent.isMoving, { fps });
      expect(duration).toBeCloseTo((1000 * cost) / 3);
      expect(seconds).toBeCloseTo(Math.ceil((cost / 3) * fps - 1e-6) / fps);
      return point;
    });
    expectAt(after[0], after[1]);
    expectAt(after[0], after[2]);
  });

  test("on a diagonal is √2 times that of a straight step", async () => {
    const { game, agentAt } = startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), { tilesPerSecond: 1 });
    agent.moveTo(cell(5, 5));
    expect(game.stepUntil(() => !agent.isMoving)).toBeCloseTo(5 * Math.SQRT2, 1);
  });

  test("ignores the ground with constantSpeed, and extra costs always", async () => {
    const { game, agentAt } = startLevel([".~~~."]);
    const [even, steered] = [agentAt(cell(0, 0), { constantSpeed: true }), agentAt(cell(0, 0))];
    even.moveTo(cell(4, 0));
    steered.moveTo(cell(4, 0), { extraCosts: [{ col: 1, row: 0, cost: 100 }] });
    expect(game.stepUntil(() => !even.isMoving)).toBe(1);
    expect(game.stepUntil(() => !steered.isMoving)).toBe(3);
  });
});

describe("events and outcomes", () => {
  test("come once each, and the end with the sprite exactly in place", async () => {
    const { game, nav, agentAt } = startLevel(openRows(4));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    agent.on("end", () => log.push({ x: agent.sprite.x, y: agent.sprite.y, isMoving: agent.isMoving }));
    expect(await game.settle(agent.moveTo(cell(2, 0)), { fps: 7 })).toBe("arrived");
    game.step(30);
    expect(log).toEqual([
      "start",
      "cell 1,0",
      "cell 2,0",
      "end arrived",
      { ...nav.centerOf(cell(2, 0)), isMoving: false },
    ]);
  });

  test.each(["on", "once", "addListener"])("%s refuses a name that never fires", async (listen) => {
    const { agentAt } = startLevel(["..."]);
    const agent = agentAt(cell(0, 0));
    expect(() => agent[listen]("arrived", () => {})).toThrow(/"arrived".*"end"|"end".*"arrived"/);
    expect(agent[listen]("end", () => {}).eventNames()).toEqual(["end"]);
  });

  test("an order to its own cell arrives with no shuffle, and the next order works", async () => {
    const { game, agentAt } = startLevel(openRows(3));
    const agent = agentAt(cell(1, 1));
    const log = logOf(agent);
    expect(await game.settle(agent.moveTo(cell(1, 1)))).toBe("arrived");
    expect(log).toEqual([]);
    expect(await game.settle(agent.moveTo(cell(2, 1)))).toBe("arrived");
  });

  test("a blocked, walled-in or off-map goal gives the closest cell, or unreachable on request", async () => {
    const { game, agentAt } = startLevel([".......", "..###..", "..#.#..", "..###..", "......."]);
    const agent = agentAt(cell(6, 2));
    expect(await game.settle(agent.moveTo(cell(3, 2)))).toBe("closest");
    expect(agent.cell).toEqual(cell(5, 2));
    expect(await game.settle(agent.moveTo({ x: 9999, y: 16 }))).toBe("closest");
    expect(agent.cell).toEqual(cell(6, 0));
    expect(await game.settle(agent.moveTo(cell(2, 2), { closest: false }))).toBe("unreachable");
    expect(agent.cell).toEqual(cell(6, 0));
  });

  test("a unit walks out of a wall, and one off the map stays there", async () => {
    const { game, agentAt } = startLevel([".#..", ".#..", "...."]);
    expect(await game.settle(agentAt(cell(1, 0)).moveTo(cell(3, 1)))).toBe("arrived");
    expect(await game.settle(agentAt(cell(-3, 0)).moveTo(cell(3, 1)))).toBe("unreachable");
  });

  test("a budget ends the move early, and holds across a new route", async () => {
    const { game, nav, agentAt } = startLevel(openRows(12, 3), { options: { diagonal: "never" } });
    const agent = agentAt(cell(0, 0));
    const cells = cellsWalked(agent);
    agent.on("cell", ({ col }) => col === 2 && nav.setCost(cell(4, 0), Infinity));
    expect(await game.settle(agent.moveTo(cell(11, 0), { budget: 6 }))).toBe("closest");
    expect(cells).toHaveLength(7);
  });

  test("stop finishes the step and ends once", async () => {
    const { game, nav, agentAt } = startLevel(openRows(6, 1));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    const move = agent.moveTo(cell(5, 0));
    game.step(20);
    agent.stop();
    expect(await move).toBe("interrupted");
    game.step(60);
    expect(log).toEqual(["start", "cell 1,0", "cell 2,0", "end interrupted"]);
    expectAt(agent.sprite, nav.centerOf(cell(2, 0)));
  });
});

describe("a new order mid-step", () => {
  test("goes on from the cell being entered, and fires neither start nor end", async () => {
    const { game, agentAt } = startLevel(openRows(5, 1));
    const agent = agentAt(cell(1, 0));
    const log = logOf(agent);
    const first = agent.moveTo(cell(4, 0));
    game.step(5);
    agent.moveTo(cell(0, 0));
    expect(longestHop(trail(game, agent))).toBeLessThan(128 / 60 + 1e-6);
    expect(await first).toBe("interrupted");
    expect(log).toEqual(["start", "cell 2,0", "cell 1,0", "cell 0,0", "end arrived"]);
  });

  test("to a blocked cell does not freeze the sprite between cells", async () => {
    const { game, nav, agentAt } = startLevel(["....#"]);
    const agent = agentAt(cell(0, 0));
    agent.moveTo(cell(3, 0));
    game.step(5);
    expect(await game.settle(agent.moveTo(cell(4, 0), { closest: false }))).toBe("unreachable");
    expectAt(agent.sprite, nav.centerOf(cell(1, 0)));
  });

  test.each([false, true])("in every frame causes no jump, no step back and no delay (smooth: %s)", async (smooth) => {
    const { game, nav, agentAt } = startLevel(openRows(20));
    const agent = agentAt(cell(0, 0), { smooth });
    const { duration } = nav.findPath(agent, cell(19, 7));
    const goal = nav.centerOf(cell(19, 7));
    const points = [];
    while (distance(agent.sprite, goal) > 0 && points.length < 999) {
      points.push({ x: agent.sprite.x, y: agent.sprite.y });
      agent.moveTo(goal);
      game.step();
    }
    expect(points.length).toBe(Math.ceil(duration * 0.06));
    expect(longestHop(points)).toBeLessThan(128 / 60 + 1e-6);
    const gaps = points.map((point) => distance(point, goal));
    expect(gaps).toEqual(gaps.toSorted((a, b) => b - a));
  });

  test("a smooth walker that is stopped never backs up to find a centre", async () => {
    const { game, nav, agentAt } = startLevel(openRows(12));
    for (let frames = 1; frames < 150; frames += 7) {
      const agent = agentAt(cell(0, 0), { smooth: true });
      agent.moveTo(cell(11, 4));
      game.step(frames);
      agent.stop();
      const along = trail(game, agent).map(({ x, y }) => 11 * x + 4 * y);
      expect(along.every((value, index) => index === 0 || value > along[index - 1] - 1e-6)).toBe(true);
      expectAt(agent.sprite, nav.centerOf(agent));
    }
  });
});

describe("handlers", () => {
  test.each([
    ["start", 0],
    ["turn", 0],
    ["cell", 1],
  ])("stop in %s lets no further step through", async (event, col) => {
    const { game, nav, agentAt } = startLevel(openRows(9, 1));
    const agent = agentAt(cell(0, 0), { tilesPerSecond: 500 });
    const log = logOf(agent, ["start", "end"]);
    agent.on(event, () => agent.stop());
    expect(await game.settle(agent.moveTo(cell(8, 0)))).toBe("interrupted");
    game.step(5);
    expectAt(agent.sprite, nav.centerOf(cell(col, 0)));
    expect(log).toEqual(["start", "end interrupted"]);
  });

  test("cell may give an order, which loses no time", async () => {
    const { game, agentAt } = startLevel(openRows(5));
    const agent = agentAt(cell(0, 0), { tilesPerSecond: 7 });
    const cells = cellsWalked(agent);
    agent.once("cell", () => agent.moveTo(cell(1, 4)));
    agent.moveTo(cell(4, 0));
    expect(game.stepUntil(() => !agent.isMoving, { fps: 3 })).toBe(1);
    expect(cells).toEqual([cell(0, 0), cell(1, 0), cell(1, 1), cell(1, 2), cell(1, 3), cell(1, 4)]);
  });

  test("end may give an order, for a patrol", async () => {
    const { game, agentAt } = startLevel(openRows(2, 1));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    agent.once("end", () => agent.moveTo(cell(0, 0)));
    expect(await game.settle(agent.moveTo(cell(1, 0)))).toBe("arrived");
    game.step(30);
    expect(log).toEqual(["start", "cell 1,0", "end arrived", "start", "cell 0,0", "end arrived"]);
  });

  test("one that throws leaves the agent in working order", async () => {
    const { game, agentAt } = startLevel(openRows(4, 1));
    const agent = agentAt(cell(0, 0));
    agent.once("cell", () => {
      throw new Error("the game's own fault");
    });
    const move = agent.moveTo(cell(3, 0));
    expect(() => game.step(30)).toThrow("own fault");
    expect(await game.settle(move)).toBe("arrived");
  });
});

describe("facing", () => {
  test("does not flicker between diagonal and straight steps", async () => {
    const { game, agentAt } = startLevel(["..####", "#..###", "##..##", "###..."], {
      options: { diagonal: "always" },
    });
    const agent = agentAt(cell(0, 0), { facing: "up" });
    const log = logOf(agent, ["turn"]);
    await game.settle(agent.moveTo(cell(5, 3)));
    await game.settle(agent.moveTo(cell(0, 0)));
    expect(log).toEqual(["turn right", "turn left"]);
  });

  test("has eight directions on request", async () => {
    const { game, agentAt } = startLevel(openRows(3));
    const agent = agentAt(cell(0, 0), { directions: 8 });
    const log = logOf(agent, ["turn"]);
    for (const goal of [cell(2, 2), cell(2, 0), cell(0, 2)]) await game.settle(agent.moveTo(goal));
    expect(log).toEqual(["turn down-right", "turn up", "turn down-left"]);
  });
});

describe("moveAlong", () => {
  test("walks the very route, though a cheaper one exists", async () => {
    const { game, nav, agentAt } = startLevel(openRows(5, 3));
    const agent = agentAt(cell(0, 0));
    const path = nav.findPath(agent, cell(4, 0), { avoid: [cell(2, 0), cell(2, 1)] });
    const cells = cellsWalked(agent);
    expect(await game.settle(agent.moveAlong(path))).toBe("arrived");
    expect(cells).toEqual(path.cells);
  });

  test("joins a route that starts elsewhere, with no jump", async () => {
    const { game, nav, agentAt } = startLevel(openRows(6, 3));
    const agent = agentAt(cell(2, 2));
    const cells = cellsWalked(agent);
    expect(await game.settle(agent.moveAlong(nav.findPath(cell(0, 0), cell(4, 0))))).toBe("arrived");
    expect(cells).toEqual([cell(2, 2), cell(2, 1), cell(2, 0), cell(3, 0), cell(4, 0)]);
  });

  test("leaves a route that has gone stale, and reports one that leads nowhere", async () => {
    const { game, nav, agentAt } = startLevel(openRows(5, 2));
    const agent = agentAt(cell(0, 0));
    const path = nav.findPath(agent, cell(4, 0));
    const cells = cellsWalked(agent);
    nav.setCost(cell(2, 0), Infinity);
    expect(await game.settle(agent.moveAlong(path))).toBe("arrived");
    expect(cells).not.toContainEqual(cell(2, 0));
    expect(await game.settle(agent.moveAlong(nav.findPath(agent, cell(2, 0))))).toBe("unreachable");
  });
});
