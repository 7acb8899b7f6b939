import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseMovingAiMap, parseMovingAiQueries } from "./maps.js";

/** The Moving AI maps in MOVINGAI_DIR, each with its published `queries`; none when that is not set. */
export function publicMaps(folder = process.env.MOVINGAI_DIR) {
  if (!folder) return [];
  const read = (file) => readFileSync(join(folder, file), "utf8");
  return readdirSync(folder)
    .filter((file) => file.endsWith(".map"))
    .map((file) => ({
      ...parseMovingAiMap(file.slice(0, -4), read(file)),
      queries: parseMovingAiQueries(read(`${file}.scen`)),
    }));
}
