import { describe, expect, test } from "vitest";
import { seededRandom } from "../support/maps.js";
import { openRows } from "../support/tilemaps.js";
import { cell, cellsWalked, distance, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

describe.each([{}, { smooth: true }, { solid: true }])("an agent with %o", (options) => {
  function startWalk() {
    const level = startLevel(openRows(9, 3));
    const agent = level.agentAt(cell(3, 1), options);
    const log = logOf(agent, ["start", "end"]);
    const move = agent.moveTo(cell(8, 1));
    level.game.step(5);
    return { ...level, agent, log, move };
  }

  test("stops this instant on request, and sets off from there without a jump", async () => {
    const { game, agent, log, move } = startWalk();
    const point = { ...agent.sprite };
    agent.stop({ now: true });
    expect([log, agent.isMoving, agent.cell]).toEqual([["start", "end interrupted"], false, cell(3, 1)]);
    game.step(30);
    expect([await move, agent.sprite]).toEqual(["interrupted", point]);
    agent.moveTo(cell(0, 0));
    expect(longestHop(trail(game, agent))).toBeLessThan(2.2);
  });

  test.each(["start", "turn", "cell"])("that is stopped now in %s keeps start and end paired", async (event) => {
    const { game, agentAt } = startLevel(openRows(4));
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent, ["start", "end"]);
    agent.on(event, () => agent.stop({ now: true }));
    expect(await game.settle(agent.moveTo(cell(3, 0)))).toBe("interrupted");
    game.step(30);
    expect(log).toEqual(event === "turn" ? [] : ["start", "end interrupted"]);
  });

  test("keeps its order through a pause, and goes on from where the game has put it", async () => {
    const { game, nav, agent, log, move } = startWalk();
    const { x } = agent.sprite;
    agent.paused = true;
    for (let frame = 0; frame < 150; frame++, agent.sprite.x -= 0.5) game.step();
    expect([agent.sprite.x, agent.goal]).toEqual([x - 75, cell(8, 1)]);
    agent.paused = false;
    expect(longestHop(trail(game, agent))).toBeLessThan(2.2);
    expect([await move, log]).toEqual(["arrived", ["start", "end arrived"]]);
    expectAt(agent.sprite, nav.centerOf(cell(8, 1)));
  });

  test("does not finish a stopped step against the game", () => {
    const { game, agent } = startWalk();
    const { x } = agent.sprite;
    agent.stop();
    for (let frame = 0; frame < 20; frame++) {
      agent.sprite.x -= 2;
      game.step();
    }
    expect(agent.sprite.x).toBeCloseTo(x - 40);
  });

  test.each([
    ["inactive", { active: false }],
    ["NaN", { x: NaN }],
    ["infinite", { y: -Infinity }],
    ["huge", { x: 1e300 }],
    ["undefined", { x: undefined }],
  ])("whose sprite turns %s ends its order and its pursuers', and starts afresh later", async (_, state) => {
    const { game, nav, agentAt, agent, log, move } = startWalk();
    const chases = [agent, agent.sprite].map((target) => agentAt(cell(0, 0)).chase(target));
    game.step();
    Object.assign(agent.sprite, state);
    game.step(60);
    expect(agent.sprite).toMatchObject(state);
    expect([await move, log]).toEqual(["interrupted", ["start", "end interrupted"]]);
    expect(await Promise.all(chases)).toEqual(["unreachable", "unreachable"]);
    expect(await game.settle(agent.moveTo(cell(0, 0)))).toBe("interrupted");
    expect(await game.settle(agentAt(cell(0, 1), { solid: true }).moveTo(cell(3, 1)))).toBe("arrived");

    Object.assign(agent.sprite, nav.centerOf(cell(6, 2)), { active: true });
    game.step(30);
    expect([agent.cell, agent.isMoving]).toEqual([cell(6, 2), false]);
    expect(await game.settle(agent.moveTo(cell(8, 0)))).toBe("arrived");
  });
});

