import { describe, expect, test, vi } from "vitest";
import { drawn, randomMap } from "./scenarios.js";
import { World } from "./walkers.js";

const at = (col, row) => ({ col, row });
const STANDS = { givesWay: false };
const field = (side) => Array.from({ length: side }, () => ".".repeat(side));
const keyOf = ({ col, row }) => `${col},${row}`;

describe("moving units", () => {
  test("one that meets nobody walks exactly its route, without a pause", () => {
    for (let seed = 0; seed < 20; seed++) {
      const world = new World(randomMap(seed, { count: 1 })).play();
      const [{ trail, route, waits, outcome }] = world.walkers;
      expect({ trail, waits, outcome }).toEqual({ trail: route.cells.slice(1), waits: 0, outcome: "arrived" });
    }
  });

  test("two do not cross on a diagonal", () => {
    const world = new World(drawn("ab BA")).play();
    expect(world.strays).toEqual([]);
    expect(world.closest).toBeGreaterThanOrEqual(0.5);
  });

  test("a quick one overtakes a slow one", () => {
    const world = new World(drawn("............ a.b.......BA ............", { b: { speed: 0.5 } })).play(4);
    expect(world.walkers.map((walker) => walker.outcome)).toEqual(["arrived", "moving"]);
  });

  test("a quick one leaves a road to overtake a wagon that fills it", () => {
    const [verge, road] = ["3".repeat(30), ".".repeat(30)];
    const rider = { from: at(0, 1), to: at(29, 1), speed: 5 };
    const wagon = { from: at(4, 1), to: at(26, 1), speed: 1, rules: { size: 2 } };
    const world = new World({ rows: [verge, road, road, verge], units: [rider, wagon] }).play(14);
    expect(world.walkers.map((walker) => walker.outcome)).toEqual(["arrived", "moving"]);
  });

  test("a quick one keeps behind a slow one in a corridor, however long that takes", () => {
    const world = new World(drawn("a.b.......AB", { b: { speed: 0.2 } })).play();
    expect(world.strays).toEqual([]);
  });

  test("one finds another way when a wall is built across its route", () => {
    const world = new World(drawn("a......A .######. ........")).play(0.3);
    world.grid.setCost(at(5, 0), Infinity);
    expect(world.run().strays).toEqual([]);
  });

  test("a detour keeps out of the cells that the order avoids", () => {
    const world = new World(drawn("..... a.b.A .....", { b: STANDS }));
    const [walker] = world.walkers;
    for (const row of [0, 2]) {
      walker.member.place((walker.from = at(0, 1)));
      walker.trail = [];
      walker.follow(walker.finder.findPath(walker.cell, at(4, 1)), [at(2, row)]);
      world.run();
      expect(walker.trail).toContainEqual(at(2, 2 - row));
    }
  });

  test("units that follow a flow field go round an idle one, and all leave", () => {
    const world = new World(drawn("ab.....#.. cd..z..... ef.....#..", { z: STANDS }));
    const flow = world.walkers[0].finder.flowField(at(9, 1));
    for (const walker of world.walkers.slice(0, 6)) walker.follow(flow);
    while (world.isBusy && world.time < 30) {
      world.run(0.01);
      for (const walker of world.walkers) if (walker.outcome === "arrived") walker.member.leave();
      world.walkers = world.walkers.filter((walker) => walker.outcome !== "arrived");
    }
    expect(world.walkers.map((walker) => walker.cell)).toEqual([at(4, 1)]);
    expect(world.closest).toBeGreaterThanOrEqual(0.5);
  });

  test("units that follow a flow field take another of its goals when one is taken", () => {
    const world = new World(drawn("abc..... ........ ........", { a: STANDS, b: STANDS, c: STANDS }));
    const goals = [at(7, 0), at(7, 1), at(7, 2)];
    const flow = world.walkers[0].finder.flowField(goals);
    for (const walker of world.walkers) walker.follow(flow);
    expect(world.run().walkers.map((walker) => walker.outcome)).toEqual(["arrived", "arrived", "arrived"]);
    expect(world.walkers.map((walker) => walker.cell)).toEqual(expect.arrayContaining(goals));
  });
});

