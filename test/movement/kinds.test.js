import { expect, test } from "vitest";
import { openRows } from "../support/tilemaps.js";
import { cell, startLevel } from "./level.js";

test("a look-up for another kind of unit builds nothing, and takes no agent's speed-ups", () => {
  const { nav } = startLevel(openRows(32), { options: { prepare: "now" } });
  for (let size = 2; size < 12; size++) {
    nav.centerOf(cell(1, 1), { size });
    nav.cellAt({ x: 200, y: 200 }, { size });
    nav.costAt(cell(1, 1), { size });
  }
  expect(nav.simulation.kinds.prepared).toHaveLength(1);
});
