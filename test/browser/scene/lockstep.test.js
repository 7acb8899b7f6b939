import { Grid, PathfindingPlugin } from "phaser-pathfinder";
import { describe, expect, test } from "vitest";
import { commands } from "vitest/browser";
import { startGame } from "../../support/game.js";
import { ROWS, startMatch, TICK, TICKS } from "../../support/lockstep.js";
import { cell, expectAt, startLevel } from "./level.js";

describe("lockstep", () => {
  test.each([
    ["orthogonal", "background", 144],
    ["orthogonal", "background", 13],
    ["orthogonal", "now", 60],
    ["orthogonal", "never", 60],
    ["isometric", "background", 60],
    ["staggered", "background", 30],
    ["pointy hex", "background", 60],
  ])("on a %s map, prepared %s, at %i fps, gives Node's routes, events and positions", async (shape, prepare, fps) => {
    const { game, scene, nav } = await startLevel(ROWS, { shape, options: { lockstep: true, prepare } });
    scene.pathfinding.frameBudget = 0.01;
    const { log, tick } = startMatch(nav, ({ x, y }) => scene.add.zone(x, y), fps);
    let [owed, ticks] = [0, 0];
    scene.events.on("update", (_time, delta) => {
      for (owed += delta; owed >= TICK && ticks < TICKS; owed -= TICK, ticks++) tick();
    });
    game.stepUntil(() => ticks === TICKS, { fps });

    const served = JSON.parse(await commands.playInNode({ shape, prepare, seed: fps }));
    expect(served.filter(([, name]) => name === "cell").length).toBeGreaterThan(1000);
    const firstDifference = served.findIndex((entry, index) => JSON.stringify(entry) !== JSON.stringify(log[index]));
    expect(log[firstDifference]).toEqual(served[firstDifference]);
    expect(log).toHaveLength(served.length);
  });

  test("leaves all movement to the game, and sees edits of the tiles", async () => {
    const { game, nav, layer, agentAt } = await startLevel(["....."], { options: { lockstep: true } });
    const agent = agentAt(cell(0, 0));
    const move = agent.moveTo(cell(4, 0));
    game.step(60);
    expect(agent.sprite.x).toBe(16);
    layer.putTileAt(2, 3, 0);
    nav.update(5000);
    expect([await move, agent.cell]).toEqual(["closest", cell(2, 0)]);
  });

  test("is needed for update and workBudget", async () => {
    const { nav } = await startLevel(["..."]);
    expect(() => nav.update(16)).toThrow("lockstep: true");
    expect(() => (nav.workBudget = 10)).toThrow("lockstep: true");
  });
});

test("a Grid serves a scene with no Tilemap", async () => {
  const game = await startGame({ plugin: PathfindingPlugin });
  const { scene } = game;
  const grid = new Grid({ width: 3, height: 2, costs: [1, Infinity, 1, 1, 1, 1] });
  const nav = scene.pathfinding.add(grid, { tileWidth: 20, tileHeight: 10, offset: { x: 100, y: 50 } });
  const sprite = scene.add.zone(110, 55);
  nav.debug();
  expect(await game.settle(nav.agent(sprite).moveTo({ x: 159, y: 51 }))).toBe("arrived");
  expectAt(sprite, { x: 150, y: 55 });
  expect([nav.grid, nav.map]).toEqual([grid, undefined]);
  expect(() => scene.pathfinding.add(grid)).toThrow("tileWidth");
});

test("the scene's own tilemap factory is put back when the scene ends", async () => {
  const { game, scene } = await startLevel(["..."]);
  scene.scene.stop();
  game.step();
  expect([Object.hasOwn(scene.make, "tilemap"), Object.hasOwn(scene.add, "tilemap")]).toEqual([false, false]);
});
