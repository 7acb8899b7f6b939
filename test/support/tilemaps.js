import { seededRandom } from "./maps.js";

/** The tile index of each character: open, wall, mountain (3), river (5) and road (0.5). */
export const TILE = { ".": 1, "#": 2, "^": 3, "~": 4, "=": 5 };

const TILE_PROPERTIES = [
  { terrain: "plain" },
  { collides: true },
  { terrain: "mountain", cost: 3 },
  { terrain: "river", cost: 5 },
  { terrain: "road", cost: 0.5 },
];

const hex = { orientation: "hexagonal", tilewidth: 32, tileheight: 32, hexsidelength: 16 };

export const SHAPES = {
  orthogonal: { orientation: "orthogonal", tilewidth: 32, tileheight: 32 },
  oblong: { orientation: "orthogonal", tilewidth: 32, tileheight: 16 },
  isometric: { orientation: "isometric", tilewidth: 64, tileheight: 32 },
  staggered: { orientation: "staggered", tilewidth: 64, tileheight: 32, staggeraxis: "y", staggerindex: "odd" },
  "pointy hex": { ...hex, staggeraxis: "y", staggerindex: "odd" },
  "flat hex": { ...hex, staggeraxis: "x", staggerindex: "even" },
};

export const openRows = (width, height = width) => Array.from({ length: height }, () => ".".repeat(width));

/** A Tiled map, drawn as rows of text. Any other letter is open ground, and a space no tile. */
export function tiledMap(rows, shape = "orthogonal") {
  const { tilewidth, tileheight } = SHAPES[shape];
  const size = { width: rows[0].length, height: rows.length };
  const data = rows.flatMap((row) => row.split("").map((letter) => (letter === " " ? 0 : (TILE[letter] ?? 1))));
  const tiles = TILE_PROPERTIES.map((properties, id) => ({
    id,
    properties: Object.entries(properties).map(([name, value]) => ({ name, value })),
  }));
  const image = { image: "tiles.png", imagewidth: tilewidth * tiles.length, imageheight: tileheight };
  const tileset = { name: shape, firstgid: 1, tilewidth, tileheight, tilecount: 5, columns: 5, ...image, tiles };
  const layer = { id: 1, type: "tilelayer", name: "ground", ...size, x: 0, y: 0, opacity: 1, visible: true, data };
  return { type: "map", ...SHAPES[shape], ...size, infinite: false, tilesets: [tileset], layers: [layer] };
}

/** Puts such a map in the game's cache. */
export function cacheMap(game, rows, shape = "orthogonal") {
  const { tilewidth, tileheight } = SHAPES[shape];
  game.addTexture(shape, tilewidth, tileheight, ["#6a5", "#333", "#976", "#47c", "#cb8"]);
  game.game.cache.tilemap.add("map", { format: 1, data: tiledMap(rows, shape) });
}

/** Makes the cached map as a game would. */
export function makeMap(game, shape = "orthogonal") {
  const map = game.scene.make.tilemap({ key: "map" });
  return { map, layer: map.createLayer("ground", map.addTilesetImage(shape)) };
}

/** Patches of mountain, river, road and wall on open ground. */
export function landscapeRows(side, seed, patchesPerCell = 1 / 40) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const rows = Array.from({ length: side }, () => Array(side).fill("."));
  for (let patch = 0; patch < side * side * patchesPerCell; patch++) {
    const [col, row, letter] = [below(side), below(side), "^^~=#"[below(5)]];
    const [width, height] = [1 + below(6), 1 + below(6)];
    for (const cells of rows.slice(row, row + height)) cells.fill(letter, col, col + width);
  }
  return rows.map((cells) => cells.join(""));
}