describe("idle units", () => {
  test("one stands its ground, and is walked round", () => {
    const world = new World(drawn("..... a.b.A .....", { b: STANDS })).play();
    expect(world.strays).toEqual([]);
    expect(world.walkers[1].trail).toEqual([]);
  });

  test("one that gives way steps aside and returns, and the other keeps to its route", () => {
    const world = new World(drawn("..... a.b.A .....")).play();
    const [mover, idler] = world.walkers;
    expect(mover.trail).toEqual(mover.route.cells.slice(1));
    expect(idler.trail).toHaveLength(2);
    expect(world.strays).toEqual([]);
  });

  test("one does not give way over an edge that it could not come back over", () => {
    const world = new World(drawn("##.## a.b.A"));
    world.grid.setEdge(at(2, 1), "up", "exit-only");
    expect(world.play().walkers[1].trail).not.toContainEqual(at(2, 0));
  });

  test.each([1, 2])("units of size %i that were put on one cell walk apart", (size) => {
    const units = Array.from({ length: 30 }, () => ({ from: at(8, 8), rules: { size }, ...STANDS }));
    const world = new World({ rows: field(20), units }).play(20);
    expect(world.isBusy).toBe(false);
    expect(world.leastGap()).toBeGreaterThanOrEqual(1);
  });

  test("units that were put on one cell with orders file out", () => {
    const units = Array.from({ length: 8 }, (_, row) => ({ from: at(0, 0), to: at(7, row), ...STANDS }));
    expect(new World({ rows: field(8), units }).play(20).strays).toEqual([]);
  });

  test("a unit off the map holds nothing, and one that has left frees its cell", () => {
    const world = new World(drawn("a.b.c.A", { b: STANDS, c: STANDS }));
    world.walkers.pop().member.leave();
    world.walkers.pop().member.place(at(-5, 0));
    world.units.length = 1;
    expect(world.play().strays).toEqual([]);
  });
});

describe("where there is no way", () => {
  test("a move past one that stands its ground ends at once", () => {
    const world = new World(drawn("a..b.A", { b: STANDS })).play(1);
    expect(world.walkers[0]).toMatchObject({ outcome: "stuck", cell: at(2, 0) });
  });

  test.each(["a..b.A", "aB...Ab", "a.cB.d.A.b"])("the moves in %s end", (picture) => {
    const world = new World(drawn(picture)).play(60);
    expect(world.isBusy).toBe(false);
    expect(world.walkers.map((walker) => walker.outcome)).toContain("stuck");
    expect(world.closest).toBeGreaterThanOrEqual(0.5);
  });

  test("a move past a paused unit ends", () => {
    const world = new World(drawn("a..b.AB", { b: { speed: 0 } })).play(30);
    expect(world.walkers[0].outcome).toBe("stuck");
  });

  test.each([true, false])("40 units sent to one cell gather round it, givesWay: %s", (givesWay) => {
    const units = Array.from({ length: 40 }, (_, index) => ({
      from: at(index % 20, index < 20 ? 0 : 1),
      to: at(10, 13),
      givesWay,
    }));
    const world = new World({ rows: field(20), units }).play(60);
    const distances = world.walkers.map(({ cell }) => world.grid.lattice.distance(cell, at(10, 13)));
    expect(world.isBusy).toBe(false);
    expect(new Set(world.walkers.map(({ cell }) => keyOf(cell))).size).toBe(40);
    expect(Math.min(...distances)).toBe(0);
    expect(Math.max(...distances)).toBeLessThan(6);
  });
});

test("a far way round is found a slice at a time, with one search in flight", () => {
  const rows = field(200).map((text, row) =>
    row === 5 || row === 199 ? text : `${text.slice(0, 100)}#${text.slice(101)}`,
  );
  const movers = [4, 5, 6].map((row) => ({ from: at(96, row), to: at(104, row) }));
  const world = new World({ rows, units: [...movers, { from: at(100, 5), ...STANDS }] });
  const inFlight = new Set();
  let mostInFlight = 0;
  let mostCells = 0;
  for (const { finder } of world.walkers) {
    const search = finder.search.bind(finder);
    vi.spyOn(finder, "search").mockImplementation((...query) => {
      const real = search(...query);
      const [step, release] = [real.step.bind(real), real.release.bind(real)];
      real.release = () => inFlight.delete(real) && release();
      real.step = (cells) => {
        if (cells < Infinity) mostCells = Math.max(mostCells, cells);
        mostInFlight = Math.max(mostInFlight, inFlight.add(real).size);
        return step(cells);
      };
      return real;
    });
  }
  expect(world.play().strays).toEqual([]);
  expect({ mostInFlight, mostCells, left: inFlight.size }).toEqual({ mostInFlight: 1, mostCells: 2000, left: 0 });
});
