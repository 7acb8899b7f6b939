import { describe, expect, test } from "vitest";
import { seededRandom } from "../support/maps.js";
import { landscapeRows, openRows } from "../support/tilemaps.js";
import { cell, distance, expectAt, logOf, startLevel } from "./level.js";

/** A weighted map on which a long search takes many updates. */
function startCountry(side, workBudget = 2000) {
  const level = startLevel(landscapeRows(side, 7), { options: { prepare: "never" } });
  const openNear = (col, row) =>
    level.nav.findPath(cell(side >> 1, side >> 1), cell(col, row), { closest: true }).cells.at(-1);
  level.nav.workBudget = workBudget;
  return { ...level, openNear };
}

/** Counts the updates in which a sprite stood still. */
function countHalts(game, agents) {
  const count = { halts: 0 };
  let before = agents.map(({ sprite }) => ({ ...sprite }));
  game.watchers.push(() => {
    count.halts += agents.filter(({ sprite }, index) => distance(sprite, before[index]) === 0).length;
    before = agents.map(({ sprite }) => ({ ...sprite }));
  });
  return count;
}

describe.each([{}, { smooth: true }, { solid: true }])("agents with %o on a large map", (options) => {
  test.each([
    ["the same goal", () => 0],
    ["a goal that shifts", (frame) => frame % 40],
  ])("get going and walk on when they are given %s in every update", (_, shiftIn) => {
    const { game, nav, agentAt, openNear } = startCountry(256);
    const agents = [0, 1, 2, 3, 4].map((index) => agentAt(openNear(5, 5 + 40 * index), options));
    const gaps = () => agents.map((agent) => nav.grid.lattice.distance(agent.cell, cell(250, 220)));
    const hold = (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        for (const agent of agents) agent.moveTo(cell(250, 200 + shiftIn(frame)));
        game.step();
      }
    };
    const before = gaps();
    hold(300);
    const count = countHalts(game, agents);
    hold(600);
    expect(count.halts).toBe(0);
    gaps().forEach((gap, index) => expect(before[index] - gap).toBeGreaterThan(25));
  });

  test("keep to a legal way while a far cost flips", () => {
    const { game, nav, agentAt, openNear } = startCountry(256, 20_000);
    const goal = openNear(250, 250);
    const agents = Array.from({ length: 30 }, (_, index) => agentAt(openNear(5, 8 * index), options));
    for (const agent of agents) agent.moveTo(goal);
    game.stepUntil(() => agents.every((agent) => agent.route));
    const count = countHalts(game, options.solid ? agents.slice(0, 1) : agents);
    for (let second = 0; second < 5; second++) {
      nav.setCost(goal, 1 + (second % 2));
      game.step(60);
    }
    expect(count.halts).toBe(0);
  });

  test("get their route on a map that never rests", () => {
    const { game, nav, agentAt, openNear } = startCountry(256);
    const random = seededRandom(1);
    const agent = agentAt(openNear(2, 2), options);
    const anyCell = () => cell(20 + Math.floor(200 * random()), 20 + Math.floor(200 * random()));
    game.watchers.push(() => {
      for (let edit = 0; edit < 20; edit++) nav.setCost(anyCell(), [Infinity, 0.5, 1, 2][edit % 4]);
    });
    agent.moveTo(openNear(250, 250));
    expect(game.stepUntil(() => agent.route)).toBeLessThan(5);
  });
});

test("the followers of a flow field walk on while a door by its goal opens and shuts", () => {
  const { game, nav, agentAt, openNear } = startCountry(512, 5000);
  const goal = openNear(500, 500);
  const field = nav.flowField(goal);
  const agents = [0, 1, 2, 3].map((index) => agentAt(openNear(5, 5 + 100 * index)));
  const door = nav.findPath(agents[0], goal).cells.at(-3);
  let frame = 0;
  game.watchers.push(() => frame++ % 15 === 0 && nav.setCost(door, frame % 2 ? Infinity : 1));
  for (const agent of agents) agent.moveAlong(field);
  game.stepUntil(() => agents.every((agent) => !agent.isWaiting), { limit: 5 });
  const count = countHalts(game, agents);
  game.step(300);
  expect(count.halts).toBe(0);
});

