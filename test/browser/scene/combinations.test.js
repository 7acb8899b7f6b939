import { describe, expect, test } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, expectAt, startLevel } from "./level.js";

const ARCADE = { physics: { default: "arcade" } };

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
