import { expect, test } from "vitest";
import { seededRandom } from "../../support/maps.js";
import { DIAGONALS, LATTICES } from "../../support/worlds.js";
import { cellsWith, shuffled } from "./scenarios.js";
import { Playing } from "./playing.js";

const sameCell = (a, b) => a.col === b.col && a.row === b.row;
const TERRAINS = [undefined, undefined, undefined, { water: 2 }, { "*": 1 }];
const SIZES = [1, 1, 1, 2, { cols: 2, rows: 1 }, { cols: 1, rows: 2 }];

/** Units of every kind on rough ground, with links and one-way edges, under random orders and edits. */
async function brawl(lattice, seed) {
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
  const crowd = new Playing({ rows, units }, { lattice });
  const { grid } = crowd;
  const checks = [];
  const side = () => grid.lattice.sideOf(pick([0, 2, 4, 6]));
  const link = () => grid.addLink(...shuffled(cells, random).slice(0, 2), { oneWay: random() < 0.5 });
  const events = [
    () => grid.setCost(pick(cells), pick([Infinity, 0.5, 4])),
    () => grid.setEdge(pick(cells), side(), pick(["wall", "exit-only", "entry-only"])),
    () => pick(crowd.units).agent.stop(),
    () => ((walker) => walker.moveAlong(crowd.world.flowField(pick(cells), walker.agent.rules)))(pick(crowd.units)),
    ...Array(4).fill(() => pick(crowd.units).moveTo(pick(cells))),
  ];
  link();
  link();
  for (const { agent } of crowd.units) {
    // A step is judged as it starts, since an edit may shut it afterwards.
    const finder = crowd.world.finder(agent.rules);
    let rested = agent.cell;
    let judged = rested;
    const check = () => {
      const to = agent.cell;
      const isWalledIn = finder.costAt(rested) === Infinity && finder.neighbours(rested).every(({ link }) => link);
      if (!sameCell(to, judged) && !sameCell(to, rested) && !isWalledIn) {
        expect(finder.neighbours(rested)).toContainEqual(expect.objectContaining(to));
      }
      judged = to;
    };
    agent.on("cell", (reached) => {
      check();
      rested = reached;
    });
    checks.push(check);
  }
  for (let event = 0; event < 100; event++) {
    for (const check of checks) check();
    pick(events)();
    await crowd.run(0.1);
  }
  return crowd.run(300);
}

test.each(LATTICES)("units keep half a tile apart, step legally and come to rest on %o", async (lattice) => {
  for (let seed = 0; seed < (lattice.kind === "square" ? 8 : 2); seed++) {
    const crowd = await brawl(lattice, seed);
    expect(crowd.units.flatMap((walker) => walker.trail).length).toBeGreaterThan(50);
    expect(crowd.closest, `seed ${seed}`).toBeGreaterThanOrEqual(0.5);
    expect(crowd.isBusy, `seed ${seed}`).toBe(false);
    expect(crowd.leastGap(), `seed ${seed}`).toBeGreaterThan(0.999);
  }
});
