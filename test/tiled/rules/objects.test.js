import fc from "fast-check";
import { gridFromTiled, Pathfinder } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { CellGeometry } from "../../../plugin/grid/geometry.js";
import {
  cellsOf,
  chunked,
  contentsOf,
  costRows,
  filled,
  group,
  layer,
  objectLayer,
  ORIENTATIONS,
  tiledMap,
} from "../../fixtures/meaning/maps.js";

const at = (col, row) => ({ col, row });
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const SOLID = { collides: true };

/** 5 x 3 cells of 10 pixels. */
function gridWith(objects, { says, options, ...map } = {}) {
  const layers = [filled("Ground", 5, 3), objectLayer("Things", objects, says)];
  return gridFromTiled(tiledMap({ layers, tilewidth: 10, tileheight: 10, ...map }), options);
}

describe("shapes", () => {
  test.each([
    ["rectangle", { x: 10, y: 0, width: 20, height: 20 }, "12211/12211/11111"],
    ["rotated rectangle", { x: 30, y: 0, width: 30, height: 10, rotation: 90 }, "11211/11211/11211"],
    ["ellipse", { x: 0, y: 0, width: 50, height: 30, ellipse: true }, "12221/22222/12221"],
    ["capsule", { x: 0, y: 4.5, width: 50, height: 21, capsule: true }, "12221/22222/12221"],
    [
      "hollow polygon",
      { x: 0, y: 0, polygon: points([0, 0], [10, 0], [10, 20], [30, 20], [30, 0], [40, 0], [40, 30], [0, 30]) },
      "21121/21121/22221",
    ],
    ["polyline", { x: 2, y: 2, polyline: points([0, 0], [30, 0], [30, 20]) }, "22221/11121/11121"],
    ["polyline along a border", { x: 1, y: 10, polyline: points([0, 0], [18, 0]) }, "11111/22111/11111"],
    ["point", { x: 41, y: 11, point: true }, "11111/11112/11111"],
    ["tile object", { x: 10, y: 30, width: 20, height: 10, gid: 3 }, "11111/11111/12211"],
    [
      "flipped, rotated tile object",
      { x: 10, y: 0, width: 20, height: 10, gid: 0x80000003, rotation: 90 },
      "12111/12111/11111",
    ],
    ["rectangle far larger than the map", { x: -1e9, y: 10, width: 2e9, height: 1e9 }, "11111/22222/22222"],
    ["rectangle off the map", { x: -30, y: 0, width: 25, height: 30 }, "11111/11111/11111"],
  ])("a cost lies under a %s", (_, object, rows) => {
    expect(costRows(gridWith([{ ...object, says: { cost: 2 } }])).join("/")).toBe(rows);
  });

  test("a tile object has its tile's properties and its tileset's alignment", () => {
    const objects = [
      { x: 15, y: 15, width: 10, height: 10, gid: 3 },
      { x: 35, y: 15, width: 10, height: 10, gid: 3, says: { collides: false } },
    ];
    expect(costRows(gridWith(objects, { tiles: { 3: SOLID }, tileset: { objectalignment: "center" } }))[1]).toBe(
      "1#111",
    );
  });

  test("on an isometric map a rectangle lies on the ground, and a tile object stands on its bottom middle", () => {
    const objects = [
      { x: 32, y: 0, width: 64, height: 32, says: { cost: 2 } },
      { x: 160, y: 96, width: 60, height: 30, gid: 3, says: SOLID },
    ];
    expect(costRows(gridWith(objects, ORIENTATIONS.isometric))).toEqual(["12211", "11111", "1111#"]);
  });

  test("objects keep their place among tiles when layers and groups are offset", () => {
    const things = { ...objectLayer("Things", [{ x: 0, y: 0, width: 32, height: 32 }]), offsetx: 64 };
    const layers = [{ ...group("All", [layer("Ground", ["1111"]), things], { cost: 2 }), offsetx: 32 }];
    things.properties = [{ name: "collides", value: true }];
    expect(costRows(gridFromTiled(tiledMap({ layers })))).toEqual(["22#2"]);
  });
});

