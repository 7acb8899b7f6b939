import { expect, test } from "vitest";
import { cellsWith, shuffled } from "./scenarios.js";
import { seededRandom } from "../../support/maps.js";
import { startLevel } from "../level.js";
import { leastGap } from "./gaps.js";

const DIAMOND = { x: 64 * Math.SQRT1_2, y: 32 * Math.SQRT1_2 };
const UNITS = {
  orthogonal: undefined,
  isometric: DIAMOND,
  staggered: DIAMOND,
  "pointy hex": undefined,
  "flat hex": undefined,
};
const cases = Object.keys(UNITS).flatMap((shape) => [1, 2, 3].map((seed) => [shape, seed]));

test.each(cases)(
  "solid agents keep apart under random orders and edits, and every move ends: %s %i",
  async (shape, seed) => {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const rows = Array.from({ length: 12 }, () => Array.from({ length: 12 }, () => pick("..........==^~#")).join(""));
    const cells = cellsWith(rows, /./);
    const starts = cellsWith(rows, /[^#]/).filter(({ col, row }) => col % 3 === 1 && row % 3 === 0);
    const { game, nav, agentAt } = startLevel(rows, { shape });
    const agents = starts.map((start) =>
      agentAt(start, {
        solid: true,
        givesWay: random() < 0.7,
        tilesPerSecond: 1 + 11 * random(),
        size: ["orthogonal", "isometric"].includes(shape) ? pick([1, 1, 1, 2]) : 1,
        terrain: pick([{}, {}, { "*": 1 }]),
      }),
    );
    const moves = [];
    const events = [
      () => nav.setCost(pick(cells), pick([Infinity, 1, 1])),
      () => nav.setCost(pick(agents).cell, pick([Infinity, 1, 1])),
      () => pick(agents).stop(),
      () => (pick(agents).tilesPerSecond = 1 + 11 * random()),
      () => moves.push(nav.moveGroup(shuffled(agents, random).slice(0, 4), pick(cells))),
      () => moves.push(pick(agents.slice(0, 4)).chase(pick(agents.slice(4)))),
      () => moves.push(agents[0].moveAlong(nav.flowField(pick(cells), agents[0].rules))),
      ...Array(3).fill(() => moves.push(pick(agents).moveTo(pick(cells)))),
    ];
    nav.addLink(starts[0], starts.at(-1));
    let closest = Infinity;
    game.watchers.push(() => (closest = Math.min(closest, leastGap(agents, UNITS[shape]))));

    for (let event = 0; event < 300; event++) {
      pick(events)();
      game.step(3, pick([10, 60, 144]));
    }
    await game.settle(Promise.all(moves), { limit: 300, fps: 20 });
    expect(closest).toBeGreaterThanOrEqual(0.5);
    expect(closest).toBeLessThanOrEqual(1);
  },
);
