import { tower } from "./buildings.js";
import { at, blankCanvas, fill, oval, type Pen, stroke } from "./canvas.js";

const IMP = 32;

/** The Crowd page's units, in a row of three colours. They are small, so they are drawn simply. */
export function imps(): Pen {
  const colors = ["#e5484d", "#f2803a", "#b455d6"];
  const pen = blankCanvas(IMP * colors.length, IMP);
  colors.forEach((color, frame) => {
    at(pen, IMP * (frame + 0.5), IMP / 2, 1, () => {
      const body = "M-11 8q-2 -10 2 -14l-1 -7l6 4q4 -1 8 0l6 -4l-1 7q4 4 2 14q-11 7 -22 0z";
      stroke(pen, "#2e2530", 4, body);
      fill(pen, color, body);
      for (const x of [-3, 6]) oval(pen, "#ffffff", x, 0, 3.5, 4);
      for (const x of [-2, 7]) oval(pen, "#2e2530", x, 0.5, 1.8, 2.2);
    });
  });
  return pen;
}

/** One tile wide and two high; it stands on the lower one. */
export function watchtower(): Pen {
  const pen = blankCanvas(64, 128);
  stroke(pen, "#3d2f35", 4, "M4 70h56v54h-56z");
  fill(pen, "#b9ab98", "M4 70h56v54h-56z");
  fill(pen, "#3d386640", "M4 116h56v8h-56z");
  at(pen, 32, 112, 1.25, () => tower(pen, 22));
  return pen;
}
