import { bridge, castle, house, tent, timber, wheat } from "./buildings.js";
import { at, BLEED, blankCanvas, type Pen, seededRandom, TILE } from "./canvas.js";
import { Patch } from "./patch.js";
import { flowers, grass, TERRAIN_PAINTERS, tree, tufts } from "./terrains.js";

/** What each terrain costs a unit with no table of its own. These become the tiles' properties in Tiled. */
const COSTS = {
  road: 0.5,
  bridge: 0.5,
  plains: 1,
  forest: 2,
  mountain: 3,
  river: 5,
  glacier: Infinity,
  building: Infinity,
};

interface Tile {
  paint: (pen: Pen) => void;
  /** Left out for decoration, which leaves the ground beneath it as it is. */
  terrain?: keyof typeof COSTS;
  terrainSet?: { name: string; wangid: number[] };
}

const COLUMNS = 16;
const PITCH = TILE + 2 * BLEED;

/** The game knows the bridges by their place at the start of the tileset. */
function bridges(): Tile[] {
  const rails = [
    [true, false],
    [false, true],
    [true, true],
  ];
  return [false, true].flatMap((turned) =>
    rails.map(([top, bottom]) => ({
      terrain: "bridge",
      paint(pen) {
        if (turned) pen.transform(0, 1, 1, 0, 0, 0);
        bridge(pen, top, bottom);
      },
    })),
  );
}

function plains(): Tile[] {
  return ["", "", "", "", "", "", "#fffbe0", "#ffd9e8"].map((petals, seed) => ({
    terrain: "plains",
    paint(pen) {
      const random = seededRandom(seed);
      grass(pen);
      tufts(pen, random, seed % 3);
      if (petals) flowers(pen, random, petals);
    },
  }));
}

function scenery(): Tile[] {
  const castleParts = [0, 1, 2, 3, 4, 5].map((part) => (pen: Pen) => {
    at(pen, -TILE * (part % 3), -TILE * Math.floor(part / 3), 1, castle);
  });
  const houses = ["#d9603f", "#c9493f", "#e0a23c"].map((roof) => (pen: Pen) => house(pen, roof));
  const trees = [true, false].map((round) => (pen: Pen) => at(pen, 32, 34, 1.15, () => tree(pen, round)));
  return [
    { paint: timber },
    { paint: tent },
    ...[...castleParts, ...houses].map((paint): Tile => ({ paint, terrain: "building" })),
    ...trees.map((paint): Tile => ({ paint, terrain: "forest" })),
    { paint: wheat },
  ];
}

/** Every way in which a terrain can meet its neighbours, and the inside of it a few times over for variety. */
function patches(): Tile[] {
  const shapes = [...Patch.all(), ...Array.from({ length: 5 }, () => new Patch(255))];
  return Object.entries(TERRAIN_PAINTERS).flatMap(([name, painter]) =>
    shapes.map((patch, seed) => ({
      terrain: name === "meadow" ? "plains" : (name as Tile["terrain"]),
      terrainSet: { name, wangid: patch.wangid },
      paint: (pen) => painter(pen, patch, seededRandom(seed + 10)),
    })),
  );
}

function propertiesOf(terrain: keyof typeof COSTS): object[] {
  const cost = COSTS[terrain];
  return [
    cost === Infinity ? { name: "collides", type: "bool", value: true } : { name: "cost", type: "float", value: cost },
    { name: "terrain", type: "string", value: terrain },
  ];
}

function terrainSets(tiles: Tile[]): object[] {
  return Object.keys(TERRAIN_PAINTERS).map((name) => {
    const wangtiles = tiles.flatMap(({ terrainSet }, tileid) =>
      terrainSet?.name === name ? [{ tileid, wangid: terrainSet.wangid }] : [],
    );
    const tile = wangtiles[0].tileid;
    return { name, type: "mixed", tile, colors: [{ name, color: "#ff0000", probability: 1, tile }], wangtiles };
  });
}

/** The tileset's picture, and its description in Tiled's JSON format. */
export function tileset(): { picture: Pen; json: object } {
  const tiles = [...bridges(), ...plains(), ...scenery(), ...patches()];
  const picture = blankCanvas(COLUMNS * PITCH, Math.ceil(tiles.length / COLUMNS) * PITCH);
  tiles.forEach(({ paint }, id) => {
    const tile = blankCanvas(PITCH, PITCH);
    at(tile, BLEED, BLEED, 1, paint);
    picture.drawImage(tile.canvas, (id % COLUMNS) * PITCH, Math.floor(id / COLUMNS) * PITCH);
  });
  const { width, height } = picture.canvas;
  const json = {
    type: "tileset",
    version: "1.8",
    name: "overworld",
    image: "overworld.png",
    imagewidth: width,
    imageheight: height,
    tilewidth: TILE,
    tileheight: TILE,
    margin: BLEED,
    spacing: 2 * BLEED,
    columns: COLUMNS,
    tilecount: COLUMNS * (height / PITCH),
    tiles: tiles.flatMap(({ terrain }, id) => (terrain ? [{ id, properties: propertiesOf(terrain) }] : [])),
    wangsets: terrainSets(tiles),
  };
  return { picture, json };
}
