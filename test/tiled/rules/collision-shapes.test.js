import fc from "fast-check";
import { gridFromTiled, Pathfinder } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { CellGeometry } from "../../../plugin/grid/geometry.js";
import {
  cellsOf,
  costRows,
  filled,
  FLIP,
  layer,
  objectLayer,
  ORIENTATIONS,
  properties,
  tiledMap,
} from "../../fixtures/meaning/maps.js";

const at = (col, row) => ({ col, row });
const FENCE = { x: 0, y: 26, width: 32, height: 6 };
const WHOLE = { x: 0, y: 0, width: 32, height: 32 };
const inMiddle = (gid, side = 3) =>
  Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (__, col) => (row === side >> 1 && col === row ? gid : 0)),
  );

/** Tile 2 has the shapes. */
function gridWith(shapes, layers, { says, tiles, tileset, options, side = 3, ...settings } = {}) {
  const tiled = tiledMap({
    layers: [filled("Ground", side, side), ...layers],
    tiles: { ...tiles, 2: says ?? {} },
    tileset,
    ...settings,
  });
  tiled.tilesets[0].tiles.find(({ id }) => id === 1).objectgroup = objectLayer("", shapes);
  return gridFromTiled(tiled, options);
}

/** The straight steps between open cells that cannot be taken, each once. */
function cutSteps(grid) {
  const finder = new Pathfinder(grid);
  return cellsOf(grid).flatMap((from) =>
    [at(from.col + 1, from.row), at(from.col, from.row + 1)]
      .filter((to) => grid.costAt(from) + grid.costAt(to) < Infinity && finder.stepCost(from, to) === Infinity)
      .map((to) => `${from.col},${from.row}-${to.col},${to.row}`),
  );
}

const stepsOf = (grid) => {
  const finder = new Pathfinder(grid, { diagonal: "always" });
  return cellsOf(grid).map((cell) => grid.costAt(cell) < Infinity && finder.neighbours(cell));
};

test.each([
  [0, "1,1-1,2"],
  [FLIP.across, "1,1-1,2"],
  [FLIP.down, "1,0-1,1"],
  [FLIP.diagonal, "1,1-2,1"],
  [FLIP.diagonal + FLIP.across, "0,1-1,1"],
])("a fence of 6 pixels with the flip bits %i cuts the step %s and no other", (flips, step) => {
  const grid = gridWith([FENCE], [layer("Props", inMiddle(2 + flips))]);
  expect([costRows(grid).join(""), ...cutSteps(grid)]).toEqual(["111111111", step]);
});

test.each(Object.keys(ORIENTATIONS).filter((name) => name !== "isometric"))(
  "shapes on a tile or a tile object do what the same blocking objects do: %s",
  (name) => {
    const settings = ORIENTATIONS[name];
    const geometry = new CellGeometry(settings);
    const point = fc.record({ x: fc.integer({ min: -30, max: 90 }), y: fc.integer({ min: -30, max: 90 }) });
    const shape = fc.record({
      kind: fc.constantFrom("polygon", "polyline"),
      points: fc.array(point, { minLength: 2, maxLength: 4 }),
    });
    // Art of 60 x 50 pixels, drawn 3 to the left of its cell and 5 down.
    const tileset = { tilewidth: 60, tileheight: 50, imagewidth: 540, imageheight: 50, tileoffset: { x: -3, y: 5 } };
    const check = (shapes, mirrored) => {
      const drawn = shapes.map(({ kind, points }) => ({ x: 0.3, y: 0.2, [kind]: points }));
      const corner = geometry.cornerOf(at(4, 4));
      const foot = { x: corner.x, y: corner.y + geometry.height };
      const objects = shapes.map(({ kind, points }) => ({
        x: foot.x - 3,
        y: foot.y + 5 - 50,
        [kind]: points.map(({ x, y }) => ({ x: mirrored ? 60 - x - 0.3 : x + 0.3, y: y + 0.2 })),
      }));
      const gid = 2 + (mirrored ? FLIP.across : 0);
      const stepsWith = (top) => stepsOf(gridWith(drawn, [top], { tileset, side: 9, ...settings }));
      const expected = stepsWith(objectLayer("Things", objects, { collides: true }));
      expect(stepsWith(layer("Props", inMiddle(gid, 9)))).toEqual(expected);
      expect(stepsWith(objectLayer("Things", [{ gid, ...foot }]))).toEqual(expected);
    };
    fc.assert(fc.property(fc.array(shape, { minLength: 1, maxLength: 2 }), fc.boolean(), check), {
      seed: 5,
      numRuns: 25,
    });
  },
);

test("in an isometric tileset, shapes lie on the diamond at the foot of the art", () => {
  const tileset = { tileheight: 80, imageheight: 80, grid: { orientation: "isometric", width: 64, height: 32 } };
  const grid = gridWith([FENCE], [layer("Props", inMiddle(2))], { tileset, ...ORIENTATIONS.isometric });
  expect(cutSteps(grid)).toEqual(["1,1-1,2"]);
});

test("large art blocks the cells under its shape, also for a unit with a table for the ground there", () => {
  const tileset = { tilewidth: 64, tileheight: 64, imagewidth: 576, imageheight: 64 };
  const grid = gridWith([{ ...WHOLE, width: 64 }], [layer("Props", inMiddle(2))], {
    tileset,
    tiles: { 1: { type: "grass" } },
  });
  expect(costRows(grid)).toEqual(["1##", "111", "111"]);
  expect([{ grass: 2 }, { "*": 2 }].map((terrain) => new Pathfinder(grid, { terrain }).costAt(at(2, 0)))).toEqual([
    Infinity,
    2,
  ]);
});

describe("shapes count only on a tile that says nothing else", () => {
  const props = layer("Props", inMiddle(2));
  test.each([
    ["nothing", [WHOLE], [props], {}, Infinity],
    ["a class", [WHOLE], [props], { says: { type: "rock" } }, Infinity],
    ["its layer's cost", [WHOLE], [layer("Props", inMiddle(2), { cost: 2 })], {}, Infinity],
    ["a cost", [WHOLE], [props], { says: { cost: 3 } }, 3],
    ["a thin wall", [WHOLE], [props], { says: { wall: "up" } }, 1],
    ["collides: false", [WHOLE], [props], { says: { collides: false } }, 1],
    ["its layer's collides: false", [WHOLE], [layer("Props", inMiddle(2), { collides: false })], {}, 1],
    ["the tiles table", [WHOLE], [props], { options: { tiles: { 2: 4 } } }, 4],
    ["a shape that is a sensor", [{ ...WHOLE, says: { collides: false } }], [props], {}, 1],
    ["a point", [{ x: 16, y: 16, point: true }], [props], {}, 1],
  ])("with %s", (_, shapes, layers, more, cost) => {
    expect(gridWith(shapes, layers, more).costAt(at(1, 1))).toBe(cost);
  });

  test("a bridge opens the shapes beneath it, and a road beneath a fence does not", () => {
    const road = { ...layer("Road", inMiddle(3)), properties: properties({ cost: 0.5 }) };
    expect(cutSteps(gridWith([FENCE], [props, road]))).toEqual([]);
    expect(cutSteps(gridWith([FENCE], [road, props]))).toEqual(["1,1-1,2"]);
  });
});

test("a shape far larger than any art is refused", () => {
  expect(() => gridWith([{ ...WHOLE, width: 1e9 }], [layer("Props", inMiddle(2))])).toThrow(
    /collision shapes of tile 1 of tileset "Art".*at most 128 cells/,
  );
});
