// Times the plugin in Chromium, and prints Markdown tables. `node test/bench/scene/run.js [section ...] [--phaser3]`
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchBrowser } from "../../../scripts/browser.js";

const SECTIONS = ["features", "agents", "orders"];
const ORIGIN = "http://localhost/";
/** An isolated page has a clock of 5 µs, in place of 100. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
const words = process.argv.slice(2).filter((word) => word !== "--phaser3");
const unknown = words.find((word) => !SECTIONS.includes(word));
if (unknown) throw new Error(`There is no section "${unknown}". Use ${SECTIONS.join(", ")}.`);
const phaser = process.argv.includes("--phaser3") ? "phaser3" : "phaser";

const [{ output }] = await build({
  configFile: false,
  logLevel: "error",
  resolve: { alias: { "phaser-pathfinder": pathOf("../../../plugin/index.ts"), phaser } },
  build: {
    write: false,
    minify: false,
    target: "es2022",
    lib: { entry: pathOf("page.js"), formats: ["iife"], name: "bench" },
  },
});

const browser = await launchBrowser(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
try {
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model}, ${cpus().length} cores`);
  for (const section of words.length > 0 ? words : SECTIONS) {
    const page = await browser.newPage();
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", headers: ISOLATED, body: "<body>" }));
    await page.goto(ORIGIN);
    await page.addScriptTag({ content: output[0].code });
    const { title, rows } = await page.evaluate((name) => globalThis.bench[name](), section);
    const lines = [rows[0], rows[0].map((_, index) => (index === 0 ? "---" : "--:")), ...rows.slice(1)];
    console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
    await page.close();
  }
} finally {
  await browser.close();
}
