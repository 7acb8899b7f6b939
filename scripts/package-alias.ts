import { fileURLToPath } from "node:url";

const source = (entry: string): string => fileURLToPath(new URL(`../plugin/${entry}.ts`, import.meta.url));

/** The example and the tests import the package by its name, as a user does, and get its source. */
export const packageAlias = [
  { find: /^phaser-pathfinder$/, replacement: source("index") },
  { find: /^phaser-pathfinder\/core$/, replacement: source("core") },
];
