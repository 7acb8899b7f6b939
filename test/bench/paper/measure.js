import { randomQueries } from "../../support/maps.js";
import { heapCore, scanningCore } from "./cores.js";

export const QUERIES = 50;
const SEED = 1;

const EUCLIDEAN = { heuristic: "euclidean" };

/** The paper's searches, all timed. */
const TIMED = {
  dijkstra: { options: { algorithm: "dijkstra" } },
  aStar: { options: EUCLIDEAN },
  w5: { options: { cosineWeight: 5 } },
  w15: { options: { cosineWeight: 15 } },
  scanned: { options: EUCLIDEAN, core: scanningCore },
};

/** Those that are only counted. */
const COUNTED = {
  byDefault: { options: {} },
  breadthFirst: { options: { algorithm: "breadth-first" } },
  greedy: { options: { algorithm: "greedy" } },
  manhattan: { options: { heuristic: "manhattan" } },
};

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Runs every search on the same queries. For each: mean `cells` and `visits`, each route's `excess` over the
 * cheapest as a fraction, and for the timed ones `micros` a query.
 */
export function measure(map) {
  const { width, height, costs } = map;
  const queries = randomQueries(map, QUERIES, SEED);
  const runs = {};
  for (const [name, { options, core = heapCore }] of Object.entries({ ...TIMED, ...COUNTED })) {
    const finder = new core.Pathfinder(new core.Grid({ width, height, costs }));
    runs[name] = () => queries.map(({ from, to }) => finder.findPath(from, to, options));
  }

  const results = {};
  const cheapest = runs.dijkstra();
  for (const [name, run] of Object.entries(runs)) {
    const routes = run();
    const excess = routes.map(({ cost }, index) => cost / cheapest[index].cost - 1);
    results[name] = {
      cells: mean(routes.map(({ expanded }) => expanded)),
      visits: mean(routes.map(({ visits }) => visits)),
      excess: excess.map((share) => (Math.abs(share) < 1e-9 ? 0 : share)),
      micros: Infinity,
    };
  }
  for (const name of ["aStar", "scanned", "byDefault"]) {
    if (results[name].excess.some((share) => share !== 0)) throw new Error(`${name} is not exact on ${map.name}.`);
  }

  // The searches take turns, and each keeps its best round, so that a busy moment spoils no comparison.
  const until = performance.now() + 2000;
  for (let round = 0; round < 3 || performance.now() < until; round++) {
    for (const name of Object.keys(TIMED)) {
      const start = performance.now();
      runs[name]();
      results[name].micros = Math.min(results[name].micros, ((performance.now() - start) * 1000) / QUERIES);
    }
  }
  return { name: map.name, isWeighted: costs.some((cost) => cost !== 1 && cost < Infinity), ...results };
}
