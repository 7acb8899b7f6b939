import { ArrayTilemap, GridEngineHeadless } from "grid-engine";
import { gridFromTiled, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { FLIP, layer, ORIENTATIONS, tiledMap } from "../../fixtures/meaning/maps.js";
import { CellGeometry } from "../../../plugin/tiled/geometry.js";

const MIDDLE = { col: 2, row: 2 };

/** Puts one tile in the middle of a map. Gives the sides on screen by which it cannot be left, and cannot be entered. */
function closedSides(says, { settings = ORIENTATIONS.orthogonal, flips = 0 } = {}) {
  const rows = Array.from({ length: 5 }, (_, row) => [1, 1, row === 2 ? 2 + flips : 1, 1, 1]);
  const finderOf = (tiles) =>
    new Pathfinder(gridFromTiled(tiledMap({ layers: [layer("Ground", rows)], tiles, ...settings })), {
      diagonal: "never",
    });
  const finder = finderOf({ 2: says });
  const geometry = new CellGeometry(settings);
  const sideOf = (cell) => {
    const [from, to] = [MIDDLE, cell].map((end) => geometry.cornerOf(end));
    return [["up", "", "down"][Math.sign(to.y - from.y) + 1], ["left", "", "right"][Math.sign(to.x - from.x) + 1]]
      .filter(Boolean)
      .join("-");
  };
  const around = finderOf({}).neighbours(MIDDLE);
  const list = (isClosed) =>
    around
      .filter(isClosed)
      .map(sideOf)
      .toSorted((a, b) => a.localeCompare(b))
      .join();
  return {
    exit: list((cell) => finder.stepCost(MIDDLE, cell) === Infinity),
    entry: list((cell) => finder.stepCost(cell, MIDDLE) === Infinity),
  };
}

test.each(["up,left", "Left, Up", "top left", "north|west"])("a wall on %j closes those sides both ways", (wall) => {
  expect(closedSides({ wall })).toEqual({ exit: "left,up", entry: "left,up" });
});

test("a one-way tile allows no step against its direction", () => {
  expect(closedSides({ "One Way": "down" })).toEqual({ exit: "up", entry: "down" });
  expect(closedSides({ oneWay: "right" }, { settings: ORIENTATIONS["hex y odd"] })).toEqual({
    exit: "down-left,left,up-left",
    entry: "down-right,right,up-right",
  });
});

test.each(Object.keys(ORIENTATIONS).slice(1))("sides are named as they are drawn: %s", (name) => {
  const settings = ORIENTATIONS[name];
  expect(closedSides({ wall: "up right" }, { settings })).toEqual({ exit: "up-right", entry: "up-right" });
  expect(closedSides({ wall: "up-right" }, { settings, flips: FLIP.across }).exit).toBe("up-left");
  expect(closedSides({ wall: "up-right" }, { settings, flips: FLIP.down }).exit).toBe("down-right");
});

test('on an isometric map "up" is the row before, and on a staggered map it is no edge', () => {
  expect(closedSides({ wall: "up" }, { settings: ORIENTATIONS.isometric }).exit).toBe("up-right");
  expect(() => closedSides({ wall: "up" }, { settings: ORIENTATIONS["staggered y odd"] })).toThrow(
    '"down-right", "down-left"',
  );
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])("walls follow Tiled's flip bits %i", (bits) => {
  const steps = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
  for (const wall of ["up", "left"]) {
    // Tiled swaps x and y first, then flips.
    const [x, y] = bits & 1 ? steps[wall].toReversed() : steps[wall];
    const [dx, dy] = [bits & 4 ? -x : x, bits & 2 ? -y : y];
    const expected = Object.keys(steps).find((side) => steps[side][0] === dx && steps[side][1] === dy);
    expect(closedSides({ wall }, { flips: bits * FLIP.diagonal }).exit).toBe(expected);
  }
});

test("walls turn with a hex by 60 and 120 degrees", () => {
  const turned = (flips) => closedSides({ wall: "right" }, { settings: ORIENTATIONS["hex y odd"], flips }).exit;
  expect([FLIP.diagonal, FLIP.hex120, FLIP.diagonal + FLIP.hex120].map(turned)).toEqual([
    "down-right",
    "down-left",
    "left",
  ]);
});

test.each(["never", "no-corner-cutting", "no-squeezing", "always"])("a fence holds with diagonal %s", (diagonal) => {
  const tiles = { 2: { wall: "up" }, 3: { oneWay: "down" }, 4: { cost: 1 } };
  const crosses = (row, top = "   ") => {
    const layers = [layer("Ground", ["111", row, "111"]), layer("Top", ["   ", top, "   "])];
    const finder = new Pathfinder(gridFromTiled(tiledMap({ layers, tiles })), { diagonal });
    const ends = [
      { col: 0, row: 0 },
      { col: 2, row: 2 },
    ];
    return [ends, ends.toReversed()].map(
      ([from, to]) => finder.findPath(from, to, { smooth: true }).status === "found",
    );
  };
  expect(crosses("222")).toEqual([false, false]);
  expect(crosses("333")).toEqual([true, false]);
  expect(crosses("222", " 1 ")).toEqual([false, false]);
  expect(crosses("222", " 4 ")).toEqual([true, true]);
});

test.each([
  ["orthogonal", ["up", "down", "left", "right"]],
  ["isometric", ["up-left", "up-right", "down-left", "down-right"]],
])("ge_collide_* stops the same steps as grid-engine on an %s map", (orientation, sides) => {
  for (const closed of sides) {
    const name = `ge_collide_${closed}`;
    const moves = (start, direction) => {
      const tilemap = new ArrayTilemap(
        {
          ground: {
            data: [
              [0, 0, 0],
              [0, 1, 0],
              [0, 0, 0],
            ],
          },
        },
        orientation,
        name,
      );
      const engine = new GridEngineHeadless(false);
      engine.create(tilemap, { characters: [{ id: "unit", startPosition: start }], numberOfDirections: 8 });
      engine.move("unit", direction);
      const isMoving = engine.isMoving("unit");
      engine.update(0, 1000);
      return isMoving && engine.getPosition("unit");
    };
    const back = (side) =>
      side.replace(/\w+/g, (half) => ({ up: "down", down: "up", left: "right", right: "left" })[half]);
    const exit = sides.filter((side) => !moves({ x: 1, y: 1 }, side)).join();
    const entry = sides.filter((side) => !moves(moves({ x: 1, y: 1 }, side), back(side))).join();
    expect(entry).not.toBe("");
    expect(closedSides({ [name]: true }, { settings: ORIENTATIONS[orientation], flips: FLIP.across })).toEqual({
      exit,
      entry,
    });
  }
});
