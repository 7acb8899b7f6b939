import { readFile } from "node:fs/promises";
import { gridFromTiled, Pathfinder, readTiled } from "phaser-pathfinder/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { costRows, group, layer, objectLayer, tiledMap } from "../../fixtures/meaning/maps.js";
import { WALL_MAPS } from "../../fixtures/wall-maps.js";

const FOLDER = "test/fixtures/walls/";
const GROUND = layer("Ground", ["1111"]);
const costsOf = (layers, tiles, options) => costRows(gridFromTiled(tiledMap({ layers, tiles }), options))[0];
const box = (col, more) => ({ x: 32 * col, y: 0, width: 32, height: 32, ...more });

test.each(WALL_MAPS)("$name sends a unit round", async ({ name, rows, options, project }) => {
  const tiled = await readTiled(`${FOLDER}${name}.tmx`, readFile, { project: project && FOLDER + project });
  const grid = gridFromTiled(tiled, options);
  expect(costRows(grid)).toEqual(rows);
  expect(new Pathfinder(grid, { diagonal: "never" }).findPath({ col: 0, row: 0 }, { col: 4, row: 0 }).cost).toBe(8);
});

describe("the walls option", () => {
  const layers = [GROUND, group("House", [layer("Props", ["23  "]), objectLayer("Sofas", [box(2)])])];
  const tiles = { 3: { cost: 3, collides: false } };

  test("blocks everything on tile layers, object layers and groups, but what `tiles` or `costOf` answers for", () => {
    expect(costsOf(layers, tiles, { walls: ["House/Props"] })).toBe("##11");
    expect(costsOf(layers, tiles, { walls: ["House/Sofas"] })).toBe("13#1");
    expect(costsOf(layers, tiles, { walls: ["House"], tiles: { 2: 5 } })).toBe("5##1");
    expect(costsOf(layers, tiles, { walls: ["House"], costOf: ({ index }) => (index === 3 ? 4 : null) })).toBe("#4#1");
  });

  test("counts its layers even if `layers` leaves them out", () => {
    expect(costsOf(layers, tiles, { layers: ["Ground"], walls: ["House/Sofas"] })).toBe("11#1");
  });

  test("takes the place of the map's names, and leaves its properties", () => {
    const named = [layer("Ground", ["1114"]), layer("Collision", ["2   "]), layer("Props", [" 2  "])];
    expect(costsOf(named, { 4: { solid: true } }, { walls: ["Props"] })).toBe("1#1#");
    expect(costsOf(named, { 4: { solid: true } }, { walls: [] })).toBe("111#");
  });

  test("refuses what is no list of this map's layers", () => {
    expect(() => costsOf(layers, {}, { walls: "House" })).toThrow('walls is "House", but must be a list');
    expect(() => costsOf(layers, {}, { walls: ["Sofa"] })).toThrow(/no layer "Sofa".*"House\/Sofas"/);
  });
});

