import { PathfindingPlugin } from "phaser-pathfinder";
import { describe, expect, test } from "vitest";
import { startGame } from "../../support/game.js";
import { cacheMap, makeMap, openRows } from "../../support/tilemaps.js";
import { cell, startLevel } from "./level.js";

describe("a Tiled object", () => {
  async function startWith(shape, objects) {
    const game = await startGame({ plugin: PathfindingPlugin });
    cacheMap(game, openRows(8), shape);
    game.game.cache.tilemap.get("map").data.layers.push({ type: "objectgroup", name: "spawns", objects });
    const { map, layer } = makeMap(game, shape);
    return { layer, nav: game.scene.pathfinding.add(map), spawns: map.getObjectLayer("spawns").objects };
  }

  test.each(["orthogonal", "isometric"])("is the cell under its middle on a moved %s map", async (shape) => {
    const { layer, nav, spawns } = await startWith(shape, [
      { id: 1, x: 48, y: 112, point: true },
      { id: 2, x: 64, y: 0, width: 96, height: 96 },
    ]);
    layer.setPosition(200, 100).setScale(2);
    expect(spawns.map((spawn) => nav.cellAt(spawn))).toEqual([cell(1, 3), cell(3, 1)]);
  });

  test("with a tile is the cell that it covers, though Tiled saves its bottom edge", async () => {
    const { nav, spawns } = await startWith("orthogonal", [{ id: 1, gid: 1, x: 64, y: 96, width: 32, height: 32 }]);
    expect(nav.cellAt(spawns[0])).toEqual(cell(2, 2));
    expect(nav.cellAt({ id: 1, x: 0, y: 0 })).toEqual(cell(0, 0));
  });

  test("that shares its id is refused", async () => {
    const twins = [16, 80].map((x) => ({ id: 1, x, y: 16, point: true }));
    const { nav, spawns } = await startWith("orthogonal", twins);
    expect(() => nav.cellAt(spawns[1])).toThrow("an id of its own");
  });
});

test("wouldBlock judges each start by its own rules, in any order", async () => {
  const { nav, agentAt } = await startLevel(["..#..", ".....", ".....", "..#.."]);
  const flier = agentAt(cell(0, 0), { terrain: { "*": 1 } });
  const wagon = agentAt(cell(0, 1), { size: 2 });
  const [entrance, exit, gap] = [cell(0, 3), cell(3, 1), [cell(2, 1), cell(2, 2)]];
  expect(nav.wouldBlock(gap, [flier], exit)).toBe(false);
  expect(nav.wouldBlock(gap, [flier, entrance], exit)).toBe(true);
  expect(nav.wouldBlock(gap[0], [entrance, flier], exit)).toBe(false);
  expect(nav.wouldBlock(gap[0], [entrance, flier, wagon], exit)).toBe(true);
});

test("a near miss of an argument is named", async () => {
  const { nav, agentAt } = await startLevel(openRows(4));
  const agent = agentAt(cell(0, 0));
  expect(() => nav.flowField(cell(3, 3), agent)).toThrow("Pass agent.rules");
  expect(() => agent.moveAlong(nav.range(agent, 2))).toThrow("Pass range.routeTo(place)");
  expect(() => nav.range(agent, 2, { avoid: new Set([agent]) })).toThrow("avoid is a Set of 1");
  expect(() => nav.setCost(cell(1, 1), -1)).toThrow("cost is -1, but must be a number above 0");
});
