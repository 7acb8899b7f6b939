import { describe, expect, test } from "vitest";
import { landscapeRows, SHAPES, TILE } from "../../support/tilemaps.js";
import { cellsWalked, expectAt, withOpenCells, startLevel } from "./level.js";

describe.each(Object.keys(SHAPES))("on a %s map", (shape) => {
  const startLandscape = async () => withOpenCells(await startLevel(landscapeRows(20, 3, 1 / 16), { shape }));

  test("tweens, fields, groups, chases and edits work", async () => {
    const { game, scene, nav, layer, agentAt, spriteAt, anyCell } = await startLandscape();
    const [start, goal] = [anyCell(), anyCell()];
    const sprite = spriteAt(start);
    scene.tweens.add(nav.findPath(sprite, goal, { smooth: true }).toTween(sprite));
    const field = nav.flowField(goal);
    expect(field.costAt(start)).toBeCloseTo(nav.range(start, 999).costAt(goal));
    expect((await game.settle(nav.requestPath(start, goal))).cost).toBeCloseTo(field.costAt(start));

    const [follower, hunter] = [agentAt(start), agentAt(anyCell())];
    const group = [0, 1, 2, 3].map(() => agentAt(anyCell(), { solid: true, givesWay: true }));
    const moves = Promise.all([follower.moveAlong(field), hunter.chase(sprite), nav.moveGroup(group, start)]);
    expect((await game.settle(moves)).flat()).toEqual(Array(6).fill("arrived"));
    game.step(60);
    expectAt(sprite, follower.sprite);

    const { cells } = nav.findPath(follower, start);
    const wall = cells[cells.length >> 1];
    const walked = cellsWalked(follower);
    const move = follower.moveTo(start);
    game.step();
    layer.putTileAt(TILE["#"], wall.col, wall.row);
    expect(await game.settle(move)).toBe(nav.findPath(goal, start).status === "found" ? "arrived" : "closest");
    expect(walked).not.toContainEqual(wall);
  });
});
