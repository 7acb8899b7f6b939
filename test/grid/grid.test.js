import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { expect, test } from "vitest";
import { LATTICES } from "../support/worlds.js";

const at = (col, row) => ({ col, row });

test("costs are copied, and a set cost lasts through changes of ground until it is cleared", () => {
  const costs = [1, 2];
  const grid = new Grid({ width: 2, height: 1, costs });
  costs[1] = 9;
  expect([grid.costAt(at(1, 0)), grid.costAt(at(2, 0))]).toEqual([2, Infinity]);
  grid.setCost(at(1, 0), 0);
  grid.setGround(at(1, 0), { cost: 5, terrain: "mud" });
  expect([grid.costAt(at(1, 0)), grid.terrainAt(at(1, 0))]).toEqual([0, "mud"]);
  grid.clearCost(at(1, 0));
  expect(grid.costAt(at(1, 0))).toBe(5);
});

test.for(LATTICES)("every cell has an id of its own on %o", (shape) => {
  for (const origin of [at(0, 0), at(-3, -2), at(2, -1)]) {
    const { lattice } = new Grid({ width: 5, height: 4, lattice: shape, origin });
    const ids = Array.from({ length: lattice.idCount }, (_, id) => id).filter((id) => lattice.has(id));
    expect(ids).toHaveLength(20);
    expect(ids.map((id) => lattice.cellOf(id)).map(({ col, row }) => lattice.idOf(col, row))).toEqual(ids);
  }
});

test("each kind of unit prices terrain its own way, and a set cost beats them all", () => {
  const terrain = ["grass", "Mountain", "river", ["bridge", "river"], "wall"];
  const grid = new Grid({ width: 5, height: 1, costs: [1, 3, 5, 1, Infinity], terrain });
  const pricesFor = (table) => terrain.map((_, col) => new Pathfinder(grid, { terrain: table }).costAt(at(col, 0)));
  expect(pricesFor({ " mountain": 1, wall: 4 })).toEqual([1, 1, 5, 1, 4]);
  expect(pricesFor({ "*": 1 })).toEqual([1, 1, 1, 1, 1]);
  expect(pricesFor({ river: 1, "*": Infinity })).toEqual([Infinity, Infinity, 1, 1, Infinity]);
  expect(pricesFor({ river: Infinity })).toEqual([1, 3, Infinity, 1, Infinity]);
  grid.setCost(at(0, 0), 7);
  expect(pricesFor({ "*": 1 })[0]).toBe(7);
});

test("a route is plain data to JSON, to a spread and to a worker", () => {
  const route = new Pathfinder(new Grid({ width: 3, height: 1 })).findPath(at(0, 0), at(2, 0));
  const data = { status: "found", cost: 2, cells: [at(0, 0), at(1, 0), at(2, 0)], corners: [at(0, 0), at(2, 0)] };
  for (const copy of [JSON.parse(JSON.stringify(route)), Object.assign({}, route), structuredClone(route)])
    expect(copy).toMatchObject(data);
});

test("spots do not overlap, and stay on the near side of a wall", () => {
  const grid = new Grid({ width: 9, height: 9 });
  for (let row = 0; row < 8; row++) grid.setCost(at(4, row), Infinity);
  const finder = new Pathfinder(grid, { size: 2 });
  const covered = finder.spotsAround(at(2, 0), 3).flatMap((spot) => finder.footprint(spot));
  expect(new Set(covered.map(({ col, row }) => `${col},${row}`)).size).toBe(12);
  expect(covered.filter(({ col }) => col > 3)).toEqual([]);
});

const grid = new Grid({ width: 2, height: 2, terrain: ["grass", "grass", "river", "grass"] });
const finder = new Pathfinder(grid);
const origin = at(0, 0);

test.for([
  [() => new Grid({ width: 5000, height: 5000 }), /5000 x 5000.*4096 x 4096/],
  [() => new Grid({ width: 1.5, height: 1 }), /width is 1.5.*whole/],
  [
    () =>
      new Grid({
        width: 2,
        height: 2,
        costs: [
          [1, 1],
          [1, 1],
        ],
      }),
    /costs.length is 2.*4: one flat list/,
  ],
  [() => new Grid({ width: 2, height: 1, costs: [1, NaN] }), /\(1, 0\) is NaN/],
  [() => grid.setCost(origin, -1), /is -1.*Infinity to block/],
  [() => grid.setCost(origin, "2"), /is "2"/],
  [() => grid.setCost(at(2, 0), 1), /col: 2.*on the map/],
  [() => grid.setEdge(origin, "north", "wall"), /"north".*"up"/],
  [() => grid.addLink(origin, at(1, 1), { cost: -2 }), /cost is -2/],
  [() => new Pathfinder(grid, { diagonal: true }), /diagonal is true.*"no-squeezing"/],
  [() => new Pathfinder(grid, { diagonalCost: 3 }), /diagonalCost is 3.*1 to 2/],
  [() => new Pathfinder(grid, { terrain: { rivre: 1 } }), /"rivre".*"grass", "river"/],
  [() => new Pathfinder(grid, { size: 0 }), /size is 0/],
  [() => new Pathfinder(new Grid({ width: 4, height: 4, lattice: LATTICES.at(-1) }), { size: 2 }), /size.*hex/],
  [() => finder.findPath({ x: 0, y: 0 }, origin), /from is \{ x: 0, y: 0 \}.*col, row/],
  [() => finder.findPath(origin, at(0.5, 0)), /col: 0.5.*whole/],
  [() => finder.search(origin, [origin, at(NaN, 0)]), /NaN/],
  [() => finder.findPath(origin, origin, { closets: true }), /"closets".*"closest"/],
  [() => finder.findPath(origin, origin, { algorithm: "astar" }), /"astar".*"a-star"/],
  [
    () => finder.findPath(origin, origin, { algorithm: "dijkstra", cosineWeight: 5 }),
    /"dijkstra".*"a-star" or "greedy"/,
  ],
  [() => finder.findPath(origin, origin, { extraCosts: [{ ...origin, cost: -1 }] }), /extraCosts is -1/],
  [() => finder.range(origin, NaN), /budget is NaN/],
])("misuse throws, naming the value and the fix, and changes nothing (%#)", ([misuse, message]) => {
  const { version } = grid;
  expect(misuse).toThrow(message);
  expect(grid.version).toBe(version);
});

test.for([
  [{ noexit: ["left"] }, /noexit/],
  [{ undecided: -3.5 }, /undecided.*-3\.5/],
  [{ cluttered: "no" }, /cluttered.*"no"/],
  [{ noExit: "left" }, /noExit.*list of sides/],
  [{ noEntry: ["west"] }, /"west"/],
  [{ terrain: 3 }, /terrain.*3/],
])("setGround refuses %j, and changes nothing", ([ground, message]) => {
  const grid = new Grid({ width: 2, height: 1 });
  const { version } = grid;
  expect(() => grid.setGround(at(0, 0), Object.assign({ cost: 2 }, ground))).toThrow(message);
  expect([grid.version, grid.costAt(at(0, 0))]).toEqual([version, 1]);
});
