import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { unzipSync } from "node:zlib";
import { decompress } from "fzstd";
import { describe, expect, onTestFinished, test } from "vitest";
import { readTiled } from "phaser-pathfinder/core";

const SAVED = "test/fixtures/saved";
const EXAMPLES = process.env.TILED_EXAMPLES_DIR;
const OFFSCREEN = { env: { ...process.env, QT_QPA_PLATFORM: "offscreen" }, stdio: "ignore" };
const hasTiled = () => spawnSync("tiled", ["--version"], OFFSCREEN).status === 0;

/** What is about the file or the editor, and says nothing of the map. */
const BOOKKEEPING = /^(\w*version|next\w+id|compression\w*|encoding|editorsettings)$/;

function unpack(text, compression) {
  const bytes = Buffer.from(text, "base64");
  const plain = compression === "zstd" ? decompress(bytes) : compression ? unzipSync(bytes) : bytes;
  return [...new Uint32Array(Uint8Array.from(plain).buffer)];
}

/** A map with its data unpacked, and without bookkeeping, empty lists or the folders of files. */
function essence(part, compression) {
  if (Array.isArray(part)) return part.map((each) => essence(each, compression));
  if (typeof part !== "object") return part;
  const fields = Object.entries(part).filter(
    ([key, value]) => !BOOKKEEPING.test(key) && !(Array.isArray(value) && !value.length),
  );
  return Object.fromEntries(
    fields.flatMap(([key, value]) => {
      if (key === "data" && typeof value === "string") return [[key, unpack(value, part.compression ?? compression)]];
      if (key === "image" || (key === "value" && part.type === "file")) return [[key, basename(value)]];
      return [[key, essence(value, part.compression ?? compression)]];
    }),
  );
}

async function expectSameAsExport(file, exported) {
  expect(essence(await readTiled(file, readFile))).toEqual(essence(JSON.parse(readFileSync(exported, "utf8"))));
}

test.each(["village", "endless"])("%s.tmx equals Tiled's own export", async (name) => {
  await expectSameAsExport(`${SAVED}/${name}.tmx`, `${SAVED}/${name}.export.tmj`);
});

test.each(["village", "endless", "early"])("Tiled's export of %s is read as it stands", async (name) => {
  await expectSameAsExport(`${SAVED}/${name}.export.tmj`, `${SAVED}/${name}.export.tmj`);
});

test.each(["early.tmx", "early.json"])(
  "the terrains of %s become the terrain set that Tiled makes of them",
  async (file) => {
    const [set] = (await readTiled(`${SAVED}/${file}`, readFile)).tilesets[0].wangsets;
    const [inTiled] = JSON.parse(readFileSync(`${SAVED}/early.export.tmj`, "utf8")).tilesets[0].wangsets;
    expect(set.wangtiles).toEqual(inTiled.wangtiles);
    expect(set.colors.map(({ name }) => name)).toEqual(["Grass", "Sand"]);
  },
);

describe.skipIf(!hasTiled())("with tiled installed", () => {
  const examples = (EXAMPLES ? readdirSync(EXAMPLES) : []).filter((file) => file.endsWith(".tmx"));
  const files = [...examples.map((file) => join(EXAMPLES, file)), "test/fixtures/walls/template-tileset.tmx"];
  test.each(files.map((map) => [basename(map), map]))("%s equals Tiled's own export", async (_, map) => {
    const folder = mkdtempSync(join(tmpdir(), "tiled-export-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const exported = join(folder, "map.tmj");
    execFileSync("tiled", ["--embed-tilesets", "--detach-templates", "--export-map", "json", map, exported], OFFSCREEN);
    await expectSameAsExport(map, exported);
  });
});
