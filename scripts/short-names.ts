import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { minifySync, normalizePath, parseSync, type Plugin, Visitor } from "vite";

const ROOT = normalizePath(fileURLToPath(new URL("..", import.meta.url)));

/** In about the order in which minifiers use them, so that the names compress well. */
const LETTERS = "tnriesoaclhdufpmgbvykwxjqz".split("");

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
      cache = renamings();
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

/** Each internal name with its short one. */
function renamings(): Record<string, string> {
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
  const identifiers = new Set<string>();
  for (const file of readdirSync(`${ROOT}plugin`, { recursive: true, encoding: "utf8" }).map(normalizePath).sort()) {
    if (!file.endsWith(".ts")) continue;
    const source = read(`${ROOT}plugin/${file}`);
    if (FILE_FORMATS.test(file)) kept.push(...(source.match(/\.\w+|\w+(?=\??:)/g) ?? []));
    new Visitor({
      ClassBody({ body }) {
        for (const member of body)
          if ("key" in member && member.key.type === "Identifier") members.add(member.key.name);
      },
      Identifier: ({ name }) => void identifiers.add(name),
      Literal: ({ value }) => void kept.push(...(/^\w+$/.exec(String(value)) ?? [])),
    }).visit(parseSync(file, source).program);
  }
  const words = new Set(kept.join(" ").match(/\w+/g));
  const starts = [...LETTERS, ...LETTERS.map((letter) => `e${letter}`)];
  const short = starts.flatMap((start) => LETTERS.map((end) => start + end)).filter((name) => !identifiers.has(name));
  return Object.fromEntries([...members].filter((name) => !words.has(name)).map((name, index) => [name, short[index]]));
}
