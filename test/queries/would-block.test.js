import { expect, test } from "vitest";
import { keyOf } from "../support/dijkstra.js";
import { finderFromText, forSeeds, World } from "../support/worlds.js";

test("walls block exactly when they cover a start or take away its last goal", () => {
  forSeeds(300, (seed) => {
    const world = new World(seed, { side: 9 });
    const { model, finder, grid } = world;
    for (let round = 0; round < 3; round++) {
      const [walls, starts, goals] = [world.cells(6), [world.cell(), ...world.cells(1)], world.goals()];
      const reaches = (start, avoid) => model.answer(start, goals, { avoid }).status === "found";
      const covers = (start) => model.footprint(start).some((cell) => walls.map(keyOf).includes(keyOf(cell)));
      const { version } = grid;
      expect(finder.wouldBlock(walls, starts, goals)).toBe(
        starts.some((start) => covers(start) || (reaches(start, []) && !reaches(start, walls))),
      );
      expect(grid.version).toBe(version);
      world.editSome();
    }
    world.expectRightQuery();
  });
});

test("towers that touch only diagonally seal the way", () => {
  const { finder, from, to } = finderFromText(["...#...", "S.....G", "..#...."]);
  const sealing = [1, 2, 3, 4, 5].filter((col) => finder.wouldBlock([{ col, row: 1 }], from, to));
  expect(sealing).toEqual([2, 3]);
});
