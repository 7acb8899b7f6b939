import { describe, expect, test } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, cellsWalked, expectAt, logOf, longestHop, startLevel, trail } from "./level.js";

const ARCADE = { physics: { default: "arcade" } };

describe("where a sprite stands", () => {
  test("is its anchor, at any origin and scale", async () => {
    const { game, nav, spriteAt } = await startLevel(openRows(5));
    const sprite = spriteAt(cell(1, 1)).setOrigin(0, 0.25).setScale(3);
    const agent = nav.agent(sprite, { anchor: { x: 0.5, y: 1 } });
    await game.settle(agent.moveTo(cell(4, 0)));
    expectAt(sprite.getBottomCenter(), nav.centerOf(cell(4, 0)));
    expect(nav.cellAt(sprite)).toEqual(cell(4, 0));
  });

  test("is the middle of a big unit's cells, which passes only where it fits", async () => {
    const { game, nav, agentAt } = await startLevel(["...#...", ".......", "...#...", "...#...", ".......", "......."]);
    const wagon = agentAt(cell(0, 0), { size: 2 });
    expectAt(wagon.sprite, { x: 32, y: 32 });
    expect(nav.findPath(wagon, cell(5, 0)).cost).toBeCloseTo(11.828427);
    expect(await game.settle(wagon.moveTo({ x: 185, y: 40 }))).toBe("arrived");
    expectAt(wagon.sprite, { x: 192, y: 32 });
    expect(wagon.cell).toEqual(cell(5, 0));
  });

  test("is a world point inside moved, scaled and turned containers", async () => {
    const { game, scene, nav, spriteAt } = await startLevel(openRows(8));
    const sprite = spriteAt(cell(0, 0));
    const inner = scene.add.container(10, 5, [sprite]).setAngle(30);
    scene.add.container(60, 20, [inner]).setScale(2);
    const inWorld = () => sprite.getWorldTransformMatrix().transformPoint(0, 0);
    expect(nav.cellAt(sprite)).toEqual(nav.cellAt(inWorld()));
    await game.settle(nav.agent(sprite).moveTo(cell(7, 1)));
    expect(inWorld().x).toBeCloseTo(240, 2);
    expect(inWorld().y).toBeCloseTo(48, 2);
  });

  test("may be off a centre at first, with no jump and no step back", async () => {
    const { game, nav, agentAt } = await startLevel(openRows(4, 1));
    const agent = agentAt(cell(0, 0));
    agent.sprite.x += 8;
    agent.moveTo(cell(3, 0));
    const points = trail(game, agent);
    expect(points).toHaveLength(1 + Math.ceil(2.75 * 15));
    expect(longestHop(points)).toBeLessThan(2.2);
    agent.sprite.y += 9;
    expect(await game.settle(agent.moveTo(cell(3, 0)))).toBe("arrived");
    expectAt(agent.sprite, nav.centerOf(cell(3, 0)));
  });

  test.each([false, true])("stays on a layer that is moved and scaled under it (smooth: %s)", async (smooth) => {
    const { game, nav, layer, agentAt } = await startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), { smooth });
    const move = agent.moveTo(cell(5, 2));
    game.step(20);
    const { col } = nav.cellAt(agent.sprite);
    layer.setPosition(300, 100).setScale(2);
    game.step();
    expect(nav.cellAt(agent.sprite).col).toBe(col);
    expect(await game.settle(move)).toBe("arrived");
    expectAt(agent.sprite, { x: 300 + 5.5 * 64, y: 100 + 2.5 * 64 });
  });
});

describe.each([{}, { smooth: true }, { solid: true }])("a sprite that the game moves, with %o,", (options) => {
  test("goes on from where it was put, while walking or at rest", async () => {
    const { game, nav, agentAt } = await startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), options);
    const log = logOf(agent);
    const move = agent.moveTo(cell(5, 0));
    game.step(5);
    agent.sprite.copyPosition(nav.centerOf(cell(5, 2)));
    expect(await game.settle(move)).toBe("arrived");
    expect(log).toEqual(["start", "cell 5,1", "cell 5,0", "end arrived"]);
    agent.sprite.copyPosition(nav.centerOf(cell(1, 4)));
    expect(agent.cell).toEqual(cell(1, 4));
  });

  test("stays where it was put, if it is stopped as well", async () => {
    const { game, nav, agentAt } = await startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), options);
    agent.moveTo(cell(5, 0));
    game.step(5);
    agent.stop();
    agent.sprite.copyPosition(nav.centerOf(cell(2, 4)));
    game.step(30);
    expectAt(agent.sprite, nav.centerOf(cell(2, 4)));
    expect(agent.isMoving).toBe(false);
  });

  test("loses no time when the game only rounds its position", async () => {
    const { game, scene, agentAt } = await startLevel(openRows(6));
    const agent = agentAt(cell(0, 0), options);
    const { sprite } = agent;
    const cells = cellsWalked(agent);
    scene.events.on("postupdate", () => sprite.setPosition(Math.round(sprite.x), Math.round(sprite.y)));
    agent.moveTo(cell(4, 0));
    expect(game.stepUntil(() => !agent.isMoving)).toBe(1);
    expect(cells).toHaveLength(5);
  });
});

describe("an Arcade body", () => {
  test("stands on the centre, reports its velocity, and is handed back at rest", async () => {
    const { game, scene, nav, spriteAt } = await startLevel(["..^.."], ARCADE);
    const sprite = scene.physics.add.existing(spriteAt(cell(0, 0)));
    sprite.body.setSize(8, 8).setOffset(4, 14);
    sprite.y -= 6;
    const move = nav.agent(sprite).moveTo(cell(4, 0));
    game.step(5);
    expectAt(sprite.body.velocity, { x: 128, y: 0 });
    game.step(20);
    expect(sprite.body.speed).toBeCloseTo(128 / 3);
    await game.settle(move);
    game.step(10);
    expectAt(sprite.body.center, nav.centerOf(cell(4, 0)));
    expect([sprite.body.speed, sprite.body.moves]).toEqual([0, true]);
  });

  test.each([10, 60, 240])("overlaps, and is never held or pushed by its tile collider, at %i fps", async (fps) => {
    const { game, scene, nav, layer, spriteAt } = await startLevel(["...##", "##.##", "##..."], ARCADE);
    const sprite = scene.physics.add.existing(spriteAt(cell(0, 0)));
    const coin = scene.physics.add.existing(spriteAt(cell(2, 1)), true);
    sprite.body.setSize(40, 40);
    scene.physics.add.collider(sprite, layer.setCollision(TILE["#"]));
    scene.physics.add.overlap(sprite, coin, () => coin.destroy());
    const agent = nav.agent(sprite);
    agent.moveTo(cell(4, 2));
    expect(game.stepUntil(() => !agent.isMoving, { fps })).toBe(1.5);
    game.step(10, fps);
    expectAt(sprite, nav.centerOf(cell(4, 2)));
    expect(coin.active).toBe(false);
  });

  test("is not thrown when its agent is destroyed in the middle of a physics frame", async () => {
    const { game, scene, nav, spriteAt } = await startLevel(openRows(6, 1), ARCADE);
    const sprite = scene.physics.add.existing(spriteAt(cell(0, 0)));
    const agent = nav.agent(sprite);
    agent.moveTo(cell(5, 0));
    game.step(29);
    scene.physics.world.once("worldstep", () => agent.destroy());
    game.step(10);
    expectAt(sprite, nav.centerOf(cell(2, 0)));
  });
});
