// Redraws the game's tileset and sprites into public/assets/: `npm run art`. A browser's canvas does the painting.
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchBrowser } from "../../scripts/browser.js";

const entry = fileURLToPath(new URL("files.ts", import.meta.url));
const [{ output }] = await build({
  configFile: false,
  logLevel: "warn",
  build: { write: false, lib: { entry, name: "art", formats: ["iife"] } },
});

const browser = await launchBrowser();
const page = await browser.newPage();
await page.addScriptTag({ content: output[0].code });
const files = await page.evaluate("art.drawFiles()");
await browser.close();

for (const [name, base64] of Object.entries(files)) {
  await writeFile(new URL(`../public/assets/${name}`, import.meta.url), base64, "base64");
}
