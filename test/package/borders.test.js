import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { attempt, ROOT, Workspace } from "./workspace.js";

const FOLDERS = ["grid", "search", "speedups", "queries", "movement", "tiled", "scene"];
const importOf = (source) => `export * from "${source}";`;

/** Each is [folder, code, whether the linter must refuse it]. */
const cases = [
  ...FOLDERS.flatMap((folder, place) => [
    ...FOLDERS.map((other, otherPlace) => [`plugin/${folder}`, importOf(`../${other}/a.js`), otherPlace > place]),
    [`plugin/${folder}/inner`, importOf("../../scene/agent/a.js"), folder !== "scene"],
    [`plugin/${folder}`, importOf("../core.js"), true],
    [`plugin/${folder}`, importOf("phaser-pathfinder"), true],
    [`plugin/${folder}`, importOf("phaser"), folder !== "scene"],
    [`plugin/${folder}`, "export const title = document.title;", folder !== "scene"],
    [`plugin/${folder}`, "export const version = Phaser.VERSION;", folder !== "scene"],
  ]),
  ["example-game", importOf("phaser-pathfinder"), false],
  ["example-game", importOf("../plugin/index.js"), true],
  ["example-game/lab", importOf("../../dist/core.js"), true],
];
const fileOf = (index) => `${cases[index][0]}/case-${index}.ts`;

const workspace = new Workspace();
let refused;

beforeAll(() => {
  workspace.write({ ".oxlintrc.json": readFileSync(join(ROOT, ".oxlintrc.json")) });
  workspace.write(Object.fromEntries(cases.map(([, code], index) => [fileOf(index), code])));
  const { diagnostics } = JSON.parse(attempt("oxlint --format json", workspace.path).stdout);
  refused = diagnostics.filter(({ code }) => code.includes("no-restricted")).map(({ filename }) => filename);
});
afterAll(() => workspace.remove());

test("the linter refuses every breach of the folders' borders, and nothing else", () => {
  const verdicts = cases.map(([folder, code], index) => [folder, code, refused.includes(fileOf(index))]);
  expect(verdicts).toEqual(cases);
});
