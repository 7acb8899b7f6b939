// The comparison from Zhong, Chen and Zhu's paper on A* with a cosine term, as the Markdown tables of
// docs/searches.md: `npm run bench:paper`. Set MOVINGAI_DIR to add the public maps.
import { cpus } from "node:os";
import { caveMap, countryMap, roomMap, scatterMap } from "../../support/maps.js";
import { publicMaps } from "../../support/public-maps.js";
import { mean, measure, QUERIES } from "./measure.js";

/** On maps of this size Dijkstra searches about as many cells as in the paper, whose maps are not published. */
const SMALL = 28;

const whole = (value) => Math.round(value).toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const longer = (excess) => excess.filter((share) => share > 0);

function printTable(title, head, rows) {
  const lines = [head, head.map((_, column) => (column === 0 ? "---" : "---:")), ...rows];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}

function measureAll(maps) {
  return maps.map((map) => {
    console.error(`Measuring ${map.name}`);
    return measure(map);
  });
}

const small = measureAll([scatterMap, caveMap, roomMap, countryMap].map((generate) => generate(SMALL, 1)));
const large = measureAll(publicMaps());
const all = [...small, ...large];
const groups = Object.entries({ "Small maps": small, "Public maps": large }).filter(([, maps]) => maps.length > 0);

console.log(`\nNode ${process.versions.node}, ${cpus()[0].model}, ${cpus().length} cores. ${QUERIES} queries a map.`);
if (large.length === 0) console.log("Public maps skipped: MOVINGAI_DIR is not set.");

const ratio = (maps, count, search, base) =>
  Math.exp(mean(maps.map((map) => Math.log(map[search][count] / map[base][count]))));
const saved = (count, search, base) => (maps) => percent(1 - ratio(maps, count, search, base));
const routesLonger = (search) => (maps) =>
  `${longer(maps.flatMap((map) => map[search].excess)).length} of ${maps.length * QUERIES}`;

printTable(
  "Beside the paper",
  ["", "The paper", ...groups.map(([name]) => name)],
  [
    ["Cells, Dijkstra over A\\*", "3.7", (maps) => ratio(maps, "cells", "dijkstra", "aStar").toFixed(1)],
    ["Cells saved by W = 5", "5 to 15%", saved("cells", "w5", "aStar")],
    ["Cells saved by W = 15", "5 to 15%, more than W = 5", saved("cells", "w15", "aStar")],
    ["Routes made longer by W = 5", "none", routesLonger("w5")],
    ["Routes made longer by W = 15", "none", routesLonger("w15")],
    ["Time saved by the heap", "5%", saved("micros", "aStar", "scanned")],
  ].map(([claim, paper, ours]) => [claim, paper, ...groups.map(([, maps]) => ours(maps))]),
);

const PAPER_SEARCHES = { dijkstra: "Dijkstra", aStar: "A\\*", w5: "W = 5", w15: "W = 15" };

/** A row a map and a column a search, then the `extras`. */
function printByMap(title, count, format, extras = {}) {
  printTable(
    title,
    ["Map", ...Object.values(PAPER_SEARCHES), ...Object.keys(extras)],
    all.map((map) => [
      map.isWeighted ? `${map.name} (weighted)` : map.name,
      ...Object.keys(PAPER_SEARCHES).map((search) => format(map[search][count])),
      ...Object.values(extras).map((extra) => extra(map)),
    ]),
  );
}

const micros = (value) => (value < 100 ? value.toFixed(1) : whole(value));

printByMap("Cells searched", "cells", whole, {
  "Saved, W = 5": (map) => saved("cells", "w5", "aStar")([map]),
  "Saved, W = 15": (map) => saved("cells", "w15", "aStar")([map]),
  "Longer, W = 5": (map) => longer(map.w5.excess).length,
  "Longer, W = 15": (map) => longer(map.w15.excess).length,
});
printByMap("Visits", "visits", whole);
printByMap("Microseconds", "micros", micros, { "A\\*, scanned list": (map) => micros(map.scanned.micros) });

const INEXACT = {
  breadthFirst: "Breadth-first",
  greedy: "Greedy",
  manhattan: "Manhattan with diagonals",
  w5: "Cosine, W = 5",
  w15: "Cosine, W = 15",
};

printTable(
  "What gives up the cheapest route",
  ["Choice", "Maps", "Routes dearer", "By, on average", "At worst", "Cells, against the default"],
  Object.entries(INEXACT).flatMap(([search, title]) =>
    [false, true].map((isWeighted) => {
      const maps = all.filter((map) => map.isWeighted === isWeighted);
      const dearer = longer(maps.flatMap((map) => map[search].excess));
      return [
        title,
        isWeighted ? "weighted" : "walls only",
        routesLonger(search)(maps),
        ...(dearer.length > 0 ? [mean(dearer), Math.max(...dearer)].map(percent) : ["", ""]),
        `× ${ratio(maps, "cells", search, "byDefault").toFixed(2)}`,
      ];
    }),
  ),
);
