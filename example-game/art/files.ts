import type { Pen } from "./canvas.js";
import { FIGURES, spriteSheet } from "./figures.js";
import { tileset } from "./tileset.js";

const png = (pen: Pen): string => pen.canvas.toDataURL().split(",")[1];

/** Every drawn file of the game, in base64, by name. */
export function drawFiles(): Record<string, string> {
  const { picture, json } = tileset();
  return {
    "overworld.png": png(picture),
    "overworld.tsj": btoa(`${JSON.stringify(json)}\n`),
    ...Object.fromEntries(Object.entries(FIGURES).map(([name, figure]) => [`${name}.png`, png(spriteSheet(figure))])),
  };
}
