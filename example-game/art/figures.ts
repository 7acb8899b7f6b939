import { at, blankCanvas, type Pen } from "./canvas.js";
import { Clay, type Spot } from "./clay.js";

/** `phase` runs from 0 to 2π over one stride. */
type Figure = (clay: Clay, phase: number) => void;

const SIDES = [-1, 1];
const [SKIN, DARK, WOOD, DARK_WOOD, LINEN] = [0xffcfa3, 0x3a3040, 0xb9793f, 0x7a4a2a, 0xfff8e6];

function head(clay: Clay, hat: number, up: number): void {
  clay.ball(SKIN, 9, [1.5, 0, up]);
  clay.ball(hat, 9.3, [-1.2, 0, up + 3.2]);
  for (const side of SIDES) clay.ball(DARK, 1.6, [9, side * 3.6, up + 0.5]);
}

/** Returns where the right hand is. */
function walker(clay: Clay, phase: number, coat: number, hat: number): Spot {
  const swing = Math.sin(phase) * 8;
  const bob = Math.abs(Math.cos(phase)) * 2;
  for (const side of SIDES) {
    clay.roll(DARK, 3.6, [0, side * 4, 14], [side * swing, side * 4.5, 3]);
    clay.roll(coat, 3.2, [0, side * 8, 26 + bob], [3 - side * swing * 0.6, side * 12, 19]);
    clay.ball(SKIN, 3.3, [4 - side * swing * 0.6, side * 12.5, 17]);
  }
  clay.roll(coat, 8.5, [0, 0, 18 + bob], [0, 0, 24 + bob]);
  head(clay, hat, 39 + bob);
  return [5 - swing * 0.6, 13, 17];
}

function beast(clay: Clay, phase: number, hide: number, mane: number, [ahead, aside]: [number, number]): void {
  const spot = (forward: number, side: number, up: number): Spot => [forward + ahead, side + aside, up];
  for (const side of SIDES) {
    for (const end of SIDES) {
      const hoof = spot(end * 11 + Math.sin(phase) * 7 * side * end, side * 5, 2.5);
      clay.roll(hide, 3, spot(end * 10, side * 5, 18), hoof);
      clay.ball(DARK, 3.2, hoof);
    }
    clay.roll(hide, 1.8, spot(18, side * 3.5, 37), spot(17, side * 4.5, 42));
    clay.ball(DARK, 1.4, spot(22.5, side * 4.6, 34.5));
  }
  clay.roll(hide, 9, spot(-10, 0, 20), spot(9, 0, 20));
  clay.roll(hide, 5.5, spot(11, 0, 23), spot(19, 0, 34), spot(27, 0, 29));
  clay.roll(mane, 2.8, spot(8, 0, 29), spot(16, 0, 39), spot(21, 0, 39));
  clay.roll(mane, 2.8, spot(-18, 0, 24), spot(-23, 0, 20), spot(-24, Math.sin(phase) * 3, 12));
}

const rider: Figure = (clay, phase) => {
  const [coat, bob] = [0x3f86f5, Math.sin(2 * phase + 1) * 1.5];
  beast(clay, phase, 0xf7f1e6, 0x6b5a55, [0, 0]);
  clay.roll(coat, 9.8, [-5, 0, 20.5], [1, 0, 20.5]);
  clay.roll(coat, 6.8, [-2, 0, 32], [-1, 0, 38 + bob]);
  for (const side of SIDES) {
    clay.roll(DARK, 3, [-2, side * 6, 30], [2, side * 10, 25], [1, side * 11, 16]);
    clay.roll(coat, 2.8, [-1, side * 7, 39 + bob], [7, side * 8, 34]);
  }
  head(clay, 0xc9d4e0, 51 + bob);
  clay.roll(coat, 2.8, [-1, 0, 64 + bob], [-8, 0, 64 + bob], [-12, 0, 59 + bob]);
  clay.roll(WOOD, 1.4, [3, 11, 22], [14, 11, 66]);
  clay.roll(0xe8eef5, 2, [14, 11, 64], [15.5, 11, 70]);
};

const climber: Figure = (clay, phase) => {
  const [forward, side] = walker(clay, phase, 0xff8a2b, 0xff8a2b);
  clay.ball(LINEN, 3.6, [-2, 0, 54]);
  clay.roll(DARK_WOOD, 7, [-10, 0, 20], [-10, 0, 27]);
  clay.roll(0x58b7a8, 4, [-11, -7, 35], [-11, 7, 35]);
  clay.roll(WOOD, 1.6, [forward + 3, side + 2, 2], [forward, side + 2, 40]);
  clay.roll(0xdfe7ee, 1.8, [forward - 5, side + 2, 39], [forward, side + 2, 41], [forward + 8, side + 2, 38]);
};

const raider: Figure = (clay, phase) => {
  const [forward, side, up] = walker(clay, phase, 0xe0312f, 0x4a4152);
  for (const horn of SIDES) clay.roll(LINEN, 2.2, [0, horn * 8, 46], [1, horn * 13, 49], [2, horn * 13, 56]);
  clay.roll(0xdfe7ee, 2, [forward, side, up], [forward + 11, side + 3, up + 22]);
  clay.roll(DARK_WOOD, 7, [10 - forward * 0.5, -12, 20], [10 - forward * 0.5, -13, 20]);
};

