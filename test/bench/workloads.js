import { caveMap, countryMap, mainland, noiseMap, randomQueries, roomMap, scatterMap } from "../support/maps.js";

/** Do not tune on these maps, nor on the seeds below. */
const HELD_OUT = new Set([
  "battleground",
  "den312d",
  "maze512-8-0",
  "random512-20-0",
  "country-400",
  "country-64",
  "rooms-256",
]);

/** Generated maps, and the public ones if given, each with 2,000 random queries and 200 others to warm up on. */
export function benchmarkMaps(publicMaps) {
  const weighted = [countryMap(64, 11), countryMap(256, 12), countryMap(400, 13), noiseMap(256, 14)];
  const generated = [
    ...weighted.map((map) => ({ ...map, isWeighted: true })),
    caveMap(256, 15),
    roomMap(256, 16),
    scatterMap(256, 17),
  ];
  return [...generated, ...publicMaps].map((map) => ({
    ...map,
    costs: Float64Array.from(map.costs),
    isHeldOut: HELD_OUT.has(map.name),
    queries: randomQueries(map, 2000, 101),
    warmUp: randomQueries(map, 200, 102),
  }));
}

/** The map with a wall down the middle, and queries that would have to cross it. */
export function splitInTwo(map) {
  const middle = map.width >> 1;
  const costs = map.costs.map((cost, index) => (index % map.width === middle ? Infinity : cost));
  const [west, east] = [-1, 1].map((side) => {
    const half = costs.map((cost, index) => (Math.sign((index % map.width) - middle) === side ? cost : Infinity));
    return randomQueries({ ...map, costs: half }, 2200, 103);
  });
  const queries = west.map(({ from }, index) => ({ from, to: east[index].to }));
  return { ...map, costs, queries: queries.slice(200), warmUp: queries.slice(0, 200) };
}

/** The cells of a map's mainland, and the walls that touch it. */
export function groundAndWalls(map) {
  const cellAt = (index) => ({ col: index % map.width, row: Math.floor(index / map.width) });
  const ground = mainland(map);
  const walls = ground
    .flatMap((index) => [index + 1, index + map.width])
    .filter((index) => map.costs[index] === Infinity);
  return { ground: ground.map(cellAt), walls: walls.map(cellAt) };
}