test.each([
  [{ x: 200, y: 16 }, { x: NaN }],
  [cell(6, 0), { col: 2.5 }],
])("a chase of %o ends when that becomes %o", async (target, change) => {
  const { game, agentAt } = startLevel(openRows(9, 1));
  const chase = agentAt(cell(0, 0)).chase(target);
  game.step(5);
  Object.assign(target, change);
  expect(await game.settle(chase)).toBe("unreachable");
});

test("a paused agent is not asked aside", async () => {
  const { game, agentAt } = startLevel(openRows(5, 2));
  const [walker, talker] = [0, 2].map((col) => agentAt(cell(col, 0), { solid: true, givesWay: true }));
  talker.paused = true;
  expect(await game.settle(walker.moveTo(cell(4, 0)), { limit: 1.5 })).toBe("arrived");
  expect(talker.isMoving).toBe(false);
});

describe("a solid sprite that the game walks", () => {
  test.each([false, true])("is never moved by the crowd, givesWay: %s", (givesWay) => {
    const { game, agentAt } = startLevel(openRows(8, 3));
    const [hero, guard, other] = [0, 2, 7].map((col) => agentAt(cell(col, 1), { solid: true, givesWay }));
    other.moveTo(cell(0, 1));
    for (let frame = 1; frame <= 100; frame++) {
      hero.sprite.x += 0.55;
      game.step();
      expectAt(hero.sprite, { x: 16 + 0.55 * frame, y: 48 });
    }
    game.step(120);
    expectAt(hero.sprite, { x: 71, y: 48 });
    expect([hero.cell, guard.cell]).toEqual([cell(2, 1), cell(2, 1)]);
  });

  test("still steps off another when it is put down there", () => {
    const { game, agentAt } = startLevel(openRows(4, 1));
    const [hero, guard] = [0, 1].map((col) => agentAt(cell(col, 0), { solid: true }));
    Object.assign(hero.sprite, guard.sprite);
    game.step(60);
    expect(distance(hero.sprite, guard.sprite)).toBe(32);
  });
});

describe("a unit inside a new building", () => {
  const build = (nav, left, top, side) => {
    for (let index = 0; index < side * side; index++)
      nav.setCost(cell(left + (index % side), top + Math.floor(index / side)), Infinity);
  };

  test.each([{}, { smooth: true }, { solid: true }, { size: 2 }])(
    "leaves when told to move, with %o",
    async (options) => {
      const { game, nav, agentAt } = startLevel(openRows(12));
      const agent = agentAt(cell(5, 5), options);
      build(nav, 4, 4, 3);
      game.step(30);
      expect(agent.cell).toEqual(cell(5, 5));
      const move = agent.moveTo(cell(10, 5));
      const points = trail(game, agent);
      expect([await move, points.length]).toEqual(["arrived", 76]);
      expect(longestHop(points)).toBeLessThan(2.2);
    },
  );

  test("takes the nearest way, though its goal lies the other way", async () => {
    const { game, nav, agentAt } = startLevel(openRows(16));
    const agent = agentAt(cell(4, 6), { diagonal: "never" });
    const cells = cellsWalked(agent);
    build(nav, 3, 3, 7);
    expect(await game.settle(agent.moveTo(cell(15, 6)))).toBe("arrived");
    expect(cells.slice(0, 3)).toEqual([cell(4, 6), cell(3, 6), cell(2, 6)]);
  });

  test("does not pass through the map's own wall", async () => {
    const { game, nav, agentAt } = startLevel(Array(9).fill(".#......."));
    const agent = agentAt(cell(2, 4));
    build(nav, 2, 1, 7);
    expect(await game.settle(agent.moveTo(cell(0, 4)))).toBe("closest");
    expect(agent.cell.col).toBeGreaterThan(1);
  });

  test("leaves one of tiles too, and solid ones keep apart as they file out", async () => {
    const { game, agentAt } = startLevel([".......", ...Array(5).fill(".#####."), "......."]);
    const agents = [2, 3, 4].map((col) => agentAt(cell(col, 3), { solid: true, givesWay: true }));
    let least = Infinity;
    game.watchers.push(
      () =>
        (least = Math.min(
          least,
          distance(agents[0].sprite, agents[1].sprite),
          distance(agents[1].sprite, agents[2].sprite),
        )),
    );
    const moves = agents.map((agent, index) => agent.moveTo(cell(6, 2 * index)));
    expect(await game.settle(Promise.all(moves))).toEqual(["arrived", "arrived", "arrived"]);
    expect(least).toBeGreaterThanOrEqual(16);
  });
});

