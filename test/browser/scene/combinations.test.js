import { describe, expect, test } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, distance, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

const ARCADE = { physics: { default: "arcade" } };
const POLITE = { solid: true, givesWay: true };

describe("solid agents and links", () => {
  test("two pass each other through one link", async () => {
    const { game, nav, agentAt } = await startLevel(["...#...", "...#..."]);
    nav.addLink(cell(2, 0), cell(4, 0), { cost: 2 });
    const [a, b] = [agentAt(cell(0, 0), POLITE), agentAt(cell(6, 0), POLITE)];
    const moves = Promise.all([a.moveTo(cell(6, 0)), b.moveTo(cell(0, 0))]);
    let least = Infinity;
    game.stepUntil(() => (least = Math.min(least, distance(a.sprite, b.sprite))) && !a.isMoving && !b.isMoving);
    expect(await moves).toEqual(["arrived", "arrived"]);
    expect(least).toBeGreaterThanOrEqual(16);
  });

  test("one that turns back on a link finds its cell still free", async () => {
    const { game, nav, agentAt } = await startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0), { cost: 4 });
    const [first, second] = [agentAt(cell(1, 0), { solid: true }), agentAt(cell(0, 0), { solid: true })];
    const moves = Promise.all([first.moveTo(cell(4, 0)), second.moveTo(cell(3, 0))]);
    game.step(30);
    nav.setCost(cell(3, 0), Infinity);
    expect(await game.settle(moves)).toEqual(["closest", "closest"]);
    expect([first.cell, second.cell]).toEqual([cell(1, 0), cell(0, 0)]);
  });

  test("a link handler may stop the agent before it has left", async () => {
    const { game, nav, agentAt } = await startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0), { cost: 4 });
    const agent = agentAt(cell(0, 0), { solid: true });
    const log = logOf(agent);
    agent.on("link", () => agent.stop());
    agent.moveTo(cell(4, 0));
    trail(game, agent);
    expect(log).toEqual(["start", "cell 1,0", "end interrupted"]);
  });
});

describe("an Arcade body", () => {
  test.each([
    [{ smooth: true }, 1],
    [{ smooth: true }, 0.5],
    [{ solid: true }, 2],
  ])("with %o at time scale %d reports the velocity that is seen", async (options, timeScale) => {
    const { game, scene, nav, spriteAt } = await startLevel(openRows(9, 4), ARCADE);
    const sprite = scene.physics.add.existing(spriteAt(cell(0, 0)));
    scene.time.timeScale = timeScale;
    nav.agent(sprite, options).moveTo(cell(8, 3));
    game.step(1);
    const { x, y } = sprite;
    game.step(1);
    expect(sprite.body.velocity.x).toBeCloseTo((sprite.x - x) * 60);
    expect(sprite.body.velocity.y).toBeCloseTo((sprite.y - y) * 60);
    scene.time.paused = true;
    game.step(2);
    expect(sprite.body.velocity.length()).toBe(0);
  });

  test("that is added during a move is taken along", async () => {
    const { game, scene, nav, agentAt } = await startLevel(openRows(6, 1), ARCADE);
    const agent = agentAt(cell(0, 0));
    const move = agent.moveTo(cell(5, 0));
    game.step(5);
    scene.physics.add.existing(agent.sprite);
    game.step(20);
    expect(agent.sprite.body.velocity.x).toBeCloseTo(128);
    expect(await game.settle(move)).toBe("arrived");
    expectAt(agent.sprite, nav.centerOf(cell(5, 0)));
  });

  test("may be removed during a move", async () => {
    const { game, scene, nav, spriteAt } = await startLevel(openRows(6, 1), ARCADE);
    const sprite = scene.physics.add.existing(spriteAt(cell(0, 0)));
    const move = nav.agent(sprite).moveTo(cell(5, 0));
    game.step(5);
    sprite.body.destroy();
    expect(await game.settle(move)).toBe("arrived");
  });
});

