import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { CellGeometry, latticeOf, ORIENTATIONS } from "../../plugin/grid/geometry.js";

const SEEDED = { seed: 4, numRuns: 400 };
const between = (min, max) => fc.integer({ min, max });
const settings = fc.record({
  orientation: fc.constantFrom(...ORIENTATIONS),
  tilewidth: between(16, 65),
  tileheight: between(16, 65),
  hexsidelength: between(1, 14),
  skewx: between(-15, 15),
  skewy: between(-15, 15),
  staggeraxis: fc.constantFrom("x", "y"),
  staggerindex: fc.constantFrom("odd", "even"),
});
const cells = fc.record({ col: between(-9, 9), row: between(-9, 9) });

function centerOf(geometry, { col, row }) {
  const center = {};
  geometry.centerInto(col, row, center);
  return center;
}

const toward = (from, to, share) => [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];

test("a cell holds every point out to the corners of its outline, and none past them", () => {
  const property = fc.property(settings, fc.boolean(), cells, (map, wholePixels, cell) => {
    const geometry = new CellGeometry(map, wholePixels);
    const center = centerOf(geometry, cell);
    const outline = geometry.outlineOf(cell);
    expect(outline).toHaveLength(map.orientation === "hexagonal" ? 6 : 4);
    for (const corner of outline) {
      expect(geometry.cellAt(...toward(center, corner, 0.99))).toEqual(cell);
      expect(geometry.cellAt(...toward(center, corner, 1.01))).not.toEqual(cell);
    }
  });
  fc.assert(property, SEEDED);
});

test("the cells across an outline's edges are the grid's neighbours", () => {
  const property = fc.property(settings, cells, (map, cell) => {
    const geometry = new CellGeometry(map);
    const across = geometry.outlineOf(cell).map((corner, index, outline) => {
      const [x, y] = toward(corner, outline.at(index - 1), 0.5);
      return geometry.cellAt(...toward(centerOf(geometry, cell), { x, y }, 1.01));
    });
    const grid = new Grid({ width: 24, height: 24, origin: { col: -12, row: -12 }, lattice: latticeOf(map) });
    const names = (list) => new Set(list.map(({ col, row }) => `${col} ${row}`));
    expect(names(across)).toEqual(names(new Pathfinder(grid, { diagonal: "never" }).neighbours(cell)));
  });
  fc.assert(property, SEEDED);
});

test("an object on an isometric map is measured in tile heights along both axes", () => {
  const geometry = new CellGeometry({ orientation: "isometric", tilewidth: 64, tileheight: 32 });
  expect(geometry.objectToPixels(3.5 * 32, 1.5 * 32)).toEqual(centerOf(geometry, { col: 3, row: 1 }));
});