test("idle solid agents of sizes 1 and 2 that are made on one cell part, wherever there is room", () => {
  let parted = 0;
  for (let seed = 0; seed < 600; seed++) {
    const random = seededRandom(seed);
    const isWall = (col, row) => !([3, 4].includes(col) && [3, 4].includes(row)) && random() < 0.4;
    const rows = Array.from({ length: 8 }, (_, row) =>
      Array.from({ length: 8 }, (_, col) => (isWall(col, row) ? "#" : ".")).join(""),
    );
    const { game, nav, agentAt } = startLevel(rows);
    const agents = (seed % 2 ? [1, 2] : [2, 1]).map((size) => agentAt(cell(3, 3), { solid: true, size }));
    game.step(60, 10);
    if (nav.range(cell(3, 3), 99).cells.length === 4) continue;
    const held = agents.flatMap((agent) => nav.finder(agent.rules).footprint(agent.cell));
    expect(new Set(held.map((each) => JSON.stringify(each))).size, `seed ${seed}`).toBe(5);
    parted++;
  }
  expect(parted).toBeGreaterThan(550);
});

test("stop refuses bad options, and still serves as a listener", async () => {
  const { game, agentAt } = startLevel(openRows(4, 1));
  const agent = agentAt(cell(0, 0));
  for (const options of [true, { now: "yes" }, { instant: true }])
    expect(() => agent.stop(options)).toThrow(RangeError);
  agent.on("cell", agent.stop.bind(agent));
  expect([await game.settle(agent.moveTo(cell(3, 0))), agent.cell]).toEqual(["interrupted", cell(1, 0)]);
});

describe("new rules never take a unit through a wall", () => {
  test("one that can swim no more wades out", async () => {
    const { game, agentAt } = startLevel(Array(3).fill("..#~~~.."));
    const agent = agentAt(cell(3, 1));
    const cells = cellsWalked(agent);
    agent.setRules({ terrain: { river: Infinity } });
    expect(await game.settle(agent.moveTo(cell(0, 1)))).toBe("closest");
    expect(await game.settle(agent.moveTo(cell(6, 1)))).toBe("arrived");
    expect(cells.map(({ col }) => col)).toEqual([3, 4, 5, 6]);
  });

  test("one that has outgrown its corridor stays in it", async () => {
    const { game, agentAt } = startLevel(["......", "......", "######", "......", "######"]);
    const agent = agentAt(cell(2, 3));
    agent.sprite.y += 8;
    agent.setRules({ size: 2 });
    expect(await game.settle(agent.moveTo(cell(4, 0)))).toBe("closest");
    expect(agent.cell.row).toBe(3);
  });
});

test("a solid agent that is let go between cells keeps that room until it moves on", async () => {
  for (let frames = 1; frames < 22; frames++) {
    const { game, agentAt } = startLevel(openRows(6));
    const [first, second] = [2, 3].map((col) => agentAt(cell(col, 2), { solid: true }));
    game.watchers.push(() => expect(distance(first.sprite, second.sprite)).toBeGreaterThanOrEqual(16));
    first.step("down-right");
    game.step(frames);
    first.stop({ now: true });
    expect(await game.settle(second.step("down-left"))).toBe("unreachable");
    await game.settle(first.moveTo(first.cell));
    expect(await game.settle(second.step("down-left"))).toBe("arrived");
  }
});

test("an agent that was turned during a pause faces its way again", () => {
  const { game, agentAt } = startLevel([".."]);
  const agent = agentAt(cell(0, 0));
  const log = logOf(agent, ["turn"]);
  agent.moveTo(cell(1, 0));
  game.step(2);
  agent.paused = true;
  agent.face("left");
  agent.paused = false;
  expect(log).toEqual(["turn right", "turn left", "turn right"]);
});
