// The benchmark's entry in Chromium. grid-engine runs only here: it imports Phaser, which does not load in Node.
import { ArrayTilemap, GridEngineHeadless } from "grid-engine";
import { CONTENDERS, oneForWall, rowsOf } from "./contenders.js";
import { runSuite } from "./suite.js";

/** A* is its only search that minds costs. */
function gridEngine(name, shortestPathAlgorithm) {
  return {
    name,
    suits: (map) => !map.isWeighted || shortestPathAlgorithm === "A_STAR",
    setUp(map, diagonals) {
      const tilemap = new ArrayTilemap({ ground: { data: rowsOf(map, oneForWall) } });
      const tileCosts = [...new Set(map.costs)].map((cost) => [cost, tileWith(cost)]);
      const tiles = new Map(tileCosts);
      if (map.isWeighted)
        tilemap.getTileAt = (x, y) => (x < 0 || x >= map.width ? undefined : tiles.get(map.costs[y * map.width + x]));
      const engine = new GridEngineHeadless(false);
      const numberOfDirections = diagonals ? 8 : 4;
      engine.create(tilemap, { characters: [], numberOfDirections, cacheTileCollisions: true });
      const options = {
        shortestPathAlgorithm,
        numberOfDirections,
        considerCosts: map.isWeighted,
        calculateClosestToTarget: false,
      };
      const place = ({ col, row }) => ({ position: { x: col, y: row }, charLayer: undefined });
      return {
        find: (from, to) => engine.findShortestPath(place(from), place(to), options),
        cells: ({ path }) => path.map(({ position }) => [position.x, position.y]),
      };
    },
  };
}

function tileWith(cost) {
  const properties = cost === Infinity ? { ge_collide: true } : { ge_cost: cost };
  return { getProperty: (name) => properties[name], hasProperty: (name) => name in properties };
}

export function run(settings) {
  return runSuite(settings, {
    contenders: [...CONTENDERS, gridEngine("grid-engine A*", "A_STAR"), gridEngine("grid-engine JPS", "JPS")],
    collect: () => globalThis.gc(),
    heapBytes: () => performance.memory.usedJSHeapSize,
  });
}
