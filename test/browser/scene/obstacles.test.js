import { expect, test } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, startLevel } from "./level.js";

const ARCADE = { physics: { default: "arcade" } };

test("a sprite covers its bounds as it is scaled, turned and carried, until it is inactive or destroyed", async () => {
  const { game, scene, nav, spriteAt } = await startLevel(openRows(7));
  const sprite = spriteAt(cell(2, 2));
  const obstacle = nav.addObstacle(sprite);
  const blockedAfter = (change) => {
    change();
    game.step();
    return Array.from({ length: 49 }, (_, index) => cell(index % 7, Math.floor(index / 7))).filter(
      (each) => nav.costAt(each) === Infinity,
    );
  };
  expect(blockedAfter(() => sprite.setScale(5, 1))).toEqual([cell(1, 2), cell(2, 2), cell(3, 2)]);
  expect(blockedAfter(() => sprite.setAngle(90))).toEqual([cell(2, 1), cell(2, 2), cell(2, 3)]);
  const holder = scene.add.container(0, 0, [sprite.setScale(1)]);
  expect(blockedAfter(() => holder.setX(64))).toEqual([cell(4, 2)]);
  expect(blockedAfter(() => sprite.setActive(false))).toEqual([]);
  expect(blockedAfter(() => sprite.setActive(true))).toEqual([cell(4, 2)]);
  expect(blockedAfter(() => sprite.destroy())).toEqual([]);
  expect(obstacle.cells).toEqual([]);
});

test("a static group covers its members' bodies as they come and go, and ends with it", async () => {
  const { game, scene, nav } = await startLevel(openRows(5), ARCADE);
  const furniture = scene.physics.add.staticGroup({ defaultKey: game.addTexture("tree", 32, 96) });
  const obstacle = nav.addObstacle(furniture);
  const [tree, door] = [48, 112].map((x) => furniture.create(x, 48));
  tree.body.setSize(20, 20).setOffset(6, 70);
  expect(nav.findPath(cell(2, 0), cell(4, 0)).cells).toContainEqual(cell(3, 3));
  door.disableBody();
  expect(obstacle.cells).toEqual([cell(1, 2)]);
  furniture.remove(tree);
  door.enableBody();
  expect(obstacle.cells).toEqual([cell(3, 0), cell(3, 1), cell(3, 2)]);
  furniture.destroy();
  game.step();
  expect(nav.costAt(cell(3, 0))).toBe(1);
});

test("an obstacle lasts through tile edits beneath it, and stays put when the map moves", async () => {
  const { game, nav, layer, spriteAt } = await startLevel(openRows(5, 1));
  const obstacle = nav.addObstacle(spriteAt(cell(2, 0)));
  layer.putTileAt(TILE["^"], 2, 0);
  expect(nav.costAt(cell(2, 0))).toBe(Infinity);
  layer.x += 32;
  game.step();
  expect([obstacle.cells, nav.costAt(cell(2, 0))]).toEqual([[cell(1, 0)], 3]);
});

test("what has no size, or is destroyed, is refused", async () => {
  const { scene, nav, spriteAt } = await startLevel(openRows(2));
  const gone = [spriteAt(cell(0, 0)), scene.add.group()];
  for (const thing of gone) thing.destroy();
  for (const thing of [scene.add.graphics(), ...gone]) expect(() => nav.addObstacle(thing)).toThrow("a body or bounds");
});

test("the sensors of a compound Matter body cover nothing", async () => {
  const { scene, nav, spriteAt } = await startLevel(openRows(7), { physics: { default: "matter" } });
  const { body, bodies } = scene.matter;
  const parts = [bodies.rectangle(0, 0, 20, 20), bodies.circle(0, 0, 60, { isSensor: true })];
  const chest = scene.matter.add.gameObject(spriteAt(cell(0, 0))).setExistingBody(body.create({ parts }));
  expect(nav.addObstacle(chest.setPosition(112, 112)).cells).toEqual([cell(3, 3)]);
});
