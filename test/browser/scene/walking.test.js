import { describe, expect, test } from "vitest";
import { openRows } from "../../support/tilemaps.js";
import { cell, logOf, startLevel } from "./level.js";

describe("time", () => {
  test("follows tilesPerSecond mid-move, the scene's time scale and its pause", async () => {
    const { game, scene, agentAt } = await startLevel(openRows(40, 1));
    const agent = agentAt(cell(0, 0), { tilesPerSecond: 1 });
    const tilesIn = (seconds) => {
      const before = agent.sprite.x;
      game.step(60 * seconds);
      return (agent.sprite.x - before) / 32;
    };
    agent.moveTo(cell(39, 0));
    expect(tilesIn(0.5)).toBeCloseTo(0.5);
    agent.tilesPerSecond = 0;
    expect(tilesIn(1)).toBe(0);
    agent.tilesPerSecond = 2;
    scene.time.timeScale = 3;
    expect(tilesIn(1)).toBeCloseTo(6);
    scene.time.paused = true;
    expect(tilesIn(1)).toBe(0);
    scene.time.paused = false;
    scene.scene.pause();
    expect(tilesIn(1)).toBe(0);
    scene.scene.resume();
    expect(tilesIn(1)).toBeCloseTo(6);
  });

  test("may stand still while an order gets its route", async () => {
    const { game, scene, agentAt } = await startLevel(openRows(5));
    const agent = agentAt(cell(0, 0));
    const log = logOf(agent);
    scene.time.timeScale = 0;
    agent.moveTo(cell(4, 0));
    game.step(5);
    expect(agent.route.cost).toBe(4);
    expect(log).toEqual([]);
  });
});

describe("handlers", () => {
  test.each(["start", "turn", "cell", "end"])("%s may destroy the sprite, or the whole map", async (event) => {
    const { game, nav, agentAt } = await startLevel(openRows(4));
    for (const solid of [false, true]) {
      const agent = agentAt(cell(0, 0), { tilesPerSecond: 500, solid });
      agent.on(event, () => (solid ? nav.destroy() : agent.sprite.destroy()));
      expect(await game.settle(agent.moveTo(cell(3, 0)))).toBe(event === "end" ? "arrived" : "destroyed");
      expect(await agent.moveTo(cell(1, 1))).toBe("destroyed");
      game.step(2);
    }
  });
});
