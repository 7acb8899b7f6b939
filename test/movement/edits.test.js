import { describe, expect, test } from "vitest";
import { openRows } from "../support/tilemaps.js";
import { cell, cellsWalked, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

const KINDS = [{}, { smooth: true }, { solid: true }];

describe.each(KINDS)("an agent with %o", (options) => {
  test("turns back from a wall that goes up on the cell it is entering", async () => {
    const { game, nav, agentAt } = startLevel(openRows(4, 1));
    const agent = agentAt(cell(0, 0), options);
    const move = agent.moveTo(cell(3, 0));
    game.step(20);
    nav.setCost(cell(2, 0), Infinity);
    const points = trail(game, agent);
    expect(Math.max(...points.map(({ x }) => x))).toBeLessThan(64);
    expect(longestHop(points)).toBeLessThan(2.2);
    expect(await move).toBe("closest");
    expectAt(agent.sprite, nav.centerOf(cell(1, 0)));
  });

  test("stops short of a fence that goes up right in front of it", async () => {
    const { game, nav, agentAt } = startLevel(openRows(4, 1));
    const agent = agentAt(cell(0, 0), options);
    const move = agent.moveTo(cell(3, 0));
    game.step(18);
    nav.setEdge(cell(1, 0), "right", "wall");
    expect(await game.settle(move)).toBe("closest");
    expect(agent.cell).toEqual(cell(1, 0));
  });

  test("keeps its route and its time through edits elsewhere in every frame", async () => {
    const { game, nav, agentAt } = startLevel(openRows(9));
    const agent = agentAt(cell(0, 0), options);
    agent.moveTo(cell(8, 0));
    game.step();
    const { route } = agent;
    for (let frame = 1; frame < 119; frame++) {
      nav.setCost(cell(frame % 9, 1 + (frame % 7)), frame % 2 ? Infinity : 2);
      game.step();
    }
    expect(agent.route).toBe(route);
    game.step();
    expect(agent.isMoving).toBe(false);
  });

  test.each([
    ["keeps to it when the ground behind changes", cell(1, 0), 1.1, true],
    ["keeps to it when a wall goes up behind", cell(1, 0), Infinity, true],
    ["keeps to it when the ground ahead changes, unless that spoils a smooth line", cell(6, 1), 0.5, !options.smooth],
    ["leaves it for a wall on this stretch", cell(5, 0), Infinity, false],
    ["leaves it for a wall on a later stretch", cell(3, 2), Infinity, false],
  ])("that was given the long way round %s", async (_, edited, cost, keepsToIt) => {
    const { game, nav, agentAt } = startLevel([".......", ".#####.", "......."]);
    const agent = agentAt(cell(0, 0), options);
    const cells = cellsWalked(agent);
    const move = agent.moveAlong(nav.findPath(agent, cell(0, 2), { avoid: [cell(0, 1)] }));
    game.stepUntil(() => agent.cell.col === 3);
    nav.setCost(edited, cost);
    expect(await game.settle(move)).toBe("arrived");
    expect(Math.max(...cells.map(({ col }) => col))).toBe(keepsToIt ? 6 : 3);
  });

  test("waits out a link's cost, tells the game, and jumps", async () => {
    const { game, nav, agentAt } = startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0), { cost: 2, name: "stairs" });
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent, ["cell", "link"]);
    agent.on("link", (_link, to, duration) => log.push(to, duration));
    agent.moveTo(cell(4, 0));
    const points = trail(game, agent);
    expect(log).toEqual(["cell 1,0", "link stairs", cell(3, 0), 500, "cell 3,0", "cell 4,0"]);
    expect(points).toHaveLength(61);
    expect(points.filter((point) => nav.costAt(point) === Infinity)).toEqual([]);
  });
});

test.each([{}, { solid: true }])(
  "an agent with %o goes on from where a handler puts it as it turns back",
  async (options) => {
    const { game, nav, agentAt } = startLevel(openRows(6, 1));
    const agent = agentAt(cell(0, 0), options);
    const move = agent.moveTo(cell(5, 0));
    game.step(20);
    agent.once("turn", () => Object.assign(agent.sprite, nav.centerOf(cell(3, 0))));
    nav.setCost(cell(2, 0), Infinity);
    expect(await game.settle(move)).toBe("arrived");
  },
);

