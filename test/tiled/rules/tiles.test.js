import { readFile } from "node:fs/promises";
import { gridFromTiled, Pathfinder, readTiled } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { cellsOf, chunked, costRows, group, layer, properties, tiledMap } from "../../fixtures/meaning/maps.js";

const at = (col, row = 0) => ({ col, row });
const gridOf = (map, options) => gridFromTiled(tiledMap(map), options);
const costsOf = (map, options) => costRows(gridOf(map, options)).join("/");
const ground = (row, values) => [layer("Ground", [row], values)];

describe("layers", () => {
  const tiles = { 2: { collides: true }, 3: { cost: 3 }, 4: { collides: false } };

  test("the topmost tile that says something decides", () => {
    const layers = [layer("Ground", ["122223"]), { ...layer("Top", ["  3142"]), visible: false }];
    expect(costsOf({ layers, tiles })).toBe("1#3###");
  });

  test("ge_cost counts as in grid-engine: the dearest layer, never below 1, and it opens no wall", () => {
    const engineTiles = {
      2: { ge_collide: true },
      3: { ge_cost: 3 },
      4: { ge_cost: 7 },
      5: { ge_cost: 0.5 },
      6: { ge_cost: 0 },
    };
    const layers = [layer("Ground", ["3134256"]), layer("Top", [" 3433  "])];
    expect(costsOf({ layers, tiles: engineTiles })).toBe("3377#11");
    expect(() => costsOf({ layers, tiles: { 3: { ge_cost: "abc" } } })).toThrow('The "ge_cost" of tile 2 of tileset');
  });

  test("a tile that no tileset has is refused, as the loader refuses it", () => {
    const layers = [layer("Ground", [[1, 10]])];
    const collection = { image: undefined, tiles: [{ id: 0 }, { id: 10 }] };
    expect(() => gridOf({ layers })).toThrow('"Ground" uses tile 10, which no tileset has');
    expect(() => gridOf({ layers, tileset: collection })).toThrow("uses tile 10");
    expect(() => gridOf({ layers, tileset: { firstgid: 2 } })).toThrow("uses tile 1,");
    expect(costsOf({ layers, tileset: { imagewidth: undefined } })).toBe("11");
  });

  test("a bridge on an upper layer opens a river", () => {
    const river = layer("Ground", ["1112111", "1112111", "1112111"]);
    const bridge = layer("Bridge", ["       ", "       ", "   5   "]);
    const routeOn = (layers) =>
      new Pathfinder(gridOf({ layers, tiles: { ...tiles, 5: { cost: 1 } } })).findPath(at(0), at(6));
    expect(routeOn([river]).status).toBe("unreachable");
    expect(routeOn([river, bridge]).cost).toBeCloseTo(7.656854);
  });

  test("`layers` picks layers or whole groups, and a tile on another layer still fills its cell", () => {
    const layers = [layer("Ground", ["333 "]), group("Town", [layer("Walls", ["2   "]), layer("Roofs", [" 2  "])])];
    expect(costsOf({ layers, tiles }, { layers: ["Town/Walls"] })).toBe("#11#");
    expect(costsOf({ layers, tiles }, { layers: ["Town"] })).toBe("##1#");
    expect(() => costsOf({ layers }, { layers: ["Walls"] })).toThrow(
      'There is no layer "Walls". This map\'s layers are: "Ground", "Town/Walls", "Town/Roofs".',
    );
  });

  test("a layer speaks for its silent tiles, and the nearest group for its silent layers", () => {
    const inner = [
      layer("A", ["13    "]),
      layer("B", ["  1   "], { cost: 2 }),
      layer("C", ["   1  "], { collides: false }),
    ];
    const layers = [group("Outer", [group("Inner", inner, { collides: true }), layer("D", ["    14"])], { cost: 7 })];
    expect(costsOf({ layers, tiles })).toBe("#32777");
    expect(costsOf({ layers: ground("34", { collides: true }), tiles })).toBe("3#");
  });

  test("an empty cell blocks unless `empty` gives it a cost", () => {
    expect(costsOf({ layers: ground("1 2"), tiles })).toBe("1##");
    expect(costsOf({ layers: ground("1 2"), tiles }, { empty: 4 })).toBe("14#");
    expect(() => costsOf({ layers: ground("2 2"), tiles })).toThrow(/no walkable cell.*"empty"/);
    expect(costsOf({ layers: ground("2 2"), tiles }, { empty: Infinity })).toBe("###");
  });

  test("layers of an infinite map line up by Tiled's coordinates", () => {
    const layers = [chunked(layer("Ground", ["111", "111"]), -2, -1), chunked(layer("Top", ["23"]), 0, 0)];
    const grid = gridOf({ layers, tiles, infinite: true });
    expect(grid.origin).toEqual(at(-2, -1));
    expect(costRows(grid)).toEqual(["111#", "11#3"]);
  });
});

