import { playwright } from "@vitest/browser-playwright";
import type { BuildEnvironmentOptions } from "vite";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import manifest from "./package.json" with { type: "json" };
import { launchOptions } from "./scripts/browser.js";
import { packageAlias } from "./scripts/package-alias.js";
import { serveTilesets } from "./scripts/serve-tilesets.js";
import { shortNames } from "./scripts/short-names.js";
import { playInNode } from "./test/support/lockstep-in-node.js";

const dependencies = Object.keys(manifest.dependencies);

/** One file for each source file, so that a user's bundler drops whatever the game does not import. */
const esModules: BuildEnvironmentOptions = {
  lib: { entry: ["plugin/index.ts", "plugin/core.ts"], formats: ["es"], fileName: (_, name) => `${name}.js` },
  minify: false,
  rolldownOptions: {
    external: ["phaser", ...dependencies],
    output: { preserveModules: true, preserveModulesRoot: "plugin" },
  },
};

/** Everything in one file that sets the global `PhaserPathfinder`. It loads after Phaser's own script. */
const scriptTag: BuildEnvironmentOptions = {
  lib: {
    entry: "plugin/index.ts",
    formats: ["iife"],
    name: "PhaserPathfinder",
    fileName: () => "phaser-pathfinder.min.js",
  },
  emptyOutDir: false,
  license: { fileName: "phaser-pathfinder.min.js.LICENSE.md" },
  rolldownOptions: { external: ["phaser"], output: { globals: { phaser: "Phaser" } } },
};

/** Projects run one after another, in their `order`: browsers that share a small machine starve each other. */
function nodeTests(
  name: string,
  order: number,
  test: TestProjectInlineConfiguration["test"],
): TestProjectInlineConfiguration {
  return { resolve: { alias: packageAlias }, test: { name, sequence: { groupOrder: order }, ...test } };
}

export function browserTests(name: string, order: number, phaserPackage: string): TestProjectInlineConfiguration {
  const { TILED_EXAMPLES_DIR = "", SOAK_MINUTES = "" } = process.env;
  return {
    resolve: { alias: [...packageAlias, { find: /^phaser$/, replacement: phaserPackage }] },
    optimizeDeps: { include: ["phaser", "fast-check", "grid-engine", ...dependencies] },
    plugins: [serveTilesets],
    server: { fs: { allow: [".", TILED_EXAMPLES_DIR].filter(Boolean) } },
    test: {
      name,
      sequence: { groupOrder: order },
      include: ["test/browser/**/*.test.js"],
      env: { TILED_EXAMPLES_DIR, SOAK_MINUTES },
      testTimeout: 60_000,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        viewport: { width: 1024, height: 768 },
        provider: playwright({ launchOptions: launchOptions() }),
        commands: { playInNode },
        instances: [{ browser: "chromium" }],
      },
    },
  };
}

export default defineConfig(({ mode }) => ({
  plugins: [shortNames()],
  build: {
    target: "es2022",
    sourcemap: true,
    reportCompressedSize: false,
    ...(mode === "script-tag" ? scriptTag : esModules),
  },
  test: {
    // Many tests want a map with nothing on it.
    onConsoleLog: (text) => !text.includes("nothing on this map blocks"),
    projects: [
      nodeTests("node", 1, {
        include: ["test/**/*.test.js"],
        exclude: ["test/{browser,example,package}/**"],
        testTimeout: 60_000,
      }),
      browserTests("phaser4", 2, "phaser"),
      browserTests("phaser3", 3, "phaser3"),
      nodeTests("example", 4, { include: ["test/example/**/*.test.js"], testTimeout: 180_000, fileParallelism: false }),
    ],
  },
}));
