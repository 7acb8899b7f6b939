import { describe, expect, test } from "vitest";
import { Grid, Pathfinder, World, worldFromTiled } from "phaser-pathfinder/core";
import { seededRandom } from "../support/maps.js";
import { landscapeRows, openRows, SHAPES, tiledMap } from "../support/tilemaps.js";
import { cell, cellsWalked, expectAt, Loop, startLevel } from "./level.js";

const TILES = { tileWidth: 32, tileHeight: 32 };
const open = (side, lattice) => new Grid({ width: side, height: side, lattice });

describe("a World", () => {
  test("moves anything with an x and a y, by the time that it is given", async () => {
    const world = new World(open(10), TILES);
    const unit = { x: 48, y: 48 };
    const move = world.agent(unit).moveTo(cell(9, 1));
    world.update(500);
    expect(unit).toEqual({ x: 112, y: 48 });
    world.update(1500);
    expect([await move, unit]).toEqual(["arrived", { x: 304, y: 48 }]);
  });

  test.each([
    ["orthogonal", undefined, {}],
    ["isometric", undefined, { isometric: true, offset: { x: 160, y: 0 } }],
    ["staggered", { kind: "staggered", axis: "y", index: "odd" }, {}],
    ["pointy hex", { kind: "hex", axis: "y", index: "odd" }, {}],
    ["flat hex", { kind: "hex", axis: "x", index: "even" }, { hexSideLength: 16 }],
  ])("of a Grid lays out its cells as a %s map does, up to an offset", (shape, lattice, options) => {
    const { tilewidth: tileWidth, tileheight: tileHeight } = SHAPES[shape];
    const worlds = [
      new World(open(6, lattice), { tileWidth, tileHeight, ...options }),
      startLevel(openRows(6), { shape }).nav,
    ];
    const [own, tiled] = worlds.map((world) => {
      const [first, last] = [world.centerOf(cell(0, 0)), world.centerOf(cell(5, 3))];
      expect(world.cellAt(last)).toEqual(cell(5, 3));
      return { x: last.x - first.x, y: last.y - first.y };
    });
    expectAt(own, tiled);
  });

  test("of a Tiled map takes the map's objects as places", () => {
    const map = tiledMap(openRows(4));
    const chest = { id: 7, name: "chest", x: 64, y: 32, width: 96, height: 32 };
    map.layers.push({ id: 2, type: "objectgroup", name: "things", objects: [chest] });
    expect(worldFromTiled(map).cellAt(chest)).toEqual(cell(3, 1));
  });

  test("spends its work budget in cells, however long an update is", () => {
    const updatesFor = (workBudget, milliseconds) => {
      const { nav, agentAt } = startLevel(landscapeRows(200, 1), { options: { prepare: "never" } });
      const agent = agentAt(cell(0, 0), { tilesPerSecond: 0 });
      nav.workBudget = workBudget;
      agent.moveTo(cell(199, 199));
      let updates = 0;
      for (; !agent.route; updates++) nav.update(milliseconds);
      return updates;
    };
    expect(updatesFor(1000, 1)).toBeGreaterThan(10);
    expect(updatesFor(1000, 1000)).toBe(updatesFor(1000, 1));
    expect(updatesFor(Infinity, 1)).toBe(1);
  });

  test("ends its orders and requests when it is destroyed", async () => {
    const world = new World(open(4), TILES);
    const pending = [world.agent({ x: 16, y: 16 }).moveTo(cell(3, 3)), world.requestPath(cell(0, 0), cell(3, 3))];
    world.destroy();
    expect(await Promise.all(pending)).toMatchObject(["destroyed", { status: "unreachable" }]);
    expect(() => world.findPath(cell(0, 0), cell(1, 1))).toThrow("has ended");
  });

  test.each([
    [() => new World([[1]], TILES), /grid.*new Grid/],
    [() => new World(open(2), {}), /tileWidth/],
    [() => new World(open(2), { ...TILES, tileSize: 3 }), /tileSize/],
    [() => new World(open(2), TILES).update(), /undefined.*milliseconds|milliseconds.*undefined/],
    [() => new World(open(2), TILES).update(-1), /-1/],
    [() => new World(open(2), TILES).agent({ x: NaN, y: 0 }), /finite x and y/],
    [() => new World(open(2), TILES).agent({ x: 0, y: 0 }, { anchor: { x: 0, y: 1 } }), /anchor/],
  ])("refuses %s", (misuse, message) => expect(misuse).toThrow(message));

  test("refuses an update from inside an update, and goes on working", async () => {
    const { game, nav, agentAt } = startLevel(["...."]);
    const agent = agentAt(cell(0, 0));
    agent.once("cell", () => nav.update(1));
    const move = agent.moveTo(cell(3, 0));
    expect(() => game.step(30)).toThrow("from an agent's event");
    expect(await game.settle(move)).toBe("arrived");
  });
});

