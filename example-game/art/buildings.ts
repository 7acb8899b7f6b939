import { at, fill, oval, type Pen, stroke, TILE } from "./canvas.js";

const INK = "#3d2f35";

export function shape(pen: Pen, color: string, path: string): void {
  stroke(pen, INK, 3, path);
  fill(pen, color, path);
}

function windows(pen: Pen, y: number, ...xs: number[]): void {
  for (const x of xs) shape(pen, "#ffdf7e", `M${x - 2} ${y}h4v6h-4z`);
}

export function house(pen: Pen, roof: string): void {
  oval(pen, "#1c3d3040", 35, 55, 28, 7);
  shape(pen, "#fbf0d5", "M11 32h42v24h-42z");
  shape(pen, "#a79b94", "M41 5h7v10h-7z");
  shape(pen, roof, "M14 12h36l8 24h-52z");
  stroke(pen, "#00000022", 2, "M12 20h40M10 28h44M12 39h40");
  fill(pen, "#7a4a2a", "M27 56v-9a5 5 0 0 1 10 0v9z");
  windows(pen, 43, 19, 45);
}

export function tower(pen: Pen, height: number): void {
  shape(pen, "#ddd6cb", `M-14 0v${-height}h28v${height}q-14 6 -28 0`);
  fill(pen, "#3d386630", `M5 2v${-height}h9v${height - 2}z`);
  shape(pen, "#3f76c9", `M-18 ${-height}l18 -30l18 30q-18 7 -36 0`);
  fill(pen, "#1d1d5040", `M0 ${-height - 30}l18 30q-6 3 -13 3z`);
  windows(pen, 12 - height, 0);
}

/** Three tiles wide and two high. */
export function castle(pen: Pen): void {
  oval(pen, "#1c3d3040", 98, 116, 92, 11);
  shape(pen, "#e9e2d6", "M66 100v-62h60v62z");
  shape(pen, "#3f76c9", "M60 42l14 -22h44l14 22z");
  windows(pen, 50, 80, 96, 112);
  stroke(pen, INK, 2, "M96 20v-17");
  shape(pen, "#ffc531", "M97 4l20 5l-20 5z");
  shape(pen, "#cfc7bb", `M30 118v-48${"h6v7h7v-7h6".repeat(7)}v48z`);
  stroke(pen, "#b3aa9f", 2, "M52 90h10M60 104h12M124 92h12M120 108h9");
  shape(pen, "#5a3a28", "M81 118v-17a15 15 0 0 1 30 0v17z");
  stroke(pen, INK, 1.5, "M96 87v30");
  for (const x of [28, 164]) at(pen, x, 119, 1.15, () => tower(pen, 62));
}

export function tent(pen: Pen): void {
  oval(pen, "#a58d5c", 32, 48, 31, 14);
  stroke(pen, INK, 2, "M31 16v-12");
  fill(pen, INK, "M31 3l14 4l-14 4z");
  shape(pen, "#d6403a", "M31 14l27 38q-27 7 -53 0z");
  fill(pen, "#00000030", "M31 14l27 38q-8 2 -16 3z");
  fill(pen, INK, "M31 30l8 26h-17z");
}

export function timber(pen: Pen): void {
  for (const [x, y] of [
    [15, 46],
    [30, 48],
    [22, 34],
  ]) {
    stroke(pen, INK, 18, `M${x} ${y}l20 -15`);
    stroke(pen, "#a9672f", 14, `M${x} ${y}l20 -15`);
    oval(pen, "#ffdf9e", x, y, 7);
    oval(pen, "#d9a258", x, y, 3);
  }
}

export function crate(pen: Pen): void {
  shape(pen, "#f0b84e", "M3 3h30v30h-30z");
  stroke(pen, "#a9672f", 3, "M7 7h22v22h-22zl22 22");
}

export function wheat(pen: Pen): void {
  const plot = "M7 8h50v48h-50z";
  stroke(pen, "#e3c65a", 10, plot);
  fill(pen, "#e3c65a", plot);
  for (let y = 13; y < 56; y += 10) stroke(pen, "#c9a23f", 2, `M8 ${y}${"l3 3l3 -6v3".repeat(8)}`);
}

/** Planks for a crossing from left to right, with a rail along the top, the bottom or both. */
export function bridge(pen: Pen, topRail: boolean, bottomRail: boolean): void {
  const [top, bottom] = [topRail ? 10 : -8, bottomRail ? TILE - 12 : TILE + 8];
  fill(pen, "#12304a50", `M-8 ${top}h80V${bottom + 10}h-80z`);
  for (let plank = -1; plank <= 6; plank++) {
    const x = (plank * TILE) / 6;
    fill(pen, plank % 2 ? "#c98f52" : "#d6a060", `M${x} ${top}h11V${bottom}h-11z`);
    stroke(pen, "#9a6636", 1.2, `M${x} ${top}V${bottom}`);
  }
  for (const y of [top, bottom]) {
    stroke(pen, "#6b4226", 5, `M-8 ${y}h80`);
    for (const x of [16, 48]) shape(pen, "#a9672f", `M${x - 2} ${y - 3}h4v6h-4z`);
  }
}
