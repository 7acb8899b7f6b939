import fc from "fast-check";
import * as Phaser from "phaser";
import { gridFromTiled, loadTiledMap, PathfindingPlugin } from "phaser-pathfinder";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import {
  contentsOf,
  costRows,
  filled,
  FLIP,
  layer,
  objectLayer,
  ORIENTATIONS,
  tiledMap,
} from "../../fixtures/meaning/maps.js";
import { startWithMap } from "../../fixtures/meaning/tilemaps.js";
import { WALL_MAPS } from "../../fixtures/wall-maps.js";
import { startGame } from "../../support/game.js";
import { cell, cellsWalked } from "../scene/level.js";

function spyOnWarnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return () => warn.mock.calls.map(([text]) => text);
}

test.each(WALL_MAPS)("a click on $name sends the hero round", async ({ name, rows, options, project, rule }) => {
  const warnings = spyOnWarnings();
  const preload = (loading) => {
    loading.load.setPath("/test/fixtures/walls");
    loadTiledMap(loading, "map", `${name}.tmx`, { project });
  };
  const game = await startGame({ renderer: "canvas", plugin: PathfindingPlugin, preload });
  const { scene } = game;
  const map = scene.make.tilemap({ key: "map" });
  expect(map.layers.map((each) => map.createLayer(each.name, map.tilesets))).not.toContain(null);
  const nav = scene.pathfinding.add(map, options);
  const { x, y } = nav.centerOf(cell(0, 0));
  const hero = nav.agent(scene.add.zone(x, y, 8, 8));
  const cells = cellsWalked(hero);
  let order;
  scene.input.on("pointerdown", (pointer) => (order = hero.moveTo(pointer)));
  game.step(2);
  game.game.scale.updateBounds();
  await userEvent.click(game.game.canvas, { position: nav.centerOf(cell(4, 0)) });

  expect(await game.settle(order, { fps: 10 })).toBe("arrived");
  expect(cells.at(-1)).toEqual(cell(4, 0));
  expect(cells.some(({ row }) => row === 2)).toBe(true);
  expect(costRows(nav.grid)).toEqual(rows);
  expect(warnings()).toEqual([]);
  if (!rule) return;
  nav.debug();
  await userEvent.hover(game.game.canvas, { position: nav.centerOf(cell(2, 0)) });
  game.step();
  expect(scene.children.list.find(({ type }) => type === "Text").text).toContain(`rule: ${rule}`);
});

describe("a game that says more after add", () => {
  const GROUND = layer("Ground", ["1111"]);
  async function start(layers, options, tiles) {
    const started = await startWithMap(tiledMap({ layers, tiles }), { plugin: PathfindingPlugin });
    return { ...started, nav: started.game.scene.pathfinding.add(started.map, options) };
  }

  test("is warned of a map without walls once, in its first frame", async () => {
    const warnings = spyOnWarnings();
    const { game } = await start([GROUND, layer("Props", ["2   "])], {}, { 2: { c: "" } });
    expect(warnings()).toEqual([]);
    game.step(3);
    game.scene.pathfinding.add(game.scene.make.tilemap({ key: "map" }));
    game.step(3);
    expect(warnings()).toEqual([expect.stringMatching(/"Ground", "Props".*"c".*walls: \["Props"\]/)]);
  });

  test.each([
    ["sets collision flags", {}, ({ layers }) => layers[1].setCollision(2)],
    ["sets a cost", {}, ({ nav }) => nav.setCost(cell(0, 0), Infinity)],
    ["passes walls: []", { walls: [] }, () => {}],
  ])("is not warned if it %s", async (_, options, act) => {
    const warnings = spyOnWarnings();
    const level = await start([GROUND, layer("Props", ["2   "])], options);
    act(level);
    level.game.step(3);
    expect(warnings()).toEqual([]);
  });

  test("gets from collision flags what it would have got before add", async () => {
    const fence = objectLayer("Boundaries", [{ x: 90, y: 0, width: 38, height: 32 }]);
    const { game, map, layers, nav } = await start([GROUND, layer("Walls", ["23  "]), fence]);
    expect(costRows(nav.grid)).toEqual(["##1#"]);
    layers[1].setCollision(2);
    expect(costRows(nav.grid)).toEqual(["#111"]);
    expect(contentsOf(nav.grid)).toEqual(contentsOf(game.scene.pathfinding.add(map).grid));
  });

  test("keeps the walls that a name gave through later edits, and new tiles there block too", async () => {
    const { game, map, images, layers, nav } = await start(
      [GROUND, layer("Walls", ["2   "])],
      {},
      { 4: { collides: true } },
    );
    layers[0].putTileAt(4, 3, 0);
    expect(costRows(nav.grid)).toEqual(["#11#"]);
    game.step();
    layers[1].putTileAt(3, 1, 0).setCollision(true);
    expect(costRows(nav.grid)).toEqual(["##1#"]);
    layers[1].removeTileAt(0, 0);
    map.createBlankLayer("Collision", images).putTileAt(5, 2, 0);
    expect(costRows(nav.grid)).toEqual(["1###"]);
  });
});

test.each(["orthogonal", "isometric", "hex x even"])(
  "collision shapes follow edits on a map that is %s",
  async (name) => {
    const SIDE = 6;
    const mapOf = (data) => {
      const layers = [filled("Ground", SIDE, SIDE), { ...filled("Props", SIDE, SIDE), data }];
      const tiled = tiledMap({ layers, tiles: { 2: {}, 3: {}, 4: {}, 5: { cost: 2 } }, ...ORIENTATIONS[name] });
      const shapes = [
        { x: 1, y: 19, width: 44, height: 4 },
        { x: -30, y: 3, width: 80, height: 18 },
        {
          x: 3,
          y: 1,
          polyline: [
            { x: 0, y: 0 },
            { x: 9, y: 40 },
          ],
        },
      ];
      shapes.forEach((shape, n) => (tiled.tilesets[0].tiles[n].objectgroup = objectLayer("", [shape])));
      return tiled;
    };
    const data = Array(SIDE * SIDE).fill(0);
    const { game, map, layers } = await startWithMap(mapOf(data), { plugin: PathfindingPlugin });
    const nav = game.scene.pathfinding.add(map);
    const edits = fc.tuple(fc.nat(SIDE * SIDE - 1), fc.constantFrom(0, 0, 2, 3, 4, 5), fc.boolean());
    for (const [slot, index, flipped] of fc.sample(edits, { seed: 3, numRuns: 80 })) {
      const [col, row] = [slot % SIDE, Math.floor(slot / SIDE)];
      data[slot] = index && index + (flipped ? FLIP.across : 0);
      if (index) layers[1].putTileAt(index, col, row).setFlipX(flipped);
      else layers[1].removeTileAt(col, row);
      expect(contentsOf(nav.grid)).toEqual(contentsOf(gridFromTiled(mapOf(data))));
    }
  },
);

test("a scene without the Clock plugin moves its agents", async () => {
  const { game } = await startWithMap(tiledMap({ layers: [layer("Ground", ["111"])] }), { plugin: PathfindingPlugin });
  const scene = game.game.scene.add("bare", new Phaser.Scene({ plugins: ["pathfinding"] }), true);
  game.step();
  expect(scene.time).toBeUndefined();
  const hero = scene.pathfinding.add(scene.make.tilemap({ key: "map" })).agent(scene.add.zone(16, 16, 8, 8));
  expect(await game.settle(hero.moveTo(cell(2, 0)))).toBe("arrived");
});
