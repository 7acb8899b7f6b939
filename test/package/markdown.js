import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace.js";

const FENCE = /^( *)```(\w*)\n(.*?)^\1```$/gms;

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function textOf(page) {
  return readFileSync(join(ROOT, page), "utf8");
}

export function proseOf(page) {
  return textOf(page).replace(FENCE, "");
}

/** A page's fenced samples in these languages, as { code, line }. */
export function samplesOf(page, ...languages) {
  const text = textOf(page);
  return [...text.matchAll(FENCE)]
    .filter((match) => languages.includes(match[2]))
    .map((match) => ({ code: match[3], line: text.slice(0, match.index).split("\n").length }));
}
