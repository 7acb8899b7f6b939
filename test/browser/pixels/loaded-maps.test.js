import * as Phaser from "phaser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadTiledMap } from "phaser-pathfinder";
import { DRAWN_MAPS } from "../../fixtures/drawn-maps.js";
import { drawFrame, fetchPixels, shareOfDifferentPixels } from "../../support/pictures.js";
import { SteppedGame } from "../../support/stepped-game.js";
import { centerOf, DRAWN, expectCellsOnTiles, projectionOf, transform, VIEW, withMap } from "./drawn-cells.js";

const allLayers = (map) => map.layers.map(({ name }) => map.createLayer(name, map.tilesets));

describe.each(["webgl", "canvas"])("maps from loadTiledMap in %s", (renderer) => {
  let game;
  beforeAll(async () => {
    const preload = (scene) => Object.keys(DRAWN_MAPS).forEach((key) => loadTiledMap(scene, key, `${DRAWN}${key}.tmx`));
    game = await SteppedGame.boot({ renderer, preload, ...VIEW });
  });
  afterAll(() => game.destroy());

  test.each(Object.keys(DRAWN_MAPS))("%s looks as it does in Tiled", async (key) => {
    const inTiled = await fetchPixels(`${DRAWN}${key}.png`);
    const difference = withMap(game, key, allLayers, () => shareOfDifferentPixels(drawFrame(game), inTiled));
    // Each renderer rounds the edges of art that is turned by 60 degrees in its own way.
    expect(difference).toBeLessThanOrEqual(key === "hex-turns" ? 0.02 : 0);
  });

  const pickable = Object.entries(DRAWN_MAPS).filter(([, { pictureOnly }]) => !pictureOnly);
  test.each(pickable)("the cells of %s lie on its tiles, wherever its layers go", (key, fixture) => {
    withMap(game, key, allLayers, (map, layers) => {
      const projection = projectionOf(map);
      expectCellsOnTiles(game, projection, fixture, 1);
      transform(layers, fixture);
      game.scene.cameras.main.setScroll(-200, -90).setZoom(0.9);
      expectCellsOnTiles(game, projection, fixture, 2.5);
    });
  });

  test.each(["orthogonal", "isometric-tall", "hex-y-odd"])("the cells of %s turn as far as it is drawn to", (key) => {
    withMap(game, key, allLayers, (map, layers) => {
      const projection = projectionOf(map);
      for (const layer of layers) layer.setAngle(25).setSkipCull();
      expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 2);
      game.scene.add.container(30, 110, layers).setAngle(-70).setScale(1.2);
      expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 2);
    });
  });

  test.each(["isometric-infinite", "hex-infinite"])("the layers of %s line up when all are created at 0, 0", (key) => {
    const atZero = (map) => map.layers.map(({ name }) => map.createLayer(name, map.tilesets, 0, 0));
    withMap(game, key, atZero, (map) => {
      const projection = projectionOf(map);
      const { x, y } = centerOf(projection, { col: 0, row: 0 });
      game.scene.cameras.main.centerOn(x, y);
      expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 1);
    });
  });

  test.each(["orthogonal-tall", "staggered-x-even", "hex-y-even"])(
    "tiles put on a blank layer of %s are placed too",
    async (key) => {
      const inTiled = await fetchPixels(`${DRAWN}${key}.png`);
      const copied = (map) => {
        const blank = map.createBlankLayer("Copy", map.tilesets);
        for (const tile of map.layers[0].data.flat()) blank.putTileAt(tile.index, tile.x, tile.y);
      };
      expect(withMap(game, key, copied, () => shareOfDifferentPixels(drawFrame(game), inTiled))).toBe(0);
    },
  );

  test.each(["orthogonal-tall", "isometric-tall", "staggered-x-even", "hex-x-odd", "hex-infinite"])(
    "culling %s drops tiles, but none that can be seen",
    (key) => {
      withMap(game, key, allLayers, (_, layers) => {
        const drawnCounts = [];
        for (const layer of layers)
          layer
            .setCullPadding(0, 0)
            .setScale(3)
            .setPosition(layer.x * 3, layer.y * 3);
        for (const [x, y] of [
          [-700, -100],
          [-500, -450],
          [-100, -440],
          [330, 0],
          [0, 230],
          [0, -900],
        ]) {
          game.scene.cameras.main.setScroll(x, y);
          const [whole, culled] = [true, false].map((skip) => {
            for (const layer of layers) layer.setSkipCull(skip);
            return drawFrame(game).data;
          });
          expect(culled.findIndex((value, at) => value !== whole[at])).toBe(-1);
          drawnCounts.push(layers[0].tilesDrawn);
        }
        expect(Math.min(...drawnCounts)).toBe(0);
        expect(Math.max(...drawnCounts)).toBeGreaterThan(0);
      });
    },
  );

  test.each([
    ["orthogonal-groups", { col: 0, row: 0 }, { x: 12 + 14 + 5, y: 8 - 6 + 17 }],
    ["orthogonal-infinite", { col: -3, row: -2 }, { x: -60, y: -24 }],
    ["isometric-infinite", { col: 0, row: 0 }, { x: 16, y: 8 }],
    ["hex-y-even", { col: 0, row: 0 }, { x: 32, y: 14 }],
    ["hex-infinite", { col: -1, row: -1 }, { x: -6, y: -14 }],
  ])("world points on %s are Tiled's, so objects line up with tiles", (key, cell, point) => {
    withMap(game, key, allLayers, (map) => expect(centerOf(projectionOf(map), cell)).toEqual(point));
  });

  test("cells follow a layer inside a Container", () => {
    withMap(game, "hex-y-odd", allLayers, (map, layers) => {
      const container = game.scene.add.container(-60, 25, layers).setScale(1.5);
      expectCellsOnTiles(game, projectionOf(map), DRAWN_MAPS["hex-y-odd"], 1.5);
      container.removeAll().destroy();
    });
  });

  describe.runIf(renderer === "webgl" && Phaser.Tilemaps.TilemapGPULayer)("Phaser 4's GPU layer", () => {
    const onGpu = (map) =>
      map.layers.map(({ name }) =>
        map.createLayer(name, map.addTilesetImage(map.tilesets[0].name), undefined, undefined, true),
      );

    test.each(["orthogonal", "orthogonal-flips", "orthogonal-infinite"])("the cells of %s lie on its tiles", (key) => {
      withMap(game, key, onGpu, (map, layers) => {
        const projection = projectionOf(map);
        expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 1);
        transform(layers);
        expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 2);
        for (const layer of layers) layer.setAngle(20);
        expectCellsOnTiles(game, projection, DRAWN_MAPS[key], 3);
      });
    });

    test("is refused on a map that is not orthogonal", () => {
      withMap(game, "isometric", onGpu, (map) => expect(() => projectionOf(map)).toThrow("only orthogonal maps"));
    });
  });
});
