import { PathfindingPlugin } from "phaser-pathfinder";
import { expect, test } from "vitest";
import { startGame } from "../../support/game.js";
import { cacheMap, makeMap, openRows } from "../../support/tilemaps.js";
import { cell, logOf, startLevel } from "./level.js";

const listenerCount = (emitter) => emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);

/** One of every kind of promise, left pending. */
function busy(game, nav) {
  const [a, b, c] = [0, 1, 2].map((row) => nav.agent(game.scene.add.sprite(16, 16 + 32 * row), { solid: row === 2 }));
  const orders = [a.moveTo(cell(7, 7)), b.moveAlong(nav.flowField(cell(7, 0))), c.chase(a, { keepFollowing: true })];
  game.step(3);
  return Promise.all([...orders, nav.requestPath(a, cell(7, 7)).then(({ reason }) => reason)]);
}

const ALL_DESTROYED = Array(4).fill("destroyed");

test("100 restarts settle every promise and leave no listener", async () => {
  const game = await startGame({ plugin: PathfindingPlugin });
  const { scene } = game;
  cacheMap(game, openRows(8));
  const counts = new Set();
  for (let restart = 0; restart < 100; restart++) {
    const outcomes = busy(game, scene.pathfinding.add(makeMap(game).map));
    scene.scene.restart();
    game.step(2);
    expect(await outcomes).toEqual(ALL_DESTROYED);
    counts.add(listenerCount(scene.events) + listenerCount(game.game.events));
  }
  expect(counts.size).toBe(1);
  const nav = scene.pathfinding.add(makeMap(game).map);
  expect(await game.settle(nav.agent(scene.add.sprite(16, 16)).moveTo(cell(2, 2)))).toBe("arrived");
});

test.each([
  ["a stopped scene", ({ scene }) => scene.scene.stop()],
  ["a removed scene", ({ scene }) => scene.scene.remove()],
  ["a destroyed map", ({ map }) => map.destroy()],
  ["a destroyed NavMap", ({ nav }) => nav.destroy()],
])("%s settles every promise, and later calls say why", async (_name, end) => {
  const level = await startLevel(openRows(8));
  const { game, nav, agentAt } = level;
  const idle = agentAt(cell(4, 4));
  const outcomes = busy(game, nav);
  end(level);
  game.step(2);
  expect(await outcomes).toEqual(ALL_DESTROYED);
  expect(await idle.moveTo(cell(0, 0))).toBe("destroyed");
  expect(await nav.moveGroup([idle], cell(0, 0))).toEqual(["destroyed"]);
  expect(() => nav.findPath(cell(0, 0), cell(1, 1))).toThrow(/has ended/);
});

test("a destroyed game settles every promise", async () => {
  const { game, nav } = await startLevel(openRows(8));
  const orders = busy(game, nav);
  game.destroy();
  expect((await orders).slice(0, 3)).toEqual(ALL_DESTROYED.slice(1));
});

test("a destroyed sprite ends its order with no end event, and frees its cell", async () => {
  const { game, agentAt } = await startLevel(openRows(5, 1));
  const [doomed, other] = [2, 0].map((col) => agentAt(cell(col, 0), { solid: true }));
  const log = logOf(doomed);
  const move = doomed.moveTo(cell(4, 0));
  game.step(3);
  doomed.sprite.destroy();
  expect(await move).toBe("destroyed");
  expect(await game.settle(other.moveTo(cell(4, 0)))).toBe("arrived");
  expect(log).toEqual(["start"]);
});

test("a pooled sprite's new agent replaces its old one, and leaves no listener", async () => {
  const { nav, spriteAt } = await startLevel(openRows(3));
  const sprite = spriteAt(cell(0, 0));
  const before = listenerCount(sprite);
  const move = nav.agent(sprite).moveTo(cell(2, 2));
  nav.agent(sprite).destroy();
  expect(await move).toBe("destroyed");
  expect(listenerCount(sprite)).toBe(before);
});

test("a scene may hold several maps", async () => {
  const { game, scene, nav, agentAt } = await startLevel(openRows(4));
  cacheMap(game, [".#.", "..."]);
  const { map, layer } = makeMap(game);
  layer.setPosition(320, 0);
  const second = scene.pathfinding.add(map).agent(scene.add.sprite(336, 16));
  const moves = Promise.all([agentAt(cell(0, 0)).moveTo(cell(3, 3)), second.moveTo(cell(2, 0))]);
  game.step(5);
  nav.destroy();
  expect(await game.settle(moves)).toEqual(["destroyed", "arrived"]);
  expect(second.sprite.x).toBe(400);
});

test("the plugin may come through the loader, anew at each restart", async () => {
  const preload = (scene) => scene.load.scenePlugin("late", PathfindingPlugin, "late", "late");
  const game = await startGame({ preload });
  const { scene } = game;
  const counts = new Set();
  for (let restart = 0; restart < 4; restart++) {
    scene.scene.restart();
    game.step(3);
    counts.add(scene.events.listenerCount("postupdate"));
  }
  expect(counts.size).toBe(1);
  cacheMap(game, openRows(5, 1));
  const agent = scene.late.add(makeMap(game).map).agent(scene.add.sprite(16, 16));
  expect(await game.settle(agent.moveTo(cell(4, 0)))).toBe("arrived");
});
