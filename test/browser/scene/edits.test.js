import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, cellsWalked, logOf, longestHop, startLevel, trail } from "./level.js";

const KINDS = [{}, { smooth: true }, { solid: true }];

describe.each(KINDS)("an agent with %o", (options) => {
  test("finds another way as soon as a wall goes up far ahead", async () => {
    const { game, layer, agentAt } = await startLevel(["..........", ".########.", ".........."]);
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent, ["start", "end"]);
    const cells = cellsWalked(agent);
    const move = agent.moveTo(cell(9, 0));
    game.step(20);
    layer.putTileAt(TILE["#"], 8, 0);
    expect(await game.settle(move)).toBe("arrived");
    expect(cells).not.toContainEqual(cell(3, 0));
    expect(log).toEqual(["start", "end arrived"]);
  });

  test("takes a bridge that is built off its route", async () => {
    const { game, layer, agentAt } = await startLevel([".........", "########.", "........."]);
    const agent = agentAt(cell(0, 0), options);
    const cells = cellsWalked(agent);
    const move = agent.moveTo(cell(0, 2));
    game.step(10);
    layer.putTileAt(TILE["="], 3, 1);
    expect(await game.settle(move)).toBe("arrived");
    expect(cells).toContainEqual(cell(3, 1));
  });

  test("goes on to the goal when a door opens on its way to the closest cell", async () => {
    const { game, layer, agentAt } = await startLevel(["....#.."]);
    const move = agentAt(cell(0, 0), options).moveTo(cell(6, 0));
    game.step(10);
    layer.putTileAt(TILE["."], 4, 0);
    expect(await game.settle(move)).toBe("arrived");
  });

  test("sees a wall that its own handler builds", async () => {
    const { game, layer, agentAt } = await startLevel(openRows(5, 1));
    const agent = agentAt(cell(0, 0), { ...options, tilesPerSecond: 999 });
    agent.once("cell", () => layer.putTileAt(TILE["#"], 2, 0));
    expect(await game.settle(agent.moveTo(cell(4, 0)))).toBe("closest");
    expect(agent.cell).toEqual(cell(1, 0));
  });

  test("goes on when its own handler places a bad tile, which is logged", async () => {
    const costOf = ({ index }) => (index === TILE["#"] ? -1 : undefined);
    const { game, layer, agentAt } = await startLevel(openRows(6, 3), { options: { costOf } });
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const agent = agentAt(cell(0, 0), options);
    agent.once("cell", () => layer.putTileAt(TILE["#"], 5, 2));
    expect(await game.settle(agent.moveTo(cell(5, 0)))).toBe("arrived");
    expect(logged).toHaveBeenCalledOnce();
  });
});

test("a flow field, and those who follow it, are never stale", async () => {
  const { game, nav, layer, agentAt } = await startLevel(openRows(7, 3), { options: { diagonal: "never" } });
  const field = nav.flowField([cell(6, 0)]);
  const agents = [agentAt(cell(0, 0)), agentAt(cell(1, 0), { solid: true })];
  const walks = agents.map(cellsWalked);
  const moves = Promise.all(agents.map((agent) => agent.moveAlong(field)));
  game.step(5);
  agents[1].tilesPerSecond = 5;
  layer.fill(TILE["#"], 4, 0, 1, 2);
  expect(field.costAt(cell(0, 0))).toBe(10);
  expect(field.next(cell(3, 2))).toEqual(cell(4, 2));
  expect(await game.settle(moves)).toEqual(["arrived", "arrived"]);
  for (const cells of walks) expect(cells).toContainEqual(cell(4, 2));

  layer.putTileAt(TILE["#"], 4, 2);
  expect(await game.settle(agentAt(cell(0, 0)).moveAlong(field))).toBe("unreachable");
});

test("a bridge built under a wader speeds up the rest of its step, with no jump", async () => {
  const { game, layer, agentAt } = await startLevel([".~"]);
  const agent = agentAt(cell(0, 0), { tilesPerSecond: 1 });
  agent.moveTo(cell(1, 0));
  game.step(150);
  layer.putTileAt(TILE["."], 1, 0);
  const points = trail(game, agent);
  expect(points).toHaveLength(31);
  expect(longestHop(points)).toBeCloseTo(32 / 60);
});

test("a route follows edits while the game's time stands still", async () => {
  const { game, scene, layer, agentAt } = await startLevel([".#.", ".#.", "..."]);
  const agent = agentAt(cell(0, 0));
  scene.time.timeScale = 0;
  agent.moveTo(cell(2, 0));
  game.step();
  expect(agent.timeLeft).toBeCloseTo(1500);
  layer.putTileAt(TILE["."], 1, 0);
  game.step();
  expect(agent.timeLeft).toBeCloseTo(500);
  expect(agent.pointsAhead).toEqual([16, 48, 80].map((x) => ({ x, y: 16 })));
});