describe("one tile", () => {
  const all = { collides: true, terrain: "mud", cost: 5 };
  test.each([
    ["the tiles table", all, { tiles: { 2: 2 }, costOf: ({ index }) => (index === 2 ? 3 : undefined) }, "2"],
    ["costOf", all, { costOf: ({ index }) => (index === 2 ? 3 : null) }, "3"],
    ["collides", all, { terrain: { mud: 4 } }, "#"],
    ["the terrain table", { ...all, collides: false }, { terrain: { MUD: 4 } }, "4"],
    ["cost", { ...all, collides: false }, {}, "5"],
    ["the terrain property", { terrain: "mud" }, {}, "1"],
    ["its layer", { type: "mud" }, {}, "9"],
  ])("%s comes before the rules below it", (_, tile, options, cost) => {
    expect(costsOf({ layers: ground("12", { cost: 9 }), tiles: { 2: tile } }, options)).toBe(`9${cost}`);
  });

  test("costOf sees the index, the layer's name and the properties, and may name a terrain", () => {
    const seen = [];
    const costOf = (tile) => (seen.push(tile), tile.properties.Kind);
    const grid = gridOf(
      { layers: [group("G", ground("1221"))], tiles: { 2: { Kind: "bog" } } },
      { costOf, terrain: { bog: 6 } },
    );
    expect(costRows(grid)).toEqual(["1661"]);
    expect(seen).toEqual([
      { index: 1, layer: "G/Ground", properties: {} },
      { index: 2, layer: "G/Ground", properties: { Kind: "bog" } },
    ]);
  });

  test("the user's rules spare a game that has its own use for `cost`", () => {
    expect(costsOf({ layers: ground("12"), tiles: { 2: { cost: "3 gold" } } }, { tiles: { 2: 4 } })).toBe("14");
  });

  test.each([
    [{ Cost: 3 }, "3"],
    [{ " cost\u00a0": " 3 " }, "3"],
    [{ cost: "1,5" }, "1.5"],
    [{ cost: "0,125" }, "0.125"],
    [{ cost: ".5" }, "0.5"],
    [{ cost: "３" }, "3"],
    [{ cost: "infinity" }, "#"],
    [{ cost: "" }, "1"],
    [{ cost: 3, Cost: "3" }, "3"],
    [{ COLLIDES: "True " }, "#"],
    [{ collides: 1 }, "#"],
    [{ collides: "false" }, "1"],
    [{ collides: "0" }, "1"],
    [{ ge_collide: true }, "#"],
    [{ wall: true }, "#"],
    [{ wall: false, oneWay: false }, "1"],
    [{ movement: { cost: 4 } }, "4"],
    [{ unit: { physics: { Collides: true } } }, "#"],
    [{ movement: { cost: 4 }, cost: 2 }, "2"],
  ])("reads %j as %s", (tile, cost) => {
    expect(costsOf({ layers: ground("12"), tiles: { 2: tile } })).toBe(`1${cost}`);
  });

  test.each([
    [{ cost: "abc" }, '"abc", but must be a number above 0, or Infinity to block'],
    [{ cost: -1 }, "-1, but must be a number above 0"],
    [{ cost: 0 }, "0, but must be a number above 0"],
    [{ cost: true }, "true, but must be a number"],
    [{ cost: "1,500" }, '"1,500", but must be a number'],
    [{ cost: 2, Cost: 3 }, "3, but must be given only once; it is also 2"],
    [{ collides: "maybe" }, '"maybe", but must be true or false'],
    [{ terrain: true }, "true, but must be a name"],
    [{ wall: "up-left" }, '"up-left", but must be sides from "right", "down", "left", "up"'],
    [{ oneWay: true }, "true, but must be sides from"],
  ])("refuses %j, naming the tileset and the tile", (tile, message) => {
    expect(() => gridOf({ layers: ground("12"), tiles: { 2: tile } })).toThrow(
      `of tile 1 of tileset "Art" (index 2) is ${message}`,
    );
    expect(costsOf({ layers: ground("11"), tiles: { 2: tile } })).toBe("11");
  });
});

