import { loadTiledMap, PathfindingPlugin } from "phaser-pathfinder";
import { describe, expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { cellOf, colourOfTile, DRAWN_MAPS } from "../../fixtures/drawn-maps.js";
import { startGame } from "../../support/game.js";
import { boxOf, drawFrame, forEachDrawnPixel } from "../../support/pictures.js";

const EXAMPLES = import.meta.env.TILED_EXAMPLES_DIR;

/** A game as the docs write it, with its hero on a cell in the middle of the view. */
async function startClickToMove(url, start) {
  const preload = (scene) => loadTiledMap(scene, "map", url);
  const game = await startGame({ renderer: "webgl", transparent: true, plugin: PathfindingPlugin, preload });
  const { scene } = game;
  const map = scene.make.tilemap({ key: "map" });
  for (const { name } of map.layers) map.createLayer(name, map.tilesets);
  const nav = scene.pathfinding.add(map);
  const { x, y } = nav.centerOf(start);
  const sprite = scene.add.zone(x, y, 8, 8);
  const hero = nav.agent(sprite, { tilesPerSecond: 30 });
  const camera = scene.cameras.main.centerOn(x, y);
  let order;
  scene.input.on("pointerdown", (pointer) => (order = hero.moveTo(pointer)));
  game.step(2);

  /** Clicks a point of the canvas, and gives where on the canvas the hero comes to rest. */
  async function click(position) {
    game.game.scale.updateBounds();
    await userEvent.click(game.game.canvas, { position });
    expect(await game.settle(order, { fps: 10 })).toBe("arrived");
    return { x: sprite.x - camera.scrollX, y: sprite.y - camera.scrollY };
  }
  return { game, map, hero, click };
}

test.each(["orthogonal-infinite", "isometric-tall", "staggered-x-even", "hex-y-even", "hex-infinite"])(
  "a click near the edge of a tile of %s sends the hero to its middle",
  async (name) => {
    const fixture = DRAWN_MAPS[name];
    const { game, hero, click } = await startClickToMove(`/test/fixtures/drawn/${name}.tmx`, cellOf(fixture, 0));
    const pixels = [];
    forEachDrawnPixel(
      drawFrame(game),
      (x, y, colour) => colour.join() === colourOfTile(22).join() && pixels.push({ x, y }),
    );
    const { left, top, right, bottom } = boxOf(pixels);
    const middle = { x: (left + right + 1) / 2, y: (top + bottom + 1) / 2 };
    expect(await click({ x: right - 3, y: middle.y })).toEqual(middle);
    expect(hero.cell).toEqual(cellOf(fixture, 22));
  },
);

describe.skipIf(!EXAMPLES)("the maps in TILED_EXAMPLES_DIR", () => {
  // Each goal is 96 pixels to the right of the start and 49 down, worked out from the map's tile size.
  test.each([
    ["desert", { col: 13, row: 12 }],
    ["hexagonal-mini", { col: 16, row: 15 }],
    ["isometric_grass_and_water", { col: 13, row: 10 }],
    ["isometric_staggered_grass_and_water", { col: 11, row: 13 }],
    ["orthogonal-outside", { col: 16, row: 13 }],
    ["sewers", { col: 14, row: 12 }],
  ])("%s loads as it is and takes click-to-move", async (name, goal) => {
    const { game, map, hero, click } = await startClickToMove(`/@fs/${EXAMPLES}/${name}.tmx`, { col: 10, row: 10 });
    expect(game.scene.load.totalFailed).toBe(0);
    expect(map.layers[0].tilemapLayer.tilesDrawn).toBeGreaterThan(100);
    await click({ x: 320 + 96, y: 240 + 49 });
    expect(hero.cell).toEqual(goal);
  });
});
