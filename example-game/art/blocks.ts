import { house, tower } from "./buildings.js";
import { at, blankCanvas, fill, oval, type Pen, seededRandom, stroke } from "./canvas.js";
import { peak, tree } from "./terrains.js";

type Corners = [x: number, y: number][];
type Random = ReturnType<typeof seededRandom>;

/** A tile of the Maps page. It is painted with the centre of its cell at the origin. */
interface Block {
  terrain: string;
  cost: number;
  paint: (pen: Pen, random: Random, corners: Corners) => void;
}

/** A cell's outline, clockwise from the top. */
const DIAMOND: Corners = [
  [0, -30],
  [60, 0],
  [0, 30],
  [-60, 0],
];
const HEXAGON: Corners = [
  [0, -48],
  [60, -24],
  [60, 24],
  [0, 48],
  [-60, 24],
  [-60, -24],
];

const WIDTH = 128;
const THICKNESS = 26;
const COLLIDES = { name: "collides", type: "bool", value: true };

const polygon = (corners: Corners): string => `M${corners.join("L")}Z`;

/** A slab of land, `sunk` pixels lower than its neighbours. `detail` is scattered over its top. */
function slab(top: string, side: string, detail: (pen: Pen) => void, count: number, sunk = 0): Block["paint"] {
  return (pen, random, corners) => {
    const face = corners.map(([x, y]): Corners[0] => [x, y + sunk]);
    face.forEach(([x, y], i) => {
      const [nextX, nextY] = face[(i + 1) % face.length];
      if (nextX >= x) return; // Only the sides towards the viewer show.
      const wall = (depth: number): string => `M${x} ${y}L${nextX} ${nextY}v${depth}L${x} ${y + depth}Z`;
      stroke(pen, side, 1, wall(THICKNESS - sunk));
      fill(pen, side, wall(THICKNESS - sunk));
      fill(pen, top, wall(5));
      fill(pen, x > 0 ? "#241c4055" : "#241c4026", wall(THICKNESS - sunk));
    });
    stroke(pen, top, 1.5, polygon(face));
    fill(pen, top, polygon(face));
    stroke(pen, "#ffffff24", 1.5, polygon(face.map(([x, y]) => [x * 0.96, (y - sunk) * 0.96 + sunk])));
    for (let i = 0; i < count; i++) {
      const angle = (2 * Math.PI * (i + random(0, 0.7))) / count + count;
      const reach = random(0.25, 0.55);
      at(pen, Math.cos(angle) * 60 * reach, sunk + Math.sin(angle) * corners[0][1] * reach, 1, detail);
    }
  };
}

const tuft = (pen: Pen): void => stroke(pen, "#70aa4c", 2, "M-4 2l-2 -4m6 4v-6m4 6l2 -4");
const flower = (pen: Pen): void => oval(pen, "#fffbe0", 0, 0, 2.6, 2);
const pebble = (pen: Pen): void => oval(pen, "#00000018", 0, 0, 6, 3);
const ripple = (color: string) => (pen: Pen) => stroke(pen, color, 2, "M-10 0q5 4 10 0q5 4 10 0");
const EARTH = "#a5764f";
const water = slab("#55b5da", "#3f93c6", ripple("#a5e0f0"), 2, 9);

/** Planks across the way from the top left to the bottom right. */
const bridge: Block["paint"] = (pen, random, corners) => {
  slab("#d6a060", "#8a5a32", pebble, 0)(pen, random, corners);
  pen.clip(new Path2D(polygon(corners)));
  for (let x = -100; x <= 100; x += 20) stroke(pen, "#9a6636", 1.5, `M${x - 100} 50l200 -100`);
};

const GROUND: Block[] = [
  { terrain: "plains", cost: 1, paint: slab("#8fc560", EARTH, tuft, 2) },
  { terrain: "plains", cost: 1, paint: slab("#97ca64", EARTH, tuft, 1) },
  { terrain: "plains", cost: 1, paint: slab("#9dce68", EARTH, flower, 5) },
  { terrain: "road", cost: 0.5, paint: slab("#d3c6ae", EARTH, pebble, 7) },
  { terrain: "bridge", cost: 0.5, paint: bridge },
  { terrain: "water", cost: Infinity, paint: water },
  { terrain: "water", cost: Infinity, paint: slab("#4fadd7", "#3f93c6", pebble, 0, 9) },
  { terrain: "sand", cost: 2, paint: slab("#f2dc9b", "#cfa968", ripple("#dfc27a"), 2) },
  { terrain: "snow", cost: 2, paint: slab("#eef7fc", "#9b93a0", ripple("#cde2f0"), 1) },
  { terrain: "plains", cost: 1, paint: slab("#6fad55", EARTH, tuft, 0) },
  { terrain: "plains", cost: 1, paint: slab("#a8a286", "#857a70", pebble, 3) },
];