describe("terrain", () => {
  const corners = (...colors) => colors.flatMap((color) => [0, color]);
  const colors = [
    { name: "Sand" },
    { name: "Brick" },
    { name: "Road" },
    { name: "Bog", properties: properties({ cost: 8 }) },
  ];
  const wangids = [
    corners(1, 1, 1, 2),
    corners(2, 2, 1, 1),
    corners(3, 3, 1, 1),
    corners(3, 3, 2, 2),
    corners(4, 4, 4, 0),
  ];
  const tileset = {
    wangsets: [{ name: "Land", colors, wangtiles: wangids.map((wangid, tileid) => ({ tileid, wangid })) }],
  };

  test("is the property, else the class of any version of Tiled, else the main colour", () => {
    const tiles = { 2: { terrain: "a", type: "b" }, 3: { type: "b" }, 4: { class: " c" } };
    const grid = gridOf({ layers: ground("12349"), tiles, tileset });
    expect(cellsOf(grid).map((cell) => grid.terrainAt(cell))).toEqual(["Sand", "a", "b", "c", undefined]);
  });

  test("a tile that is half one colour takes the dearer that the table names; a colour's properties count", () => {
    expect(costsOf({ layers: ground("12345"), tileset }, { terrain: { Brick: Infinity, Road: 2 } })).toBe("1#2#8");
  });

  test("a colour that collides stays the terrain, and a tile's own cost comes first", () => {
    const water = { name: "Water", properties: properties({ collides: true }) };
    const wangsets = [{ ...tileset.wangsets[0], colors: [water] }];
    const grid = gridOf({ layers: ground("12"), tiles: { 2: { cost: 3 } }, tileset: { wangsets } });
    expect(costRows(grid)).toEqual(["#3"]);
    expect(new Pathfinder(grid, { terrain: { water: 2 } }).costAt(at(0))).toBe(2);
  });

  test("a tile that collides has no colour, so no unit's table opens it by that", () => {
    const grid = gridOf({ layers: ground("12"), tiles: { 1: { collides: true } }, tileset });
    expect(new Pathfinder(grid, { terrain: { Sand: 2 } }).costAt(at(0))).toBe(Infinity);
  });

  test("a boat passes under a bridge and not through a dam; a rider who shuns rivers crosses the bridge", () => {
    const layers = [layer("Ground", ["12222"]), layer("Top", ["  345"])];
    const tiles = {
      2: { terrain: "river", collides: true },
      3: { cost: 1 },
      4: { collides: true },
      5: { type: "lily" },
    };
    const grid = gridOf({ layers, tiles });
    const costsFor = (terrain) => cellsOf(grid).map((cell) => new Pathfinder(grid, { terrain }).costAt(cell));
    expect(costsFor({ river: 2, "*": Infinity })).toEqual([Infinity, 2, 2, Infinity, 2]);
    expect(costsFor({ river: 9 })).toEqual([1, 9, 1, Infinity, 9]);
    expect(costsFor({ "*": 1 })).toEqual([1, 1, 1, 1, 1]);
  });

  test("a unit's table may name a tile that says nothing on this map, or the ground beneath it", () => {
    const layers = [layer("Ground", ["11"]), layer("Top", [" 2"])];
    const grid = gridOf({ layers, tiles: { 1: { type: "grass" }, 2: { type: "forest" } } });
    expect(new Pathfinder(grid, { terrain: { forest: 7 } }).costAt(at(1))).toBe(7);
    expect(new Pathfinder(grid, { terrain: { grass: 2 } }).costAt(at(1))).toBe(2);
  });

  test("names of tiles that are not on the map are known; others are refused with a list", () => {
    const map = { layers: ground("1"), tiles: { 2: { type: "lava" } } };
    const costOf = ({ index }) => (index === 9 ? "ice" : undefined);
    expect(gridOf(map, { terrain: { lava: 9, ice: 2, mud: 3 }, tiles: { 8: "mud" }, costOf }).terrainNames).toEqual([
      "lava",
      "mud",
      "ice",
    ]);
    expect(() => gridOf(map, { terrain: { larva: 9 }, costOf })).toThrow(
      'There is no terrain "larva". This map\'s terrains are: "lava", "ice".',
    );
  });

  test.skipIf(!process.env.TILED_EXAMPLES_DIR)("Tiled's desert works as it is", async () => {
    const desert = await readTiled(`${process.env.TILED_EXAMPLES_DIR}/desert.tmx`, (path) => readFile(path));
    const grid = gridFromTiled(desert, { terrain: { Cobblestone: 0.5, Brick: Infinity } });
    const costsOfGid = (gid) => [
      ...new Set(
        cellsOf(grid)
          .filter((_, slot) => desert.layers[0].data[slot] === gid)
          .map((cell) => grid.costAt(cell)),
      ),
    ];
    // Sand, a wall's middle, a wall's side, and cobbles.
    expect([30, 10, 9, 34].map(costsOfGid)).toEqual([[1], [Infinity], [Infinity], [0.5]]);
  });
});

