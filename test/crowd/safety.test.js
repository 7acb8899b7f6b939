import { expect, test } from "vitest";
import { seededRandom } from "../support/maps.js";
import { DIAGONALS, LATTICES } from "../support/worlds.js";
import { cellsWith, shuffled } from "./scenarios.js";
import { World } from "./walkers.js";

const TERRAINS = [undefined, undefined, undefined, { water: 2 }, { "*": 1 }];
const SIZES = [1, 1, 1, 2, { cols: 2, rows: 1 }, { cols: 1, rows: 2 }];

/** Units of every kind on rough ground, with links and one-way edges, under random orders and edits. */
function brawl(lattice, seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const rows = Array.from({ length: 13 }, () => Array.from({ length: 13 }, () => pick("...........23##~")).join(""));
  rows[12] = "~".repeat(13);
  const cells = cellsWith(rows, /./);
  const starts = cellsWith(rows, /[^#~]/).filter(({ col, row }) => col % 2 === 0 && row % 2 === 0 && col < 12);
  const units = shuffled(starts, random)
    .slice(0, 20)
    .map((from) => ({
      from,
      speed: 1 + 12 * random(),
      givesWay: random() < 0.7,
      rules: { diagonal: pick(DIAGONALS), terrain: pick(TERRAINS), size: lattice.kind === "square" ? pick(SIZES) : 1 },
    }));
  const world = new World({ rows, units }, { lattice });
  const { grid } = world;
  const side = () => grid.lattice.sideOf(pick([0, 2, 4, 6]));
  const link = () => grid.addLink(...shuffled(cells, random).slice(0, 2), { oneWay: random() < 0.5 });
  const events = [
    () => grid.setCost(pick(cells), pick([Infinity, 0.5, 4])),
    () => grid.setEdge(pick(cells), side(), pick(["wall", "exit-only", "entry-only"])),
    () => pick(world.walkers).member.halt(),
    () => ((walker) => walker.follow(walker.finder.flowField(pick(cells))))(pick(world.walkers)),
    ...Array(4).fill(() => pick(world.walkers).moveTo(pick(cells))),
  ];
  link();
  link();
  for (let event = 0; event < 100; event++) {
    pick(events)();
    world.run(0.1);
  }
  return world.run(300);
}

test.each(LATTICES)("units keep half a tile apart, step legally and come to rest on %o", (lattice) => {
  for (let seed = 0; seed < (lattice.kind === "square" ? 8 : 2); seed++) {
    const world = brawl(lattice, seed);
    expect(world.walkers.flatMap((walker) => walker.trail).length).toBeGreaterThan(50);
    expect(world.closest, `seed ${seed}`).toBeGreaterThanOrEqual(0.5);
    expect(world.isBusy, `seed ${seed}`).toBe(false);
    expect(world.leastGap(), `seed ${seed}`).toBeGreaterThan(0.999);
  }
});