describe("what objects say", () => {
  const column = (col, says, more) => ({ x: col * 10, y: 0, width: 10, height: 30, says, ...more });

  test("they speak for themselves, else their layer does", () => {
    const objects = [
      column(0),
      column(1, { Cost: "3" }),
      column(2, { collides: false }),
      column(3, { terrain: "bog" }),
    ];
    expect(costRows(gridWith(objects, { says: SOLID, options: { terrain: { bog: 4 } } }))[0]).toBe("#3141");
  });

  test("a class is a terrain only when the table names it", () => {
    const grid = gridWith([column(0, {}, { type: "Lake" }), column(1, {}, { class: "Trigger" })], {
      options: { terrain: { lake: 5 } },
    });
    expect(costRows(grid)[0]).toBe("51111");
    expect(grid.terrainNames).toEqual(["Lake"]);
  });

  test("a later zone lies on an earlier one, and never on an obstacle", () => {
    const objects = [
      column(0, SOLID),
      column(1, { cost: 2 }),
      column(2, { cost: 2 }),
      column(0, { cost: 3 }, { width: 20 }),
    ];
    expect(costRows(gridWith(objects))[0]).toBe("#3211");
  });

  test("`layers` leaves out object layers that it does not name", () => {
    const rowWith = (layers) => costRows(gridWith([column(0, SOLID)], { options: { layers } }))[0];
    expect([rowWith(["Ground"]), rowWith(["Things"])]).toEqual(["11111", "#1111"]);
  });

  test("a swimmer crosses a blocking lake", () => {
    const grid = gridWith([{ x: 12, y: -5, width: 26, height: 40, says: { terrain: "lake", ...SOLID } }]);
    const costFor = (terrain) => new Pathfinder(grid, { terrain }).findPath(at(0, 1), at(4, 1)).cost;
    expect([costFor({}), costFor({ lake: 2 })]).toEqual([Infinity, 7]);
  });

  test("a bad value names the object", () => {
    expect(() => gridWith([column(0, { cost: "dear" }, { name: "Mud" })])).toThrow(
      'The "cost" of object 1 ("Mud") on layer "Things" is "dear"',
    );
    expect(() => gridWith([column(0, SOLID, { x: NaN })])).toThrow("A corner of object 1");
  });
});

