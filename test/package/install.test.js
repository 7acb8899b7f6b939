import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer, preview, transformWithOxc } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { launchBrowser } from "../../scripts/browser.js";
import { LEVEL_FILES, ROWS, TILE } from "./level.js";
import { samplesOf } from "./markdown.js";
import { attempt, ROOT, run, Workspace } from "./workspace.js";

const INSTALL = "npm install --prefer-offline --no-audit --no-fund";
const PHASERS = [`phaser@${manifest.devDependencies.phaser}`, manifest.devDependencies.phaser3.replace("npm:", "")];
const LOCAL = { host: "127.0.0.1", port: 0 };

const readmeSample = (text) => samplesOf("README.md", "ts").find(({ code }) => code.includes(text)).code;
const pageWith = (scripts) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${scripts}</body>`;

/** Runs before the game, and keeps a trail of the last thing that its scene drew: the sprite. */
const PROBE = `const { start } = Phaser.Game.prototype;
Phaser.Game.prototype.start = function () {
  globalThis.trail = [];
  globalThis.version = Phaser.VERSION;
  this.events.on("poststep", () => {
    const sprite = this.scene.getScenes()[0]?.children.list.at(-1);
    if (sprite) trail.push({ x: sprite.x, y: sprite.y });
  });
  start.call(this);
};`;

const packed = new Workspace();
const tarball = join(packed.path, `${manifest.name}-${manifest.version}.tgz`);
let browser;

beforeAll(async () => {
  run(`npm pack --pack-destination "${packed.path}"`);
  browser = await launchBrowser();
});

afterAll(async () => {
  packed.remove();
  await browser?.close();
});

/** Clicks behind the level's wall, and expects the sprite to walk round it to the centre of that cell. */
async function expectClickToMove(server, phaser) {
  onTestFinished(() => server.close());
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  const trail = () => page.evaluate(() => globalThis.trail ?? []);
  const goal = { x: 7.5 * TILE, y: 1.5 * TILE };

  await page.goto(server.resolvedUrls.local[0]);
  await expect.poll(async () => faults.length + (await trail()).length, { timeout: 60_000 }).toBeGreaterThan(0);
  expect(faults).toEqual([]);
  await page.click("canvas", { position: { x: goal.x + 5, y: goal.y - 5 } });
  await expect.poll(async () => (await trail()).at(-1), { timeout: 60_000 }).toEqual(goal);

  expect((await trail()).filter(({ x, y }) => ROWS[Math.floor(y / TILE)][Math.floor(x / TILE)] === "#")).toEqual([]);
  expect(await page.evaluate(() => globalThis.version[0])).toBe(phaser.match(/\d/)[0]);
  expect(faults).toEqual([]);
}

test.each(["publint run --strict", "attw --profile esm-only"])("the tarball passes %s", (command) => {
  const { status, output } = attempt(`${command} "${tarball}"`);
  expect(status, output).toBe(0);
});

describe.each([
  ["the tarball", tarball],
  ["a git URL, which gives the last commit", `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`],
])("installed from %s", (_, source) => {
  const project = new Workspace();
  // A new object each time, since Vite adds to the one it is given.
  const viteConfig = () => ({ root: project.path, logLevel: "error", server: { ...LOCAL }, preview: { ...LOCAL } });
  const installed = (file) => readFileSync(join(project.path, "node_modules", file));

  beforeAll(() => {
    project.write({ "package.json": '{ "private": true, "type": "module" }' });
    run(`${INSTALL} "${source}"`, project.path);
  });
  afterAll(() => project.remove());

  test("the README's core sample finds its route in Node, with no Phaser installed", () => {
    const sample = readmeSample("phaser-pathfinder/core");
    project.write({ "route.js": sample });
    expect(run("node route.js", project.path).trim()).toBe(sample.match(/console\.log.*\/\/ (.*)/)[1]);
    expect(existsSync(join(project.path, "node_modules/phaser"))).toBe(false);
  });

  test("the server page's sample walks a unit over a .tmx file", () => {
    project.write({ ...LEVEL_FILES, "server.js": samplesOf("docs/server.md", "ts")[0].code });
    expect(run("node server.js", project.path).trim().split("\n")).toEqual(["2 1", "3 1", "arrived"]);
  });

  describe.each(PHASERS)("beside %s", (phaser) => {
    beforeAll(() => void run(`${INSTALL} "${phaser}"`, project.path));

    test.each(["vite", "vite build"])("the README's game runs as written, under %s", async (command) => {
      project.write(LEVEL_FILES, "public").write({
        "index.html": pageWith(
          '<script type="module" src="probe.js"></script><script type="module" src="main.ts"></script>',
        ),
        "probe.js": `import * as Phaser from "phaser";\n${PROBE}`,
        "main.ts": readmeSample("new Phaser.Game"),
      });
      if (command === "vite build") await build(viteConfig());
      const server =
        command === "vite" ? await (await createServer(viteConfig())).listen() : await preview(viteConfig());
      await expectClickToMove(server, phaser);
    });

    test("the same game runs from plain script tags", async () => {
      const { code } = await transformWithOxc(readmeSample("new Phaser.Game"), "main.ts");
      const scripts = {
        "phaser.js": installed("phaser/dist/phaser.min.js"),
        "plugin.js": installed(`phaser-pathfinder/${manifest.unpkg}`),
        "probe.js": PROBE,
        "main.js": code
          .replace(/import .* from "phaser";/, "")
          .replace(/import (.*) from "phaser-pathfinder"/, "const $1 = PhaserPathfinder"),
      };
      const tags = Object.keys(scripts).map((name) => `<script src="${name}"></script>`);
      project.write({ ...LEVEL_FILES, ...scripts, "index.html": pageWith(tags.join("")) }, "plain");
      await expectClickToMove(await preview({ ...viteConfig(), build: { outDir: "plain" } }), phaser);
    });
  });
});
