import { describe, expect, test } from "vitest";
import { openRows, SHAPES } from "../support/tilemaps.js";
import { cell, distance, expectAt, logOf, startLevel } from "./level.js";

/** Holds a key for some frames. With no key, lets them pass. */
function hold(game, agent, key, frames = 1, fps = 60) {
  for (let frame = 0; frame < frames; frame++) {
    if (key) agent.step(key);
    game.step(1, fps);
  }
}

describe.each([{}, { solid: true }])("step, with %o,", (options) => {
  test.each([12, 60, 144])("walks on without a halt while a key is held, and no further, at %i fps", (fps) => {
    const { game, nav, agentAt } = startLevel(openRows(20, 1));
    const agent = agentAt(cell(0, 0), { ...options, tilesPerSecond: 4.7 });
    const log = logOf(agent, ["start", "end"]);
    hold(game, agent, "right", 2 * fps, fps);
    expect(agent.sprite.x).toBeCloseTo(16 + 2 * 4.7 * 32);
    game.step(fps, fps);
    expectAt(agent.sprite, nav.centerOf(cell(10, 0)));
    expect(log).toEqual(["start", "end arrived"]);
  });

  test("goes one cell for one call, however long the update", async () => {
    const { nav, agentAt } = startLevel(openRows(5));
    const agent = agentAt(cell(0, 0), options);
    const move = agent.step("down");
    nav.update(5000);
    expect([await move, agent.cell]).toEqual(["arrived", cell(0, 1)]);
  });

  test.each([
    ["in another direction", [["right"], [null, 3], ["down"]], cell(2, 2)],
    ["in the same direction", [["right"], [null, 5], ["right"]], cell(3, 1)],
    ["twice", [["right"], [null, 4], ["right"], [null, 4], ["down"]], cell(3, 2)],
    ["in the last frame of a step", [["right"], [null, 13], ["up"]], cell(2, 0)],
  ])("does not lose a tap %s", (_, presses, end) => {
    const { game, agentAt } = startLevel(openRows(6));
    const agent = agentAt(cell(1, 1), options);
    for (const [key, frames] of presses) hold(game, agent, key, frames);
    game.step(120);
    expect(agent.cell).toEqual(end);
  });

  test("takes no step for fingers that leave a diagonal one after the other", () => {
    const { game, agentAt } = startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), options);
    hold(game, agent, "down-right", 25);
    hold(game, agent, "down", 2);
    game.step(120);
    expect(agent.cell).toEqual(cell(2, 2));
  });

  test("takes over from a click, at the cell being entered", async () => {
    const { game, agentAt } = startLevel(openRows(9));
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent);
    const click = agent.moveTo(cell(8, 0));
    game.step(5);
    hold(game, agent, "down");
    game.step(60);
    expect([await click, log]).toEqual(["interrupted", ["start", "cell 1,0", "cell 1,1", "end arrived"]]);
  });

  test("turns to a wall, a fence or the map's edge without moving", async () => {
    const { game, nav, agentAt } = startLevel(["#.."]);
    const agent = agentAt(cell(1, 0), options);
    const log = logOf(agent, ["start", "turn", "end"]);
    nav.setEdge(agent, "right", "wall");
    for (const [key, ahead] of Object.entries({ left: cell(0, 0), right: cell(2, 0), up: cell(1, -1) })) {
      expect(await game.settle(agent.step(key))).toBe("unreachable");
      hold(game, agent, key, 5);
      expect([agent.cellAhead, agent.isMoving]).toEqual([ahead, false]);
    }
    expect(log).toEqual(["turn left", "turn right", "turn up"]);
    expectAt(agent.sprite, nav.centerOf(cell(1, 0)));
  });

  test("is ignored while the agent is paused", () => {
    const { game, agentAt } = startLevel(openRows(3));
    const agent = agentAt(cell(0, 0), options);
    agent.paused = true;
    hold(game, agent, "right", 5);
    agent.paused = false;
    game.step(60);
    expect(agent.cell).toEqual(cell(0, 0));
  });
});

test("a held key waits for a guard, and goes on when it leaves", () => {
  const { game, nav, agentAt } = startLevel([".....", "##.##"]);
  const [hero, guard] = [0, 2].map((col) => agentAt(cell(col, 0), { solid: true }));
  let least = Infinity;
  game.watchers.push(() => (least = Math.min(least, distance(hero.sprite, guard.sprite))));
  hold(game, hero, "right", 60);
  expect([hero.cell, hero.isMoving, nav.agentsAt(hero.cellAhead)]).toEqual([cell(1, 0), false, [guard]]);
  guard.moveTo(cell(2, 1));
  hold(game, hero, "right", 90);
  expect([hero.cell, least]).toEqual([cell(4, 0), 32]);
});

test("a diagonal key slides along a wall where there are no diagonal steps", () => {
  const { game, agentAt } = startLevel(["...", "##.", "##."], { options: { diagonal: "never" } });
  const agent = agentAt(cell(0, 0));
  hold(game, agent, "down-right", 90);
  expect(agent.cell).toEqual(cell(2, 2));
});

describe.each(Object.keys(SHAPES))("on a %s map", (shape) => {
  const KEYS = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };

  test("a key leads its way on the screen, to the cell ahead", async () => {
    const { game, agentAt } = startLevel(openRows(21), { shape });
    for (const [key, [dx, dy]] of Object.entries(KEYS)) {
      const agent = agentAt(cell(10, 10));
      const start = { ...agent.sprite };
      for (let count = 0; count < 4; count++) {
        agent.face(key);
        const ahead = agent.cellAhead;
        await game.settle(agent.step(key));
        expect([agent.cell, agent.facing]).toEqual([ahead, key]);
      }
      expect([Math.sign(agent.sprite.x - start.x), Math.sign(agent.sprite.y - start.y)]).toEqual([dx, dy]);
    }
  });

  test("without diagonals, four keys lead to four cells", async () => {
    const { game, agentAt } = startLevel(openRows(9), { shape, options: { diagonal: "never" } });
    const agents = Object.keys(KEYS).map(() => agentAt(cell(4, 4)));
    await game.settle(Promise.all(Object.keys(KEYS).map((key, index) => agents[index].step(key))));
    expect(new Set(agents.map((agent) => JSON.stringify(agent.cell))).size).toBe(4);
    expect(agents.map(({ facing }) => facing)).toEqual(Object.keys(KEYS));
  });
});

test("step refuses a direction that is none", () => {
  expect(() => startLevel([".."]).agentAt(cell(0, 0)).step("north")).toThrow(/"north"/);
});

test.each([
  ["right", "down"],
  ["down", "right"],
])("of two held keys, %s and %s, the latest leads while its way is open, and then the other", (...keys) => {
  const { game, agentAt } = startLevel(["....", "....", "....", "....", "####"].map((row) => row.repeat(5)));
  const agent = agentAt(cell(0, 0));
  const log = logOf(agent, ["start", "turn", "end"]);
  hold(game, agent, "right", 5);
  for (let frame = 0; frame < 200; frame++) {
    for (const key of keys) agent.step(key);
    game.step();
  }
  expect([agent.cell, log]).toEqual([cell(11, 3), ["turn right", "start", "turn down", "turn right"]]);
});
