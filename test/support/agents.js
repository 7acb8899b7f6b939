import { expect } from "vitest";
import { seededRandom } from "./maps.js";

export const cell = (col, row) => ({ col, row });

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function expectAt(point, { x, y }) {
  expect(point.x).toBeCloseTo(x, 6);
  expect(point.y).toBeCloseTo(y, 6);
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

/** A level with `anyCell`, which draws from the cells that can be reached from its first. */
export function withOpenCells(level) {
  const { nav } = level;
  const random = seededRandom(1);
  const open = nav.range(nav.findPath(cell(0, 0), cell(10, 10), { closest: true }).cells.at(-1), 999).cells;
  const anyCell = () => (({ col, row }) => cell(col, row))(open[Math.floor(random() * open.length)]);
  expect(open.length).toBeGreaterThan(200);
  return { ...level, anyCell, random };
}
