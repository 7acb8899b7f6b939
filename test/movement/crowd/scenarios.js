// Crowds to test. Each is { rows, units }: "#" in `rows` is a wall, and a unit is
// { from, to, speed, givesWay, rules }, with no `to` for one that stays idle.

import { seededRandom } from "../../support/maps.js";

export function shuffled(list, random) {
  return list
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export function cellsWith(rows, pattern) {
  return rows.flatMap((text, row) => text.split("").flatMap((mark, col) => (pattern.test(mark) ? [{ col, row }] : [])));
}

/** Reads a picture in which a unit starts on each small letter and is sent to the same capital, if there is one. */
export function drawn(picture, byLetter = {}) {
  const rows = picture.trim().split(/\s+/);
  const letters = rows.join("").match(/[a-z]/g).sort();
  const cellOf = (letter) => cellsWith(rows, new RegExp(letter))[0];
  const units = letters.map((letter) => ({
    from: cellOf(letter),
    to: cellOf(letter.toUpperCase()),
    ...byLetter[letter],
  }));
  return { rows, units };
}

/** Two units swap the ends of a corridor that has one bay. */
export function corridor(bayAt, length = 15) {
  const [left, right] = [0, length - 1].map((col) => ({ col, row: 1 }));
  const rows = ["#".repeat(bayAt) + ".".padEnd(length - bayAt, "#"), ".".repeat(length)];
  return {
    rows,
    units: [
      { from: left, to: right },
      { from: right, to: left },
    ],
  };
}

/** Two blocks of units take each other's places, across a wall with one gap. They get their orders in a seeded mix. */
function teams({ cols, ranks, gap, thickness, margin = 2 }, seed) {
  const [side, height] = [cols + 6, ranks + 2 * margin];
  const firstGap = (height - gap) >> 1;
  const rows = Array.from({ length: height }, (_, row) => {
    const middle = row >= firstGap && row < firstGap + gap ? "." : "#";
    return ".".repeat(side) + middle.repeat(thickness) + ".".repeat(side);
  });
  const units = Array.from({ length: cols * ranks }, (_, index) => {
    const west = { col: margin + (index % cols), row: margin + Math.floor(index / cols) };
    const east = { col: rows[0].length - 1 - west.col, row: west.row };
    return [
      { from: west, to: east },
      { from: east, to: west },
    ];
  });
  return { rows, units: shuffled(units.flat(), seededRandom(seed)) };
}

export const door = (seed) => teams({ cols: 3, ranks: 4, gap: 1, thickness: 1 }, seed);
export const ford = (seed) => teams({ cols: 5, ranks: 8, gap: 2, thickness: 4 }, seed);

/** The teams fill their ends from wall to wall, so the late ones must get through those that have arrived. */
export const packedFord = (seed) => teams({ cols: 4, ranks: 10, gap: 2, thickness: 1, margin: 0 }, seed);

/** A quarter of the cells are walls. Starts and goals are drawn from the largest open region. */
export function randomMap(seed, { side = 24, count = 50, walls = 0.25 } = {}) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: side }, () =>
    Array.from({ length: side }, () => (random() < walls ? "#" : ".")).join(""),
  );
  const region = largestRegion(rows);
  const goals = shuffled(region, random);
  return {
    rows,
    units: shuffled(region, random)
      .slice(0, count)
      .map((from, index) => ({ from, to: goals[index] })),
  };
}

/** The same crowd, at seeded speeds from 2 to 10 tiles a second. */
export function atMixedSpeeds({ rows, units }, seed) {
  const random = seededRandom(seed + 1000);
  return { rows, units: units.map((unit) => ({ ...unit, speed: 2 + 8 * random() })) };
}

function largestRegion(rows) {
  const unseen = new Map(cellsWith(rows, /\./).map((cell) => [`${cell.col},${cell.row}`, cell]));
  let largest = [];
  for (const [key, start] of unseen) {
    unseen.delete(key);
    const region = [start];
    for (const { col, row } of region) {
      for (const next of [`${col + 1},${row}`, `${col - 1},${row}`, `${col},${row + 1}`, `${col},${row - 1}`]) {
        if (unseen.has(next)) region.push(unseen.get(next));
        unseen.delete(next);
      }
    }
    if (region.length > largest.length) largest = region;
  }
  return largest;
}