test.each([
  [{ layer: ["Ground"] }, 'There is no option "layer"'],
  [{ layers: "Ground" }, 'layers is "Ground", but must be a list'],
  [{ terrain: { mud: 0 } }, 'The cost of terrain "mud" is 0'],
  [{ terrain: new Map() }, "must be a plain object"],
  [{ tiles: { 1: 0 } }, "tiles[1] is 0"],
  [{ tiles: { 1: "3" } }, 'tiles[1] is "3"'],
  [{ tiles: { "-1": 1 } }, 'for no tile, use "empty"'],
  [{ costOf: 3 }, "costOf is 3, but must be a function"],
  [{ costOf: () => NaN }, 'The answer of costOf for tile 0 of tileset "Art" (index 1) is NaN'],
  [{ empty: true }, "empty is true"],
])("refuses the options %o", (options, message) => {
  expect(() => gridOf({ layers: ground("1") }, options)).toThrow(message);
});

test("refuses what is no map, what needs reading first, and what is too big", () => {
  const map = tiledMap({ layers: ground("1") });
  expect(() => gridFromTiled(Promise.resolve(map))).toThrow("await readTiled");
  expect(() => gridFromTiled({ ...map, tilesets: [{ firstgid: 1, source: "a.tsx" }] })).toThrow(
    /"a.tsx" is external.*readTiled/,
  );
  expect(() => gridFromTiled({ ...map, layers: [{ ...map.layers[0], compression: "zlib" }] })).toThrow(
    /compressed.*readTiled/,
  );
  expect(() => gridFromTiled({ ...map, layers: [{ ...map.layers[0], data: [] }] })).toThrow(
    'tiles in layer "Ground" is 0',
  );
  expect(() => gridFromTiled({ ...map, width: 1e5, height: 1e5 })).toThrow("past the limit of 4096 x 4096");
});