test('with prepare: "never", a route depends on the map alone, and not on what came before', () => {
  const random = seededRandom(3);
  const anyCell = () => cell(Math.floor(random() * 64), Math.floor(random() * 64));
  const [early, late] = [0, 1].map(() => startLevel(landscapeRows(64, 2), { options: { prepare: "never" } }).nav);
  for (let edit = 0; edit < 20; edit++) {
    const [place, cost] = [anyCell(), [Infinity, 0.25, 1, 7][edit % 4]];
    early.findPath(anyCell(), anyCell());
    early.setCost(place, 0.1);
    early.update(16);
    early.findPath(anyCell(), anyCell());
    for (const world of [early, late]) world.setCost(place, cost);
  }
  for (let query = 0; query < 500; query++) {
    const [from, to] = [anyCell(), anyCell()];
    expect(early.findPath(from, to).cells).toEqual(late.findPath(from, to).cells);
  }
});

describe("what goes through JSON", () => {
  test("a unit's rules mean the same", () => {
    const { nav, agentAt } = startLevel([".~~.", "...."]);
    const boat = agentAt(cell(1, 0), { terrain: { river: 1, "*": Infinity }, size: { cols: 1, rows: 1 } });
    const sent = JSON.parse(JSON.stringify(boat.rules));
    expect(sent.terrain["*"]).toBeNull();
    expect(nav.finder(sent)).toBe(nav.finder(boat.rules));
    expect(new Pathfinder(nav.grid, sent).costAt(cell(0, 0))).toBe(Infinity);
  });

  test("a route that version 0.1.0 stored is walked", async () => {
    const { game, agentAt } = startLevel(openRows(4, 2));
    const agent = agentAt(cell(0, 0));
    const cells = cellsWalked(agent);
    const stored = JSON.parse(STORED_ROUTE);
    expect(await game.settle(agent.moveAlong(stored))).toBe("arrived");
    expect(cells).toEqual(stored.cells);
  });
});

const STORED_ROUTE = `{"status":"found","cost":4.414213562373095,"corners":[{"col":0,"row":0},{"col":0,"row":1},{"col":2,"row":1},{"col":3,"row":0}],"cut":false,"expanded":5,"visits":10,"cells":[{"col":0,"row":0},{"col":0,"row":1},{"col":1,"row":1},{"col":2,"row":1},{"col":3,"row":0}]}`;

test("what a game does to a route's arrays changes nothing else", async () => {
  const world = new World(open(8), TILES);
  const intact = JSON.parse(JSON.stringify(world.findPath(cell(0, 0), cell(4, 2))));
  for (const [spoilt, read] of [
    ["corners", "cells"],
    ["cells", "corners"],
    ["corners", "waypoints"],
    ["stretches", "cells"],
    ["cells", "stepCosts"],
  ]) {
    const path = world.findPath(cell(0, 0), cell(4, 2));
    path[spoilt].shift();
    path[spoilt].at(-1).col = 7;
    expect(JSON.parse(JSON.stringify(path[read]))).toEqual(
      JSON.parse(JSON.stringify(world.findPath(cell(0, 0), cell(4, 2))[read])),
    );
    const agent = world.agent(world.centerOf(cell(0, 0)));
    const cells = cellsWalked(agent);
    await new Loop(world).settle(agent.moveAlong(path));
    expect(cells).toEqual(intact.cells);
  }
});
