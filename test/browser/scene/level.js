import { PathfindingPlugin } from "phaser-pathfinder";
import { expect } from "vitest";
import { startGame } from "../../support/game.js";
import { cacheMap, makeMap } from "../../support/tilemaps.js";

export const cell = (col, row) => ({ col, row });

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function expectAt(point, { x, y }) {
  expect(point.x).toBeCloseTo(x, 6);
  expect(point.y).toBeCloseTo(y, 6);
}

/** A running game with one map, drawn as rows of text. Its searches are not rationed, so that no test depends on a clock. */
export async function startLevel(rows, { shape, options, ...config } = {}) {
  const game = await startGame({ plugin: PathfindingPlugin, ...config });
  const { scene } = game;
  scene.pathfinding.frameBudget = Infinity;
  cacheMap(game, rows, shape);
  const { map, layer } = makeMap(game, shape);
  const nav = scene.pathfinding.add(map, options);
  const spriteAt = (place, rules) => {
    const { x, y } = nav.centerOf(place, rules);
    return scene.add.sprite(x, y, game.addTexture("unit", 16, 24));
  };
  const agentAt = (place, agentOptions = {}) => nav.agent(spriteAt(place, { size: agentOptions.size }), agentOptions);
  return { game, scene, map, layer, nav, spriteAt, agentAt };
}

/** Lists an agent's events as they come, such as "start", "cell 1,0" and "end arrived". */
export function logOf(agent, names = ["start", "cell", "end"]) {
  const log = [];
  const describe = { start: () => "", cell: ({ col, row }) => ` ${col},${row}`, link: ({ name }) => ` ${name}` };
  for (const name of names) agent.on(name, (value) => log.push(name + (describe[name]?.(value) ?? ` ${value}`)));
  return log;
}

/** The cells that an agent reaches, from the one it is on. */
export function cellsWalked(agent) {
  const cells = [agent.cell];
  agent.on("cell", (reached) => cells.push(reached));
  return cells;
}

/** Steps until the agent is at rest, and returns where its sprite was in each frame. */
export function trail(game, agent, options) {
  const points = [];
  game.stepUntil(() => points.push({ x: agent.sprite.x, y: agent.sprite.y }) && !agent.isMoving, options);
  return points;
}

export const longestHop = (points) =>
  Math.max(...points.slice(1).map((point, index) => distance(point, points[index])));