describe("a loop of awaited orders lets timers run", () => {
  /** Runs the loops for 60 ms, and returns how many orders they gave. A loop that starves the timer hits the limit. */
  async function ordersGiven(...loops) {
    let [count, isOver] = [0, false];
    setTimeout(() => (isOver = true), 60);
    const run = async (give) => {
      while (!isOver && ++count < 10_000) await give();
    };
    await Promise.race(loops.map(run));
    return count;
  }

  test.each([
    ["of a destroyed agent", ({ agent }) => (agent.destroy(), [() => agent.moveTo(cell(2, 0))])],
    ["of a world that has ended", ({ nav, agent }) => (nav.destroy(), [() => nav.moveGroup([agent], cell(2, 0))])],
    ["of an empty group", ({ nav }) => [() => nav.moveGroup([], cell(2, 0))]],
    ["of keys, while paused", ({ agent }) => ((agent.paused = true), [() => agent.step("left")])],
    ["that interrupts another", ({ agent }) => [0, 2].map((col) => () => agent.moveTo(cell(col, 0)))],
  ])("%s", async (_, loopsOf) => {
    const { nav, agentAt } = startLevel(["..."]);
    expect(await ordersGiven(...loopsOf({ nav, agent: agentAt(cell(1, 0)) }))).toBeLessThan(100);
  });

  test("of a guard that is walled in", async () => {
    const { nav, agentAt } = startLevel([".#."]);
    const guard = agentAt(cell(0, 0));
    const ticks = setInterval(() => nav.update(16), 5);
    expect(await ordersGiven(() => guard.moveTo(cell(2, 0)))).toBeLessThan(100);
    clearInterval(ticks);
  });
});

describe("moveThrough", () => {
  test.each([{}, { smooth: true }, { solid: true }])("is one walk that loses no time, with %o", async (options) => {
    const { game, agentAt } = startLevel(openRows(4));
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent, ["start", "end"]);
    const goals = new Set();
    game.watchers.push(() => goals.add(JSON.stringify(agent.goal)));
    const move = agent.moveThrough([cell(0, 0), cell(3, 0), cell(3, 3), cell(1, 3)]);
    expect(game.stepUntil(() => !agent.isMoving, { fps: 7 })).toBe(2);
    expect([await move, agent.cell, log]).toEqual(["arrived", cell(1, 3), ["start", "end arrived"]]);
    expect([...goals].map((goal) => goal && JSON.parse(goal))).toEqual([cell(3, 0), cell(3, 3), cell(1, 3), undefined]);
  });

  test("loops until another order", async () => {
    const { game, nav, agentAt } = startLevel(openRows(3, 1));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent, ["start", "end"]);
    const patrol = agent.moveThrough([cell(2, 0), cell(0, 0)], { loop: true });
    game.step(10 * 60 + 15);
    expectAt(agent.sprite, nav.centerOf(cell(1, 0)));
    agent.stop();
    expect([await patrol, log]).toEqual(["interrupted", ["start"]]);
  });

  test("goes as near as it can to a place that is shut, or ends there on request", async () => {
    const { game, agentAt } = startLevel(["...#."]);
    const places = [cell(4, 0), cell(0, 0)];
    const [lenient, strict] = [agentAt(cell(1, 0)), agentAt(cell(1, 0))];
    const log = logOf(lenient, ["cell"]);
    const moves = [lenient.moveThrough(places), strict.moveThrough(places, { closest: false })];
    expect(await game.settle(Promise.all(moves))).toEqual(["arrived", "unreachable"]);
    expect(log).toEqual(["cell 2,0", "cell 1,0", "cell 0,0"]);
  });

  test("rests in a loop that gets nowhere, and sets off when it can", () => {
    const { game, nav, agentAt } = startLevel([".#.."]);
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent, ["cell"]);
    agent.moveThrough([cell(2, 0), cell(3, 0)], { loop: true });
    game.step(120);
    expect(agent.isMoving).toBe(false);
    nav.setCost(cell(1, 0), 1);
    game.step(120);
    expect(log).toContain("cell 3,0");
  });

  test("returns from an update though its loop takes no time", () => {
    const { game, nav, agentAt } = startLevel([".#."]);
    nav.addLink(cell(0, 0), cell(2, 0), { cost: 0 });
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent, ["cell"]);
    agent.moveThrough([cell(2, 0), cell(0, 0)], { loop: true });
    game.step();
    expect(log).toHaveLength(200);
  });

  test.each([
    [[], {}, /one place or more/],
    [cell(0, 0), {}, /an array/],
    [[cell(0, 0)], { loop: "yes" }, /loop/],
    [[cell(0, 0)], { budget: 3 }, /budget/],
  ])("refuses %j with %j", (places, options, message) => {
    expect(() => startLevel([".."]).agentAt(cell(0, 0)).moveThrough(places, options)).toThrow(message);
  });
});

