import { ArrayTilemap, GridEngineHeadless } from "grid-engine";
import { expect, test } from "vitest";
import { closedSides } from "../../fixtures/meaning/closed-sides.js";
import { FLIP, ORIENTATIONS } from "../../fixtures/meaning/maps.js";

// Runs in the browser because grid-engine imports Phaser.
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