describe("names", () => {
  const withLayer = (name) => costsOf([GROUND, layer(name, ["2   "])]);

  test.each(
    `Collision, collisions, COLLISION_LAYER, collision2, groundCollision, NPCColliders, Ground Collision, Obstacles, wall,
    Outer-Walls, world.boundary, Collisions/Floor, Walls/Layer 1`.split(/,\s+/),
  )("%s is walls", (name) => expect(withLayer(name)).toBe("#111"));

  test.each(
    `No Collision, noCollision, non-colliding, Collision (off), Wallpaper, Firewall, Camera Bounds, Camera Boundaries,
    Wall Shadows, Floor and Walls, Walls/Decor, Collision/No collision, Solid Color`.split(/,\s+/),
  )("%s is not", (name) => expect(withLayer(name)).toBe("1111"));

  test.each([
    ["a tile that collides", { collides: true }, "1#11"],
    ["a tile with a cost", { cost: 2 }, "1211"],
    ["a thin wall", { wall: "up" }, "1111"],
    ["no rule, but a class", { type: "brick" }, "##11"],
    ["no rule, but an exemption", { walkable: true }, "#111"],
  ])("on a layer that holds %s", (_, tile, costs) => {
    expect(costsOf([GROUND, layer("Collision", ["23  "])], { 3: tile })).toBe(costs);
  });

  test("an object with a rule of its own speaks for its layer too, and markers are no walls", () => {
    const markers = [
      box(1, { text: { text: "to do" } }),
      box(2, { width: 0, height: 0 }),
      { x: 99, y: 9, point: true },
    ];
    expect(costsOf([GROUND, objectLayer("Collision", [box(0), ...markers])])).toBe("#111");
    expect(costsOf([GROUND, objectLayer("Collision", [box(0), box(1, { says: { cost: 2 } })])])).toBe("1211");
    expect(costsOf([GROUND, objectLayer("Collision", [box(0)], { collides: false })])).toBe("1111");
  });

  test.each([
    ["a property", layer("Props", ["   3"]), "111#"],
    ["a strong name", layer("Collision", ["   2"]), "111#"],
    ["an object's class", objectLayer("Things", [box(3, { class: "Collider" })]), "111#"],
    ["nothing but an empty layer", layer("Collision", ["    "]), "#111"],
    ["nothing but a cost", layer("Props", ["   4"]), "#114"],
    ["nothing but another weak name", objectLayer("Things", [box(3, { type: "Obstacle" })]), "#11#"],
  ])("a weak name on a map that marks walls with %s", (_, other, costs) => {
    expect(costsOf([GROUND, layer("Walls", ["2   "]), other], { 3: { collides: true }, 4: { cost: 4 } })).toBe(costs);
  });

  test("a layer that `layers` leaves out neither is walls nor stands in the way of a weak name", () => {
    const layers = [GROUND, layer("Walls", ["2   "]), layer("Collision", [" 2  "])];
    expect(costsOf(layers, {}, { layers: ["Ground", "Walls"] })).toBe("#111");
  });

  test("a layer that covers all the ground is not walls, and an object that does is named in the error", () => {
    expect(costsOf([layer("Ground", ["111 "]), layer("Collision", ["233 "])])).toBe("111#");
    expect(costsOf([layer("Walls", ["2  2"])], {}, { empty: 1 })).toBe("#11#");
    expect(() => costsOf([GROUND, objectLayer("Boundary", [box(0, { width: 128 })])])).toThrow(
      /no walkable cell.*the layer's name, "Boundary".*walls: \[\]/,
    );
  });
});

test.each([
  [{ collide: true }, "#"],
  [{ Collision: "yes" }, "#"],
  [{ SOLID: 1 }, "#"],
  [{ blocked: "true" }, "#"],
  [{ walkable: false }, "#"],
  [{ passable: "no" }, "#"],
  [{ physics: { solid: true } }, "#"],
  [{ walkable: true, solid: false }, "1"],
  [{ collision: "top" }, "1"],
  [{ blocked: 7 }, "1"],
])("a tile or an object with %j costs %s", (says, cost) => {
  expect(costsOf([layer("Ground", ["1211"]), objectLayer("Things", [box(2, { says })])], { 2: says })).toBe(
    `1${cost}${cost}1`,
  );
});

describe("a map on which nothing blocks", () => {
  function warningsOf(tiled, ...eachOptions) {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    for (const options of eachOptions) gridFromTiled(tiled, options);
    return warn.mock.calls.flat();
  }
  const mapWith = (tile) =>
    tiledMap({
      layers: [GROUND, layer("Props", ["2   "]), objectLayer("Things", [box(1, { says: { colides: true } })])],
      tiles: { 2: tile },
    });

  test("gets one warning with its layers, its properties and the line to add", () => {
    expect(warningsOf(mapWith({ c: "" }), {}, {})).toEqual([
      expect.stringMatching(/layers are: "Ground", "Props", "Things".*are: "c", "colides".*walls: \["Props"\]/),
    ]);
  });

  test.each([
    [{}, { walls: [] }],
    [{}, { tiles: { 2: 3 } }],
    [{ cost: 2 }, {}],
    [{ oneWay: "up" }, {}],
  ])("gets none with a tile of %j and the options %j", (tile, options) => {
    expect(warningsOf(mapWith(tile), options)).toEqual([]);
  });
});