describe("obstacles", () => {
  test("a corridor that they overlap by a pixel stays open", () => {
    const grid = gridWith(
      [
        { x: 0, y: 0, width: 50, height: 11 },
        { x: 0, y: 19, width: 50, height: 11 },
      ],
      { says: SOLID },
    );
    expect(new Pathfinder(grid).findPath(at(0, 1), at(4, 1), { smooth: true }).cost).toBe(4);
  });

  test.each([
    [18, 8],
    [12, 9],
    [19, 6],
  ])("a big unit does not stand on a pebble at (%i, %i)", (x, y) => {
    const finder = new Pathfinder(gridWith([{ x: x + 0.2, y, width: 1.5, height: 1, says: SOLID }]), { size: 2 });
    const first = Math.floor((x - 5) / 10);
    expect([at(first, 0), at(first + 1, 0), at(first, 1)].map((cell) => finder.costAt(cell))).toEqual([Infinity, 1, 1]);
  });

  test("one that is snapped to the grid is the same as wall tiles", () => {
    const walls = tiledMap({ layers: [layer("Ground", ["11111", "12211", "11111"])], tiles: { 2: SOLID } });
    expect(contentsOf(gridWith([{ x: 10, y: 10, width: 20, height: 10, says: SOLID }]))).toEqual(
      contentsOf(gridFromTiled(walls)),
    );
  });

  test.each([
    ["a line on a border", [{ x: 20, y: 0, polyline: points([0, 0], [0, 30]) }]],
    ["a rectangle with no width", [{ x: 22, y: 0, width: 0, height: 30 }]],
    [
      "two lines that meet at a corner of cells",
      [
        { x: 20, y: 0, polyline: points([0, 0], [0, 10]) },
        { x: 20, y: 10, polyline: points([0, 0], [0, 20]) },
      ],
    ],
    [
      "two slivers that meet between centres",
      [
        { x: 21, y: 0, width: 1, height: 15 },
        { x: 21, y: 15, width: 1, height: 15 },
      ],
    ],
  ])("%s seals the way and blocks no cell", (_, objects) => {
    const grid = gridWith(objects, { says: SOLID });
    expect(costRows(grid).join("")).not.toContain("#");
    expect(new Pathfinder(grid, { diagonal: "always" }).findPath(at(0, 1), at(4, 1)).status).toBe("unreachable");
  });

  const turn = (a, b, c) => Math.sign(Math.round(1e6 * ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x))));
  const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
  const pairsOf = (list) => list.slice(1).map((end, index) => [list[index], end]);

  test.each(Object.keys(ORIENTATIONS))(
    "no step or smoothed route crosses one, and no other step is lost: %s, infinite",
    (name) => {
      const settings = ORIENTATIONS[name];
      const geometry = new CellGeometry(settings);
      const centerOf = ({ col, row }) => {
        const center = {};
        geometry.centerInto(col, row, center);
        return center;
      };
      const offset = fc.integer({ min: -70, max: 70 });
      const point = fc.record({ x: offset, y: offset });
      const obstacle = fc.record({
        x: offset.map((x) => x + 0.37),
        y: offset.map((y) => y + 0.21),
        kind: fc.constantFrom("polyline", "polygon"),
        corners: fc.array(point, { minLength: 2, maxLength: 4 }),
        rotation: fc.constantFrom(0, 0, 33),
      });
      const ground = chunked(filled("Ground", 9, 10), -3, -5);
      const gridOf = (objects) =>
        gridFromTiled(
          tiledMap({ layers: [ground, objectLayer("Things", objects, SOLID)], infinite: true, ...settings }),
        );
      const open = new Pathfinder(gridOf([]), { diagonal: "never" });
      const cells = cellsOf(open.grid);

      const check = (obstacles, diagonal, start) => {
        const grid = gridOf(obstacles.map(({ kind, corners, ...object }) => ({ ...object, [kind]: corners })));
        const edges = obstacles.flatMap(({ x, y, kind, corners, rotation }) => {
          const pivot = geometry.objectToPixels(x, y);
          const outline = corners.map((corner) => {
            const end = geometry.objectToPixels(x + corner.x, y + corner.y);
            const length = Math.hypot(end.x - pivot.x, end.y - pivot.y);
            const angle = Math.atan2(end.y - pivot.y, end.x - pivot.x) + (rotation * Math.PI) / 180;
            return { x: pivot.x + length * Math.cos(angle), y: pivot.y + length * Math.sin(angle) };
          });
          return pairsOf(kind === "polygon" ? [...outline, outline[0]] : outline);
        });
        const isCut = (step) => edges.some((edge) => cross(step.map(centerOf), edge));
        const isFree = (cell) => grid.costAt(cell) < Infinity;
        const finder = new Pathfinder(grid, { diagonal });
        const wrong = [];
        for (const cell of cells.filter(isFree)) {
          const taken = finder.neighbours(cell).map((next) => [cell, next]);
          const route = isFree(start) ? finder.findPath(start, cell, { smooth: true }).corners : [];
          const clear = open.neighbours(cell).filter((next) => isFree(next) && !isCut([cell, next]));
          wrong.push(
            ...[...taken, ...pairsOf(route)].filter(isCut),
            ...clear.filter((next) => finder.stepCost(cell, next) !== 1),
          );
        }
        expect(wrong).toEqual([]);
      };
      const inputs = [
        fc.array(obstacle, { minLength: 1, maxLength: 3 }),
        fc.constantFrom("always", "no-corner-cutting"),
        fc.constantFrom(...cells),
      ];
      fc.assert(fc.property(...inputs, check), { seed: 4, numRuns: 30 });
    },
  );
});

describe("links", () => {
  const far = { x: 40, y: 20, width: 10, height: 10, name: "Cellar" };
  const stairs = (says) => ({ x: 5, y: 5, point: true, name: "Stairs", says });

  test("an object with linkTo joins its cell to the other's, and its cost is the link's alone", () => {
    const grid = gridWith([stairs({ linkTo: 2, cost: 2, oneWay: "true" }), far]);
    expect(grid.links).toEqual([{ from: at(0, 0), to: at(4, 2), cost: 2, oneWay: true, name: "Stairs" }]);
    expect(costRows(grid)).toEqual(["11111", "11111", "11111"]);
    expect(new Pathfinder(grid).findPath(at(1, 0), at(4, 2)).cost).toBe(3);
  });

  test("it may name its end, and take its cost from its layer", () => {
    const grid = gridWith([stairs({ "Link To": "Cellar" }), far], { says: { cost: 3 } });
    expect(grid.links).toMatchObject([{ to: at(4, 2), cost: 3, oneWay: false }]);
    expect(grid.costAt(at(4, 2))).toBe(1);
    expect(gridWith([stairs({ linkTo: 0 })]).links).toEqual([]);
  });

  test.each([
    [{ linkTo: 7 }, far, "is 7, but must be the id or the name of exactly one object"],
    [{ linkTo: 1 }, far, "an object in another cell"],
    [{ linkTo: 2, cost: -1 }, far, 'The "cost" of object 1 ("Stairs") on layer "Things" is -1'],
    [{ linkTo: 2 }, { ...far, x: 90 }, 'The cell of object 2 ("Cellar")'],
  ])("refuses %j", (says, end, message) => {
    expect(() => gridWith([stairs(says), end])).toThrow(message);
  });
});