describe("setRules", () => {
  const NO_SWIMMING = { terrain: { river: Infinity } };

  test.each([{}, { smooth: true }, { solid: true }])(
    "keeps the order, the listeners and the time, with %o",
    async (options) => {
      const { game, agentAt } = startLevel(["....~.."]);
      const agent = agentAt(cell(0, 0), { ...options, ...NO_SWIMMING });
      const log = logOf(agent);
      const move = agent.moveTo(cell(6, 0));
      game.step(20);
      agent.setRules({ terrain: { river: 1 } });
      expect(game.stepUntil(() => !agent.isMoving) * 60).toBeCloseTo(70);
      expect(await move).toBe("arrived");
      expect(log).toEqual(["start", ...[1, 2, 3, 4, 5, 6].map((col) => `cell ${col},0`), "end arrived"]);
    },
  );

  test.each(["moveTo", "chase", "approach", "route", "field", "moveThrough"])(
    "takes a %s off ground that is now barred",
    async (order) => {
      const { game, nav, agentAt } = startLevel(["..~..", "....."]);
      const agent = agentAt(cell(0, 0), { terrain: { river: 0.5 }, solid: true });
      const goal = cell(4, 0);
      const ways = { route: nav.findPath(agent, goal), field: nav.flowField(goal, agent.rules) };
      const move = ways[order] ? agent.moveAlong(ways[order]) : agent[order](order === "moveThrough" ? [goal] : goal);
      const log = logOf(agent, ["cell"]);
      agent.once("cell", () => agent.setRules(NO_SWIMMING));
      expect(await game.settle(move)).toBe("arrived");
      expect(log).not.toContain("cell 2,0");
    },
  );

  test("changes a solid agent's size, and leaves the rules that it does not name", async () => {
    const { game, nav, agentAt } = startLevel(openRows(6));
    const agent = agentAt(cell(2, 2), { solid: true, diagonal: "never" });
    agent.setRules({ size: 2 });
    expect(agent.rules).toMatchObject({ diagonal: "never", size: { cols: 2, rows: 2 } });
    await game.settle(agent.moveTo(cell(4, 4)));
    expect(nav.agentsAt(cell(5, 5))).toEqual([agent]);
    expect(await game.settle(agentAt(cell(0, 0), { solid: true }).moveTo(cell(5, 5)))).toBe("closest");
  });

  test("refuses a bad rule, and changes nothing", () => {
    const agent = startLevel([".."]).agentAt(cell(0, 0));
    const { rules } = agent;
    expect(() => agent.setRules({ terrain: { lava: 1 } })).toThrow(/lava/);
    expect(() => agent.setRules({ solid: true })).toThrow(/solid/);
    expect(agent.rules).toBe(rules);
  });
});

test("goal is the place that the order leads to", () => {
  const { game, nav, agentAt } = startLevel([".#..", ".#..", "...."]);
  const agent = agentAt(cell(0, 0));
  const goals = [cell(2, 0), cell(1, 2)];
  const goalOf = (give) => (give(), game.step(), agent.goal);
  expect(agent.goal).toBeUndefined();
  expect(goalOf(() => agent.moveTo(goals))).toEqual(cell(1, 2));
  expect(goalOf(() => agent.moveTo(cell(1, 0)))).toEqual(cell(1, 0));
  expect(goalOf(() => agent.moveAlong(nav.flowField(goals)))).toEqual(cell(1, 2));
  expect(goalOf(() => agent.moveAlong(nav.findPath(agent, cell(3, 0))))).toEqual(cell(3, 0));
  expect(goalOf(() => agent.chase(agentAt(cell(3, 2))))).toEqual(cell(3, 2));
  expect(goalOf(() => agent.stop())).toBeUndefined();
});
