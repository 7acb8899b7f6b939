import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { minifySync, normalizePath, parseSync, type Plugin, Visitor } from "vite";

const ROOT = normalizePath(fileURLToPath(new URL("..", import.meta.url)));

/** These folders spell out the keys of Tiled's and Phaser's files. */
const FILE_FORMATS = /tiled\/(json|files)\/|scene\/loader\//;

/**
 * Shortens the names of classes' internal members in the build, which a game's own minifier cannot know to be safe.
 * A name is kept if the API page, Phaser, the platform or a file format has it, or the source has it as a string.
 */
export function shortNames(): Plugin {
  let cache: Record<string, string>;
  return {
    name: "short-names",
    apply: "build",
    enforce: "post",
    buildStart() {
      cache = Object.fromEntries(internalNames().map((name, index) => [name, shortName(index)]));
    },
    transform(code, id) {
      if (!id.startsWith(`${ROOT}plugin/`)) return undefined;
      const {
        code: renamed,
        map,
        errors,
      } = minifySync(id.replace(/ts$/, "js"), code, {
        module: true,
        compress: false,
        mangle: false,
        mangleProps: { include: new RegExp(`^(${Object.keys(cache).join("|")})$`), cache },
        codegen: { removeWhitespace: false, comments: { annotation: true } },
        sourcemap: true,
      });
      if (errors.length > 0) this.error(errors[0].message);
      return { code: renamed, map };
    },
  };
}

/** "A" to "Z", then "Aa" and so on. No member of ours begins with a capital. */
function shortName(index: number): string {
  const capital = String.fromCharCode(65 + (index % 26));
  return index < 26 ? capital : capital + (9 + Math.floor(index / 26)).toString(36);
}

/** The most used first. */
function internalNames(): string[] {
  const read = (path: string): string => readFileSync(path, "utf8");
  const phaser = read(
    createRequire(import.meta.url)
      .resolve("phaser")
      .replace(/js$/, "min.js"),
  );
  const kept = [...read(`${ROOT}docs/api.md`).match(/`[^`\n]+`/g)!, ...phaser.match(/\.\w+|\w+(?=[:(])/g)!];
  const builtIns = [
    Object,
    Array,
    Map,
    Set,
    String,
    Number,
    Promise,
    RegExp,
    Date,
    DataView,
    Math,
    JSON,
    URL,
    AbortSignal,
  ];
  for (const each of [...builtIns, Object.getPrototypeOf(Int32Array)]) {
    kept.push(...Object.getOwnPropertyNames(each), ...Object.getOwnPropertyNames(each.prototype ?? {}));
  }
  const members = new Set<string>();
  const uses = new Map<string, number>();
  for (const file of readdirSync(`${ROOT}plugin`, { recursive: true, encoding: "utf8" }).map(normalizePath).sort()) {
    if (!file.endsWith(".ts")) continue;
    const source = read(`${ROOT}plugin/${file}`);
    if (FILE_FORMATS.test(file)) kept.push(...(source.match(/\.\w+|\w+(?=\??:)/g) ?? []));
    new Visitor({
      ClassBody({ body }) {
        for (const member of body)
          if ("key" in member && member.key.type === "Identifier") members.add(member.key.name);
      },
      Identifier: ({ name }) => void uses.set(name, (uses.get(name) ?? 0) + 1),
      Literal: ({ value }) => void kept.push(...(/^\w+$/.exec(String(value)) ?? [])),
    }).visit(parseSync(file, source).program);
  }
  const words = new Set(kept.join(" ").match(/\w+/g));
  return [...members].filter((name) => !words.has(name)).sort((a, b) => uses.get(b)! - uses.get(a)!);
}
