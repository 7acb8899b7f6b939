import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { PAGES, siteShell } from "./shell/site-shell.js";

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: fromHere("."),
  base: "./", // Relative URLs, so that the built site works under any path.
  appType: "mpa",
  plugins: [siteShell()],
  resolve: {
    // The example imports the package by its name, as a user does, and gets its source.
    alias: [
      { find: /^phaser-pathfinder$/, replacement: fromHere("../plugin/index.ts") },
      { find: /^phaser-pathfinder\/core$/, replacement: fromHere("../plugin/core.ts") },
    ],
  },
  build: {
    outDir: fromHere("../site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000, // Phaser alone is well over the default.
    rolldownOptions: { input: PAGES.map(({ folder }) => fromHere(`./${folder}index.html`)).filter(existsSync) },
  },
});
