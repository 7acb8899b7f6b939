import { describe, expect, test } from "vitest";
import { openRows } from "../support/tilemaps.js";
import { cell, distance, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

const POLITE = { solid: true, givesWay: true };

describe("solid agents and links", () => {
  test("two pass each other through one link", async () => {
    const { game, nav, agentAt } = startLevel(["...#...", "...#..."]);
    nav.addLink(cell(2, 0), cell(4, 0), { cost: 2 });
    const [a, b] = [agentAt(cell(0, 0), POLITE), agentAt(cell(6, 0), POLITE)];
    const moves = Promise.all([a.moveTo(cell(6, 0)), b.moveTo(cell(0, 0))]);
    let least = Infinity;
    game.stepUntil(() => (least = Math.min(least, distance(a.sprite, b.sprite))) && !a.isMoving && !b.isMoving);
    expect(await moves).toEqual(["arrived", "arrived"]);
    expect(least).toBeGreaterThanOrEqual(16);
  });

  test("one that turns back on a link finds its cell still free", async () => {
    const { game, nav, agentAt } = startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0), { cost: 4 });
    const [first, second] = [agentAt(cell(1, 0), { solid: true }), agentAt(cell(0, 0), { solid: true })];
    const moves = Promise.all([first.moveTo(cell(4, 0)), second.moveTo(cell(3, 0))]);
    game.step(30);
    nav.setCost(cell(3, 0), Infinity);
    expect(await game.settle(moves)).toEqual(["closest", "closest"]);
    expect([first.cell, second.cell]).toEqual([cell(1, 0), cell(0, 0)]);
  });

  test("a link handler may stop the agent before it has left", async () => {
    const { game, nav, agentAt } = startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0), { cost: 4 });
    const agent = agentAt(cell(0, 0), { solid: true });
    const log = logOf(agent);
    agent.on("link", () => agent.stop());
    agent.moveTo(cell(4, 0));
    trail(game, agent);
    expect(log).toEqual(["start", "cell 1,0", "end interrupted"]);
  });
});

describe("orders from handlers", () => {
  test.each([{}, { smooth: true }, { solid: true }])(
    "a patrol from end keeps time at any frame rate, with %o",
    async (options) => {
      const times = [];
      for (const fps of [10, 240]) {
        const { game, agentAt } = startLevel(openRows(3, 1));
        const agent = agentAt(cell(0, 0), { ...options, tilesPerSecond: 3 });
        let legs = 0;
        agent.on("end", () => ++legs < 12 && agent.moveTo(cell(legs % 2 ? 0 : 2, 0)));
        agent.moveTo(cell(2, 0));
        times.push(game.stepUntil(() => legs === 12, { fps }));
      }
      expect(Math.abs(times[0] - times[1])).toBeLessThan(0.11);
    },
  );

  test("turn handlers that always give the order anew do not hold the agent still", async () => {
    const { game, nav, agentAt } = startLevel(openRows(4));
    const agent = agentAt(cell(0, 0), { diagonal: "never" });
    for (const event of ["start", "turn", "cell"]) agent.on(event, () => agent.moveTo(cell(3, 3)));
    agent.moveTo(cell(3, 3));
    expect(longestHop(trail(game, agent))).toBeLessThan(2.2);
    expectAt(agent.sprite, nav.centerOf(cell(3, 3)));
  });

  test("a link handler that gives the order anew does not hold the agent still", async () => {
    const { game, nav, agentAt } = startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0));
    const agent = agentAt(cell(0, 0));
    agent.on("link", () => agent.moveTo(cell(4, 0)));
    agent.moveTo(cell(4, 0));
    trail(game, agent);
    expect(agent.cell).toEqual(cell(4, 0));
  });

  test("a turn handler that stops the agent leaves start and end paired", async () => {
    const { game, agentAt } = startLevel(openRows(4));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    agent.on("turn", () => agent.stop());
    agent.moveTo(cell(3, 0));
    trail(game, agent);
    expect(log).toEqual(["start", "end interrupted"]);
  });
});

describe("chase", () => {
  test.each([cell(0, 4), cell(9, 4), cell(4, 0), cell(4, 9)])(
    "brings big and small solid units side by side, from %o",
    async (start) => {
      for (const [size, preySize] of [
        [1, 2],
        [2, 1],
        [2, 2],
        [1, 3],
        [3, 1],
      ]) {
        const { game, agentAt } = startLevel(openRows(12));
        const [hunter, prey] = [
          agentAt(start, { solid: true, size }),
          agentAt(cell(4, 4), { solid: true, size: preySize }),
        ];
        const outcome = await game.settle(hunter.chase(prey));
        const apart =
          Math.max(Math.abs(hunter.sprite.x - prey.sprite.x), Math.abs(hunter.sprite.y - prey.sprite.y)) / 32;
        expect.soft([outcome, apart - (size + preySize) / 2], `${size} after ${preySize}`).toEqual(["arrived", 0]);
      }
    },
  );
});

test("a group of mixed sizes and kinds ends apart, with everyone arrived", async () => {
  const { game, nav, agentAt } = startLevel(Array(10).fill(".......^........"));
  const kinds = [{ size: 2 }, { size: 3 }, {}, {}, { terrain: { mountain: 1 } }, { size: { cols: 2, rows: 1 } }, {}];
  const starts = [cell(0, 0), cell(0, 3), cell(3, 0), cell(4, 4), cell(3, 8), cell(0, 8), cell(5, 6)];
  const agents = kinds.map((kind, index) => agentAt(starts[index], { ...POLITE, ...kind }));
  expect(await game.settle(nav.moveGroup(agents, cell(12, 5)))).toEqual(agents.map(() => "arrived"));
  const held = agents.flatMap((agent) => nav.finder(agent.rules).footprint(agent.cell));
  expect(new Set(held.map(({ col, row }) => `${col},${row}`)).size).toBe(held.length);
});