function grove(...trees: [x: number, y: number, scale: number, round: boolean][]): Block["paint"] {
  return (pen) => {
    for (const [x, y, scale, round] of trees) at(pen, x, y - 16 * scale, scale, () => tree(pen, round));
  };
}

function mountain(height: number): Block["paint"] {
  return (pen, random) => at(pen, 0, -22, 1.6, () => peak(pen, random, 32, height, height > 46));
}

function cottage(roof: string): Block["paint"] {
  return (pen) => at(pen, -46, -66, 1.4, () => house(pen, roof));
}

const ice: Block["paint"] = (pen) => {
  oval(pen, "#4d7fa840", 3, 8, 46, 15);
  for (const [x, y, scale] of [
    [2, 2, 1.5],
    [-24, 10, 0.9],
    [24, 14, 0.75],
  ]) {
    at(pen, x, y, scale, () => {
      stroke(pen, "#5f9cc9", 2.5, "M-13 -2l-3 -32l14 -18l17 20l-3 30l-12 5z");
      fill(pen, "#d5f1fd", "M-13 -2l-3 -32l14 -18l17 20l-3 30l-12 5z");
      fill(pen, "#8cc6e8", "M-2 -52l17 20l-3 30l-12 5l1 -32z");
    });
  }
};

const SCENERY: Block[] = [
  { terrain: "forest", cost: 2, paint: grove([4, -8, 1.6, false], [-26, 6, 1.3, false], [24, 12, 1.15, false]) },
  { terrain: "forest", cost: 2, paint: grove([-14, -2, 1.7, true], [22, 10, 1.25, true]) },
  { terrain: "mountain", cost: 3, paint: mountain(42) },
  { terrain: "mountain", cost: 3, paint: mountain(62) },
  { terrain: "glacier", cost: Infinity, paint: ice },
  { terrain: "building", cost: Infinity, paint: cottage("#d9603f") },
  { terrain: "building", cost: Infinity, paint: cottage("#e0a23c") },
  { terrain: "building", cost: Infinity, paint: (pen) => at(pen, 0, 10, 1.6, () => tower(pen, 46)) },
];

/** One row of tiles, each `height` high with its cell's centre at `centerY`. */
function sheet(name: string, blocks: Block[], corners: Corners, height: number, centerY: number) {
  const picture = blankCanvas(WIDTH * blocks.length, height);
  blocks.forEach(({ paint }, id) => {
    at(picture, WIDTH * (id + 0.5), centerY, 1, (pen) => paint(pen, seededRandom(id), corners));
  });
  const json = {
    type: "tileset",
    version: "1.8",
    name,
    image: `${name}.png`,
    imagewidth: picture.canvas.width,
    imageheight: height,
    tilewidth: WIDTH,
    tileheight: height,
    columns: blocks.length,
    tilecount: blocks.length,
    // Tiled lines up the bottom left corners of a tile and of its cell.
    tileoffset: { x: 60 - WIDTH / 2, y: height - centerY + corners[0][1] },
    tiles: blocks.map(({ terrain, cost }, id) => ({
      id,
      type: terrain,
      properties: [cost < Infinity ? { name: "cost", type: "float", value: cost } : COLLIDES],
    })),
  };
  return { picture, json };
}

/** The Maps page's tilesets, by file name. Each shape of cell has its own offset for the one picture of scenery. */
export function blockTilesets(): Record<string, ReturnType<typeof sheet>> {
  return {
    diamonds: sheet("diamonds", GROUND, DIAMOND, 96, 34),
    "diamond-scenery": sheet("scenery", SCENERY, DIAMOND, 160, 120),
    hexagons: sheet("hexagons", GROUND, HEXAGON, 128, 50),
    "hexagon-scenery": sheet("scenery", SCENERY, HEXAGON, 160, 120),
  };
}
