import * as Phaser from "phaser";
import { PathfindingPlugin } from "phaser-pathfinder";
import { describe, expect, test } from "vitest";
import { layoutOf } from "../../../plugin/scene/tilemap/layout.js";
import { startGame } from "../../support/game.js";

const TILESET = {
  firstgid: 1,
  name: "land",
  image: "land.png",
  imagewidth: 16,
  imageheight: 8,
  tilewidth: 8,
  tileheight: 8,
};
const GROUND = { type: "tilelayer", id: 1, name: "Ground", x: 0, y: 0, width: 2, height: 1, data: [1, 2] };
const MAP = {
  version: "1.9",
  orientation: "orthogonal",
  width: 2,
  height: 1,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [TILESET],
  layers: [GROUND],
};

/** Phaser's Tilemap keeps nothing of a tile's class. */
const withClass = (name, data = GROUND.data) => ({
  ...MAP,
  tilesets: [{ ...TILESET, tiles: [{ id: 0, class: name }] }],
  layers: [{ ...GROUND, data }],
});
const classIn = (map) => layoutOf(map).source.tilesets[0].tiles[0].class;

async function sceneWith(maps, plugin = PathfindingPlugin) {
  const preload = ({ load }) => Object.entries(maps).forEach(([key, json]) => load.tilemapTiledJSON(key, json));
  return (await startGame({ plugin, preload })).scene;
}

describe("finding a Tilemap's JSON", () => {
  test("tells apart maps that Phaser parses alike, even once they are edited and out of the cache", async () => {
    const scene = await sceneWith({ wet: withClass("marsh"), dry: withClass("sand") });
    const maps = [scene.make.tilemap({ key: "wet" }), scene.add.tilemap("dry")];
    maps[0].layers[0].data[0][0].index = 2;
    scene.cache.tilemap.remove("dry");
    expect(maps.map(classIn)).toEqual(["marsh", "sand"]);
  });

  test("goes by the tiles for a map that no scene's factory made, and never guesses", async () => {
    const scene = await sceneWith({ wet: withClass("marsh", [1, 1]), dry: withClass("sand"), twin: withClass("ice") });
    expect(classIn(Phaser.Tilemaps.ParseToTilemap(scene, "wet"))).toBe("marsh");
    expect(() => layoutOf(Phaser.Tilemaps.ParseToTilemap(scene, "dry"))).toThrow(/Cannot tell.*loadTiledMap/);
  });

  test("reads the JSON of Tiled 1.1 and earlier", async () => {
    const scene = await sceneWith({ early: "/test/fixtures/saved/early.json" });
    const nav = scene.pathfinding.add(scene.make.tilemap({ key: "early" }));
    expect([0, 2].map((col) => nav.costAt({ col, row: 0 }))).toEqual([3, Infinity]);
  });
});

test("an oblique map is refused, unless it has no skew", async () => {
  const oblique = { ...MAP, orientation: "oblique" };
  const scene = await sceneWith({ skewed: { ...oblique, skewx: 4 }, upright: oblique });
  expect(() => scene.pathfinding.add(scene.make.tilemap({ key: "skewed" }))).toThrow(/without its skew.*loadTiledMap/);
  expect(scene.pathfinding.add(scene.make.tilemap({ key: "upright" })).grid.width).toBe(2);
});

test.each([
  [
    'the compressed layer "Walls"',
    { layers: [GROUND, { ...GROUND, id: 2, name: "Walls", compression: "zlib", data: "eJw=" }] },
  ],
  ['the external tileset "props.tsx"', { tilesets: [TILESET, { firstgid: 3, source: "props.tsx" }] }],
  [
    'the object template "wall.tx"',
    { layers: [GROUND, { type: "objectgroup", name: "Things", objects: [{ template: "wall.tx" }] }] },
  ],
  ['the external tileset "land.tsx"', { tilesets: [{ firstgid: 1, source: "land.tsx" }] }],
])("a map that has lost %s is refused", async (loss, parts) => {
  const scene = await sceneWith({ level: { ...MAP, ...parts } });
  expect(() => scene.pathfinding.add(scene.make.tilemap({ key: "level" }))).toThrow(
    `Phaser cannot load the map "level" by itself: it skips ${loss}. Load it with loadTiledMap(scene, key, url).`,
  );
});
