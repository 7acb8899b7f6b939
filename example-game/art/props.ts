import { crate, shape } from "./buildings.js";
import { at, blankCanvas, fill, oval, type Pen, stroke, TILE } from "./canvas.js";

const [INK, SHADOW, STONE, WOOD, GOLD] = ["#3d2f35", "#1c3d3040", "#cfc7bb", "#a9672f", "#ffc531"];

function wall(pen: Pen): void {
  shape(pen, "#a79b94", "M2 40h60v22h-60z");
  stroke(pen, "#857a76", 2, "M3 51h58M22 41v10M44 41v10M12 51v10M33 51v10M54 51v10");
  shape(pen, STONE, "M2 2h60v38h-60z");
  stroke(pen, "#b3aa9f", 2, "M3 21h58M32 3v18M17 21v18M47 21v18");
}

function doorway(pen: Pen, isOpen: boolean): void {
  if (isOpen) shape(pen, WOOD, "M9 4l9 6v44l-9 6z");
  else {
    shape(pen, WOOD, "M9 60v-44q23 -22 46 0v44z");
    stroke(pen, "#7a4a2a", 2, "M20 10v49M32 6v53M44 10v49");
    stroke(pen, INK, 3, "M10 22h44M10 50h44");
    shape(pen, GOLD, "M26 29h12v13h-12z");
    oval(pen, INK, 32, 35, 2, 3);
  }
  for (const x of [2, 55]) shape(pen, STONE, `M${x} 2h7v60h-7z`);
}

function key(pen: Pen): void {
  const path = "M26 30h26v9M44 30v7M26 30a8 8 0 1 0 0 0.1";
  oval(pen, SHADOW, 32, 52, 18, 5);
  stroke(pen, INK, 9, path);
  stroke(pen, GOLD, 5, path);
}

function chest(pen: Pen, isOpen: boolean): void {
  oval(pen, SHADOW, 34, 55, 27, 7);
  shape(pen, isOpen ? "#5a3a28" : "#c98f52", isOpen ? "M11 30l-2 -22h46l-2 22z" : "M10 32q0 -18 12 -18h20q12 0 12 18z");
  if (isOpen) for (const x of [19, 28, 37, 45]) shape(pen, GOLD, `M${x - 6} 32a6 8 0 0 1 12 0z`);
  shape(pen, WOOD, "M10 32h44v23h-44z");
  stroke(pen, GOLD, 3, "M17 34v19M47 34v19");
  shape(pen, GOLD, "M29 30h6v10h-6z");
}

function well(pen: Pen): void {
  oval(pen, SHADOW, 35, 56, 28, 7);
  shape(pen, STONE, "M9 38v14q23 14 46 0v-14q-23 -14 -46 0z");
  oval(pen, "#3f76c9", 32, 39, 17, 5);
  stroke(pen, "#7a4a2a", 4, "M13 40v-24M51 40v-24");
  shape(pen, "#d9603f", "M14 4h36l9 15h-54z");
  stroke(pen, INK, 1.5, "M32 20v14");
}

function table(pen: Pen): void {
  fill(pen, SHADOW, "M8 52h54v8h-54z");
  stroke(pen, "#7a4a2a", 5, "M11 40v16M53 40v16");
  shape(pen, "#d6a060", "M4 16h56v26h-56z");
  for (const x of [17, 32, 47]) shape(pen, "#f3d08a", `M${x - 5} 32a5 8 0 0 1 10 0z`);
}

/** The Village page's things, in a row of tiles. The page knows them by their order. */
export function props(): Pen {
  const painters: ((pen: Pen) => void)[] = [
    wall,
    well,
    table,
    key,
    (pen) => at(pen, 3, 3, 1.6, crate),
    ...[doorway, chest].flatMap((paint) => [false, true].map((isOpen) => (pen: Pen) => paint(pen, isOpen))),
  ];
  const pen = blankCanvas(TILE * painters.length, TILE);
  painters.forEach((paint, frame) => at(pen, TILE * frame, 0, 1, paint));
  return pen;
}
