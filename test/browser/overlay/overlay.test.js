import { Pathfinder } from "phaser-pathfinder/core";
import { describe, expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { DebugOverlay } from "../../../plugin/scene/overlay/debug-overlay.js";
import { layoutOf } from "../../../plugin/scene/tilemap/layout.js";
import { centerOf } from "../pixels/drawn-cells.js";
import { TilemapProjection } from "../../../plugin/scene/tilemap/projection.js";
import { TilemapGrid } from "../../../plugin/scene/tilemap/tilemap-grid.js";
import { filled, layer, ORIENTATIONS, tiledMap } from "../../fixtures/meaning/maps.js";
import { startWithMap } from "../../fixtures/meaning/tilemaps.js";

const at = (col, row) => ({ col, row });
const TILES = { 2: { collides: true }, 3: { cost: 3, terrain: "mud" }, 4: { cost: 0.5 } };
const GROUND = layer("Ground", ["111111", "121311", "111111", "114111", "111111", "111111"]);

async function startOverlay({ renderer = "canvas", ground = GROUND, settings, options, routes = [] } = {}) {
  const tiled = tiledMap({ layers: [ground], tiles: TILES, ...settings });
  const { game, map, layers } = await startWithMap(tiled, { renderer, backgroundColor: "#444" });
  const { scene } = game;
  const layout = layoutOf(map);
  const host = {
    scene,
    cells: new TilemapGrid(map, layout),
    projection: new TilemapProjection(map, layout),
    routes: () => routes,
  };
  const camera = scene.cameras.main;
  const lookAt = (cell, zoom = 1) => camera.setZoom(zoom).centerOn(...Object.values(centerOf(host.projection, cell)));
  const onScreen = ({ x, y }) => ({
    x: (x - camera.midPoint.x) * camera.zoom + 320,
    y: (y - camera.midPoint.y) * camera.zoom + 240,
  });

  /** Draws a frame and names the colour at a world point. */
  function colorAt(point) {
    game.step();
    const { x, y } = onScreen(point);
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(game.game.canvas, -Math.floor(x), -Math.floor(y));
    const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
    if (Math.max(red, green, blue) - Math.min(red, green, blue) < 20) return red > 150 ? "white" : "grey";
    if (red > green) return blue > green + 40 ? "purple" : green > blue + 30 ? "orange" : "red";
    return green > blue + 20 ? "green" : "blue";
  }
  lookAt(at(2, 2));
  const colorOf = (cell) => colorAt(centerOf(host.projection, cell));
  const open = () => new DebugOverlay(host, { labels: false, tooltip: false, ...options });
  return { ...host, game, layer: layers[0], open, lookAt, onScreen, colorAt, colorOf };
}

describe.each(["canvas", "webgl"])("in %s", (renderer) => {
  test("it follows edits, the camera and a moved layer, and shows edges, links, routes and searches", async () => {
    const routes = [];
    const {
      open,
      cells,
      layer: ground,
      lookAt,
      colorAt,
      colorOf,
      projection,
    } = await startOverlay({ renderer, routes });
    const overlay = open();
    expect(colorOf(at(0, 0))).toBe("grey");
    ground.putTileAt(2, 0, 0);
    ground.putTileAt(1, 1, 1);
    expect([at(0, 0), at(1, 1), at(3, 1)].map(colorOf)).toEqual(["red", "grey", "orange"]);
    cells.grid.setEdge(at(0, 2), "right", "wall");
    cells.grid.addLink(at(5, 0), at(5, 4));
    routes.push([at(0, 5), at(4, 5)].map((cell) => centerOf(projection, cell)));
    expect([colorAt({ x: 32, y: 80 }), colorOf(at(5, 2)), colorOf(at(2, 5))]).toEqual(["red", "purple", "white"]);
    ground.setPosition(2000, 0).setScale(2);
    lookAt(at(1, 1), 1.5);
    expect([at(0, 0), at(1, 1)].map(colorOf)).toEqual(["red", "grey"]);

    const search = new Pathfinder(cells.grid).search(at(1, 1), at(4, 4), { algorithm: "dijkstra" });
    overlay.showSearch(search);
    search.step(2);
    expect(colorOf(at(1, 1))).toBe("blue");
    overlay.showSearch();
    expect(colorOf(at(1, 1))).toBe("grey");
  });
});

test.each(Object.keys(ORIENTATIONS))("it colours the right cells, near and far: %s", async (name) => {
  const { open, lookAt, colorOf } = await startOverlay({ settings: ORIENTATIONS[name] });
  open();
  for (const zoom of [1, 0.3]) {
    lookAt(at(2, 2), zoom);
    expect([at(1, 1), at(3, 1), at(2, 3), at(2, 1)].map(colorOf)).toEqual(["red", "orange", "green", "grey"]);
  }
});

test("a whole 512 x 512 map is drawn once, not each frame, and still follows edits", async () => {
  const {
    open,
    game,
    cells,
    layer: ground,
    lookAt,
    colorOf,
  } = await startOverlay({ ground: filled("Ground", 512, 512) });
  ground.setVisible(false);
  open();
  lookAt(at(256, 256), 0.025);
  game.step();
  using reads = vi.spyOn(cells.grid.cells, "costFor");
  for (let frame = 0; frame < 20; frame++) {
    lookAt(at(256 + 5 * frame, 256), 0.025);
    game.step();
  }
  expect(reads).not.toHaveBeenCalled();
  ground.fill(2, 300, 300, 9, 9);
  expect([at(304, 304), at(320, 304)].map(colorOf)).toEqual(["red", "grey"]);
  expect(reads.mock.calls.length).toBeLessThan(200);
});

test("pointing at a cell tells its cost, layer and rule", async () => {
  const { open, game, scene, projection, lookAt, onScreen } = await startOverlay({ options: { tooltip: true } });
  open();
  lookAt(at(2, 2), 2);
  const tooltip = scene.children.list.find(({ type }) => type === "Text");
  const pointAt = async (cell) => {
    game.step();
    await userEvent.hover(game.game.canvas, { position: onScreen(centerOf(projection, cell)) });
    game.step();
    return tooltip.visible && tooltip.text;
  };
  expect(await pointAt(at(3, 1))).toBe('(3, 1) costs 3\nterrain: mud\nlayer: Ground\nrule: the "cost" property');
  expect(await pointAt(at(-1, 1))).toBe(false);
});

test.each(["headless", "webgl"])("it leaves no trace in %s, when destroyed or refused", async (renderer) => {
  const options = { tooltip: true };
  const { open, game, scene } = await startOverlay({ renderer, options });
  const traces = () => [
    scene.children.length,
    scene.textures.getTextureKeys(),
    scene.events.eventNames().map((event) => scene.events.listenerCount(event)),
  ];
  game.step();
  const before = traces();
  const overlay = open();
  game.step();
  overlay.destroy();
  overlay.destroy();
  options.tooltips = true;
  expect(open).toThrow('There is no option "tooltips"');
  game.step();
  expect(traces()).toEqual(before);
});