test.each([cell(1, 1), cell(2, 1)])(
  "a smooth agent does not run along the edge of a new hex wall at %o",
  async (wall) => {
    const { game, nav, agentAt } = startLevel(openRows(5), { shape: "pointy hex" });
    const agent = agentAt(cell(2, 0), { smooth: true });
    const move = agent.moveTo(cell(2, 2));
    game.step(2);
    nav.setCost(wall, Infinity);
    const { x, y } = nav.centerOf(wall);
    const beside = trail(game, agent).filter((point) => Math.abs(point.y - y) < 8);
    expect(Math.min(...beside.map((point) => Math.abs(point.x - x)))).toBeGreaterThan(17);
    expect(await move).toBe("arrived");
  },
);

test.each([cell(1, 1), cell(2, 1)])(
  "a smooth agent leaves the edge of a hex at once when %o is walled",
  async (wall) => {
    const { game, nav, agentAt } = startLevel(openRows(5), { shape: "pointy hex" });
    const agent = agentAt(cell(2, 0), { smooth: true });
    const move = agent.moveTo(cell(2, 2));
    game.step(11);
    const { x } = agent.sprite;
    nav.setCost(wall, Infinity);
    game.step();
    expect(Math.abs(agent.sprite.x - x)).toBeGreaterThan(0.5);
    expect(await game.settle(move)).toBe("arrived");
  },
);

test("a smooth agent that set off from beside a centre minds a wall on its own line", async () => {
  const { game, nav, agentAt } = startLevel(openRows(11, 2));
  const agent = agentAt(cell(0, 1), { smooth: true });
  agent.sprite.y += 14;
  const move = agent.moveTo(cell(10, 0));
  game.step(2);
  nav.setCost(cell(6, 1), Infinity);
  expect(trail(game, agent).filter((point) => nav.costAt(point) === Infinity)).toEqual([]);
  expect(await move).toBe("arrived");
});

test("an agent without diagonals walks a smooth route as it was given", async () => {
  const { game, nav, agentAt } = startLevel(openRows(4));
  const agent = agentAt(cell(0, 0), { diagonal: "never" });
  const route = nav.findPath(agent, cell(3, 3), { smooth: true });
  agent.moveAlong(route);
  expect(agent.route).toBe(route);
  expect(trail(game, agent).filter(({ x, y }) => Math.abs(x - y) > 1e-6)).toEqual([]);
});

test("an agent glides along the links that it is told to", async () => {
  const { game, nav, agentAt } = startLevel([".###."]);
  nav.addLink(cell(0, 0), cell(4, 0), { cost: 4, name: "ferry" });
  const agent = agentAt(cell(0, 0), { glideOn: ({ name }) => name === "ferry" });
  agent.moveTo(cell(4, 0));
  game.step(30);
  expectAt(agent.sprite, nav.centerOf(cell(2, 0)));
});

test("a removed link and a new fence are edits like any other", async () => {
  const { game, nav, agentAt } = startLevel(["....#.."]);
  const link = nav.addLink(cell(3, 0), cell(5, 0));
  const agent = agentAt(cell(0, 0));
  const move = agent.moveTo(cell(6, 0));
  game.step(5);
  nav.removeLink(link);
  nav.setEdge(cell(2, 0), "right", "wall");
  expect(await game.settle(move)).toBe("closest");
  expect(agent.cell).toEqual(cell(2, 0));
  nav.clearEdge(cell(2, 0), "right");
  expect(nav.findPath(agent, cell(3, 0)).cost).toBe(1);
});

test("an agent that waits to jump never glides, however often the ends of its link are shut", () => {
  const { game, nav, agentAt } = startLevel([".###."]);
  nav.addLink(cell(0, 0), cell(4, 0), { cost: 4 });
  const agent = agentAt(cell(0, 0));
  const places = new Set();
  game.watchers.push(() => places.add(agent.sprite.x));
  agent.moveTo(cell(4, 0));
  game.step(10);
  agent.paused = true;
  nav.setCost(cell(4, 0), Infinity);
  game.step();
  nav.clearCost(cell(4, 0));
  nav.setCost(cell(0, 0), Infinity);
  agent.paused = false;
  game.step(120);
  expect([...places]).toEqual([16, 144]);
});

test.each([true, false])(
  "an agent does not give up on a door that opens at the last moment, closest: %s",
  async (closest) => {
    const { game, nav, agentAt } = startLevel([".#."]);
    const agent = agentAt(cell(0, 0), { tilesPerSecond: 0 });
    const move = agent.moveTo(cell(2, 0), { closest });
    game.step();
    nav.setCost(cell(1, 0), 1);
    agent.tilesPerSecond = 4;
    expect(await game.settle(move)).toBe("arrived");
  },
);
