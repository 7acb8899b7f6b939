import { gridFromTiled, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { closedSides } from "../../fixtures/meaning/closed-sides.js";
import { FLIP, layer, ORIENTATIONS, tiledMap } from "../../fixtures/meaning/maps.js";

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