describe("orders from handlers", () => {
  test.each([{}, { smooth: true }, { solid: true }])(
    "a patrol from end keeps time at any frame rate, with %o",
    async (options) => {
      const times = [];
      for (const fps of [10, 240]) {
        const { game, agentAt } = await startLevel(openRows(3, 1));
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
    const { game, nav, agentAt } = await startLevel(openRows(4));
    const agent = agentAt(cell(0, 0), { diagonal: "never" });
    for (const event of ["start", "turn", "cell"]) agent.on(event, () => agent.moveTo(cell(3, 3)));
    agent.moveTo(cell(3, 3));
    expect(longestHop(trail(game, agent))).toBeLessThan(2.2);
    expectAt(agent.sprite, nav.centerOf(cell(3, 3)));
  });

  test("a link handler that gives the order anew does not hold the agent still", async () => {
    const { game, nav, agentAt } = await startLevel(["..#.."]);
    nav.addLink(cell(1, 0), cell(3, 0));
    const agent = agentAt(cell(0, 0));
    agent.on("link", () => agent.moveTo(cell(4, 0)));
    agent.moveTo(cell(4, 0));
    trail(game, agent);
    expect(agent.cell).toEqual(cell(4, 0));
  });

  test("a turn handler that stops the agent leaves start and end paired", async () => {
    const { game, agentAt } = await startLevel(openRows(4));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    agent.on("turn", () => agent.stop());
    agent.moveTo(cell(3, 0));
    trail(game, agent);
    expect(log).toEqual(["start", "end interrupted"]);
  });
});

describe("chase", () => {
  test.each([{}, { smooth: true }, { solid: true }])("with %o sets off again when a door opens", async (options) => {
    const { game, layer, agentAt } = await startLevel(["...#...."]);
    const [hunter, prey] = [agentAt(cell(0, 0), options), agentAt(cell(7, 0))];
    hunter.chase(prey, { keepFollowing: true });
    game.step(120);
    expect(hunter.isMoving).toBe(false);
    layer.putTileAt(TILE["."], 3, 0);
    game.step(120);
    expect(hunter.cell.col).toBeGreaterThanOrEqual(6);
  });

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
        const { game, agentAt } = await startLevel(openRows(12));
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
  const { game, nav, agentAt } = await startLevel(Array(10).fill(".......^........"));
  const kinds = [{ size: 2 }, { size: 3 }, {}, {}, { terrain: { mountain: 1 } }, { size: { cols: 2, rows: 1 } }, {}];
  const starts = [cell(0, 0), cell(0, 3), cell(3, 0), cell(4, 4), cell(3, 8), cell(0, 8), cell(5, 6)];
  const agents = kinds.map((kind, index) => agentAt(starts[index], { ...POLITE, ...kind }));
  expect(await game.settle(nav.moveGroup(agents, cell(12, 5)))).toEqual(agents.map(() => "arrived"));
  const held = agents.flatMap((agent) => nav.finder(agent.rules).footprint(agent.cell));
  expect(new Set(held.map(({ col, row }) => `${col},${row}`)).size).toBe(held.length);
});

test("a smooth agent in a container that also holds the layer walks on while that moves", async () => {
  const { game, scene, nav, layer, agentAt } = await startLevel(openRows(9, 4));
  const agent = agentAt(cell(0, 0), { smooth: true });
  const world = scene.add.container(0, 0, [layer, agent.sprite]);
  const move = agent.moveTo(cell(8, 3));
  const seconds = game.stepUntil(() => (world.x += 3.3) && !agent.isMoving);
  expect(await move).toBe("arrived");
  expect(seconds).toBeCloseTo(Math.hypot(8, 3) / 4, 1);
  expect(nav.cellAt(agent.sprite)).toEqual(cell(8, 3));
});

test.each([
  ["pause", "resume"],
  ["sleep", "wake"],
])("an order and a request wait through a scene's %s", async (halt, goOn) => {
  const { game, scene, nav, agentAt } = await startLevel(openRows(9, 1));
  const agent = agentAt(cell(0, 0), { solid: true });
  agent.moveTo(cell(8, 0));
  game.step(10);
  scene.sys[halt]();
  const { x } = agent.sprite;
  const answers = Promise.all([agent.moveTo(cell(7, 0)), nav.requestPath(agent, cell(5, 0))]);
  game.step(600);
  expect(agent.sprite.x).toBe(x);
  scene.sys[goOn]();
  expect(await game.settle(answers)).toMatchObject(["arrived", { status: "found" }]);
});
