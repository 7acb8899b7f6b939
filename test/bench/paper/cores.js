import { fileURLToPath } from "node:url";
import { build } from "vite";

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Builds and imports the core with another module in place of its heap, so that nothing else differs. */
async function coreWith(openList) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    resolve: { alias: [{ find: /^.*\/heap\.js$/, replacement: openList }] },
    build: { write: false, minify: false, lib: { entry: fromHere("../../../plugin/core.ts"), formats: ["es"] } },
  });
  const [{ code, moduleIds }] = output;
  if (!moduleIds.includes(openList.replaceAll("\\", "/"))) throw new Error(`The core was built without ${openList}.`);
  return import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
}

export const heapCore = await coreWith(fromHere("../../../plugin/search/heap.ts"));
export const scanningCore = await coreWith(fromHere("scanned-list.js"));
