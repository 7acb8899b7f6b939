import { fileURLToPath } from "node:url";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The example and the tests import the package by its name, and get its source. */
const packageByName = [
  { find: /^phaser-pathfinder$/, replacement: fromRoot("plugin/index.ts") },
  { find: /^phaser-pathfinder\/core$/, replacement: fromRoot("plugin/core.ts") },
];

function browserTests(name: string, phaserPackage: string): TestProjectInlineConfiguration {
  return {
    resolve: { alias: [...packageByName, { find: /^phaser$/, replacement: phaserPackage }] },
    optimizeDeps: { include: ["phaser", "eventemitter3", "fflate", "fzstd", "@rgrove/parse-xml", "fast-check"] },
    test: {
      name,
      include: ["test/browser/**/*.test.{js,ts}"],
      testTimeout: 60_000,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        viewport: { width: 1024, height: 768 },
        provider: playwright({ launchOptions: { executablePath: process.env.CHROME_PATH } }),
        instances: [{ browser: "chromium" }],
      },
    },
  };
}

export default defineConfig({
  resolve: { alias: packageByName },
  test: {
    projects: [
      {
        resolve: { alias: packageByName },
        test: {
          name: "node",
          include: ["test/**/*.test.{js,ts}"],
          exclude: ["test/browser/**", "test/example/**"],
          testTimeout: 60_000,
        },
      },
      browserTests("phaser4", "phaser"),
      browserTests("phaser3", "phaser3"),
    ],
  },
});
