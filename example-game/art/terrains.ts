import { at, fill, oval, type Pen, seededRandom, stroke, TILE } from "./canvas.js";
import type { Patch } from "./patch.js";

type Random = ReturnType<typeof seededRandom>;
export type TerrainPainter = (pen: Pen, patch: Patch, random: Random) => void;

export function grass(pen: Pen): void {
  fill(pen, "#8fc560", "M-8 -8h80v80h-80z");
}

export function tufts(pen: Pen, random: Random, count: number): void {
  for (let i = 0; i < count; i++) {
    stroke(pen, "#76b052", 2, `M${random(8, 48)} ${random(12, 56)}l-2 -4m6 4v-6m4 6l2 -4`);
  }
}

export function flowers(pen: Pen, random: Random, color: string): void {
  for (let i = 0; i < 4; i++) oval(pen, color, random(12, 52), random(12, 52), 2.2);
}

/** Calls `paint` at a few places well inside the patch. */
function scatter(pen: Pen, patch: Patch, random: Random, count: number, paint: (pen: Pen) => void): void {
  for (let i = 0; i < count; i++) {
    const [x, y] = [random(11, 53), random(8, 56)];
    if (patch.depthAt(x, y) > 22) at(pen, x, y, random(0.7, 1.1), paint);
  }
}

/**
 * Stands things on the middle of the tile, and astride each side and corner that joins. The tiles that share
 * one paint it alike, which is how ridges and woods run on from tile to tile. `paint` is told which it is.
 */
function stand(pen: Pen, patch: Patch, random: Random, paint: (pen: Pen, place: number, random: Random) => void): void {
  for (const down of [-1, 0, 1]) {
    for (const across of [-1, 1, 0]) {
      const place = Math.abs(across) + 2 * Math.abs(down);
      if (!patch.joins(across, down)) continue;
      const [x, y] = [((1 + across) * TILE) / 2, ((1 + down) * TILE) / 2];
      at(pen, x, y, 1, () => paint(pen, place, place === MIDDLE ? random : seededRandom(place)));
    }
  }
}
const [MIDDLE, SIDE, CORNER] = [0, 1, 3];

export function peak(pen: Pen, random: Random, width: number, height: number, snowy: boolean): void {
  const [tip, foot] = [random(-5, 5), 24];
  const top = foot - height;
  const outline = `M${-width} ${foot}L${tip - width * 0.5} ${top + height * 0.42}l4 -1L${tip} ${top}
    L${tip + width * 0.45} ${top + height * 0.36}L${width} ${foot}Q0 ${foot + 8} ${-width} ${foot}`;
  fill(pen, "#b9ab98", outline);
  pen.save();
  pen.clip(new Path2D(outline));
  if (snowy) fill(pen, "#ffffff", `M${tip - 30} ${top + 22}l18 -3l6 -5l5 7l7 -6l6 4l18 2v-30h-60z`);
  fill(pen, "#3d386659", `M${tip} ${top}l-2 ${height * 0.3}l7 ${height * 0.2}l-4 ${height * 0.2}l9 30h60v-90z`);
  pen.restore();
  stroke(pen, "#5d546699", 1.5, outline.slice(0, outline.indexOf("Q")));
}

export function tree(pen: Pen, round: boolean): void {
  oval(pen, "#1c3d3040", 3, 17, 14, 5);
  stroke(pen, "#6b4630", 5, "M0 8v8");
  if (round) {
    oval(pen, "#27633f", 0, -3, 17, 16);
    oval(pen, "#4a9a48", -2, -5, 14, 13);
    oval(pen, "#6cb552", -5, -9, 7, 6);
    return;
  }
  const outline = "M0 -25l10 15h-4l9 12h-4l6 10q-17 5 -34 0l6 -10h-4l9 -12h-4z";
  stroke(pen, "#1d4c39", 2.5, outline);
  fill(pen, "#3c9058", outline);
  fill(pen, "#29704b", "M0 -25l10 15h-4l9 12h-4l6 10q-8 3 -16 2.5z");
}

const meadow: TerrainPainter = (pen, patch, random) => {
  grass(pen);
  patch.fill(pen, "#97ca64", 4, 4);
  patch.fill(pen, "#a1d06a", 17, 6);
  tufts(pen, random, Math.round(random(0, 1.5)));
  if (random(0, 1) < 0.4) flowers(pen, random, "#fffbe0");
};

const river: TerrainPainter = (pen, patch, random) => {
  grass(pen);
  patch.fill(pen, "#7ab155", 1.5, 1.5);
  patch.fill(pen, "#ecdca4", 4, 2.5);
  patch.fill(pen, "#e6f8f5", 10, 3);
  patch.fill(pen, "#74cde0", 12.5, 3);
  patch.fill(pen, "#55b5da", 19, 3.5);
  patch.fill(pen, "#47a3d3", 27, 4);
  scatter(pen, patch, random, 1, () => stroke(pen, "#a5e0f0", 2, "M-9 0q4.5 4 9 0q4.5 4 9 0"));
};

const forest: TerrainPainter = (pen, patch, random) => {
  grass(pen);
  patch.fill(pen, "#74b055", 3, 3);
  patch.fill(pen, "#4f9049", 14, 4);
  stand(pen, patch, random, (_, place, own) => {
    const round = place === MIDDLE && own(0, 1) < 0.4;
    at(pen, own(-7, 7), own(-2, 4), place === MIDDLE ? own(1, 1.15) : own(0.8, 1), () => tree(pen, round));
  });
};

const mountain: TerrainPainter = (pen, patch, random) => {
  grass(pen);
  patch.fill(pen, "#9db070", 2, 2);
  patch.fill(pen, "#a09a80", 9, 4);
  stand(pen, patch, random, (_, place, own) => {
    const height = own(26, 54);
    if (place === MIDDLE) peak(pen, own, own(25, 31), height, height > 46);
    if (place === SIDE) peak(pen, own, 26, 22, false);
    if (place === CORNER) at(pen, 0, -6, 1.25, () => peak(pen, own, 38, 60, true));
  });
};

const glacier: TerrainPainter = (pen, patch, random) => {
  grass(pen);
  patch.fill(pen, "#a09a80", -1, 1);
  patch.fill(pen, "#6fa9cf", 4, 3);
  patch.fill(pen, "#a9daf0", 6.5, 3);
  patch.fill(pen, "#dcf2fb", 13, 5);
  patch.fill(pen, "#f6fcff", 22, 6);
  scatter(pen, patch, random, 1, () => fill(pen, "#8cc6e8", "M-11 -5l8 1l4 4l10 5l-11 -1l-4 -5z"));
  scatter(pen, patch, random, 1, () => {
    fill(pen, "#c9ebfa", "M-10 7l4 -12l4 3l3 -6l9 15z");
    fill(pen, "#86bfe3", "M1 -8l9 15h-8z");
  });
};

const road: TerrainPainter = (pen, patch, random) => {
  patch.fill(pen, "#b79a5e", 13, 1.5);
  patch.fill(pen, "#dcc088", 15.5, 1.5);
  patch.fill(pen, "#e6cd98", 24, 3);
  scatter(pen, patch, random, 2, () => oval(pen, "#d3b67e", 0, 0, 3, 2));
};

export const TERRAIN_PAINTERS = { meadow, river, forest, mountain, glacier, road };
