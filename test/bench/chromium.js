import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchBrowser } from "../../scripts/browser.js";

/** An isolated page has a clock of 5 µs, in place of 100. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/**
 * Bundles the module at `entry` (a URL) with the built package, and starts Chromium.
 * `call(name, argument)` runs one of the module's exports in a fresh page.
 */
export async function inChromium(entry, alias, work) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define: { global: "globalThis" },
    resolve: { alias },
    build: {
      write: false,
      minify: false,
      target: "es2022",
      lib: { entry: fileURLToPath(entry), formats: ["iife"], name: "bench" },
    },
  });
  const browser = await launchBrowser(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
  const call = async (name, argument) => {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error));
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", headers: ISOLATED, body: "<body>" }));
    await page.goto("http://localhost/");
    await page.addScriptTag({ content: output[0].code });
    const result = await page.evaluate(([exported, value]) => globalThis.bench[exported](value), [name, argument]);
    await page.close();
    return result;
  };
  try {
    await work(call, browser.version());
  } finally {
    await browser.close();
  }
}