const boat: Figure = (clay, phase) => {
  const roll = Math.sin(phase) * 1.5;
  const plank = (side: number, beam: number, up: number): Spot[] =>
    [-1, -0.7, -0.3, 0.3, 0.7, 1].map((along) => [
      along * (22 + up * 0.7),
      side * beam * (1 - along ** 2),
      up + along ** 4 * 5,
    ]);
  for (const side of SIDES) {
    for (let beam = 0; beam < 12; beam += 2) clay.roll(0xd9a566, 2, ...plank(side, beam, 1));
    clay.roll(DARK_WOOD, 2.5, ...plank(side, 12, 1));
    clay.roll(WOOD, 2.5, ...plank(side, 13.5, 5));
    clay.roll(LINEN, 1.8, ...plank(side, 14.5, 8.5));
  }
  clay.roll(DARK_WOOD, 1.8, [0, 0, 2], [0, roll, 60]);
  // The sail is set at an angle, so that it shows from every side.
  for (let across = -18; across <= 18; across += 0.5) {
    const color = Math.round(across / 7.3) % 2 ? LINEN : 0xb65cf0;
    const cloth = (belly: number, up: number): Spot => [belly - across * 0.4 - across ** 2 / 45, across + roll, up];
    clay.roll(color, 1.2, cloth(7, 17), cloth(12 + roll, 27), cloth(11 + roll, 40), cloth(5, 52));
  }
};

const wagon: Figure = (clay, phase) => {
  const bob = Math.sin(2 * phase + 1) * 0.7;
  for (const side of SIDES) {
    beast(clay, phase + side, 0x8d8794, 0x3a3040, [34, side * 13]);
    for (const axle of [-44, -6]) {
      const rim = (turn: number): Spot => [axle + Math.sin(turn) * 12, side * 28, 13 + Math.cos(turn) * 12];
      clay.roll(0x553524, 2.2, ...Array.from({ length: 17 }, (_, i) => rim((i * Math.PI) / 8)));
      for (let spoke = 0; spoke < 3; spoke++) {
        const turn = (phase / 6 + (spoke * Math.PI) / 3) % Math.PI;
        clay.roll(0xf0c987, 1.3, rim(turn), rim(turn + Math.PI));
      }
    }
  }
  for (const up of [16, 22, 28]) {
    clay.roll(WOOD, 3.2, [-54, -23, up], [8, -23, up], [8, 23, up], [-54, 23, up], [-54, -23, up]);
  }
  clay.sheet(DARK_WOOD, [-54, -22, 24], [8, -22, 24], [8, 22, 24], [-54, 22, 24]);
  clay.roll(DARK_WOOD, 2, [8, 0, 18], [44, 0, 22]);
  for (const end of [-46, -12]) clay.roll(0xe3b04b, 9, [end, -9, 34], [end, 9, 34]);
  for (let along = -52; along <= -4; along += 0.5) {
    const fromHoop = Math.abs(((along + 60) % 16) - 8);
    const radius = 25 - Math.sin((fromHoop / 16) * Math.PI) * 1.5;
    const arch = Array.from({ length: 13 }, (_, i): Spot => {
      const angle = (i * Math.PI) / 12;
      return [along, Math.cos(angle) * radius, 32 + bob + Math.sin(angle) * radius * 1.05];
    });
    clay.roll(fromHoop < 1 ? 0xffc531 : LINEN, 2, ...arch);
  }
};

export const baker: Figure = (clay, phase) => {
  walker(clay, phase, 0x5b8fd6, LINEN);
  clay.roll(LINEN, 7, [3, 0, 15], [3, 0, 22]);
  for (const side of SIDES) clay.ball(LINEN, 7, [-1, side * 4, 53]);
};

export const farmer: Figure = (clay, phase) => {
  const [forward, side] = walker(clay, phase, 0x8a5fc0, 0xe3c65a);
  const brim = Array.from({ length: 17 }, (_, i): Spot => [Math.cos(i * 0.4) * 11 - 1, Math.sin(i * 0.4) * 11, 47]);
  clay.roll(0xe3c65a, 2.4, ...brim);
  clay.roll(WOOD, 1.5, [forward + 2, side + 2, 2], [forward, side + 2, 44]);
  for (const tine of [-4, 0, 4])
    clay.roll(0xdfe7ee, 1.1, [forward, side + 2, 42], [forward + tine, side + 2, 46], [forward + tine, side + 2, 54]);
};

export const FIGURES = { rider, climber, boat, raider, wagon };

const FRAME = 144;
const [STRIDE_FRAMES, HEADINGS] = [4, 8];

/** A row for each of eight headings, clockwise from the right, and a column for each frame of the stride. */
export function spriteSheet(figure: Figure): Pen {
  const sheet = blankCanvas(FRAME * STRIDE_FRAMES, FRAME * HEADINGS);
  for (let row = 0; row < HEADINGS; row++) {
    for (let col = 0; col < STRIDE_FRAMES; col++) {
      const clay = new Clay(FRAME, (2 * Math.PI * row) / HEADINGS);
      figure(clay, (2 * Math.PI * col) / STRIDE_FRAMES);
      at(sheet, col * FRAME, row * FRAME, 1, (pen) => clay.drawOn(pen));
    }
  }
  return sheet;
}
