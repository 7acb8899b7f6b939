import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { packageAlias } from "../scripts/package-alias.js";
import { PAGES, siteShell } from "./shell/site-shell.js";

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: fromHere("."),
  base: "./", // Relative URLs, so that the built site works under any path.
  appType: "mpa",
  plugins: [siteShell()],
  resolve: { alias: packageAlias },
  build: {
    outDir: fromHere("../site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000, // Phaser alone is well over the default.
    rolldownOptions: { input: PAGES.map(({ folder }) => fromHere(`./${folder}index.html`)).filter(existsSync) },
  },
});
