import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { gridFromTiled, readTiled } from "phaser-pathfinder/core";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

describe("in a heap of 512 MB", () => {
  const outDir = mkdtempSync(join(tmpdir(), "core-"));
  const lib = { entry: "plugin/core.ts", formats: ["es"], fileName: () => "core.mjs" };
  beforeAll(() => build({ configFile: false, logLevel: "error", build: { lib, outDir, minify: false } }));
  afterAll(() => rmSync(outDir, { recursive: true }));

  test.each([
    ["four zlib layers of 4096 x 4096", "costs 1"],
    ["four CSV layers of 4096 x 4096", "costs 1"],
    ["four JSON layers of 4096 x 4096", "past the limit of 20000000 values"],
    ["an XML layer of 2048 x 2048", "past the limit of 500000 tags"],
    ["an XML layer of 700 x 700", "costs 1"],
    ["1,000 rectangles as large as the map", "costs 1001"],
    ["1,000 rectangles of as many terrains", "overlap in too many different ways"],
  ])("%s: %s", async (name, outcome) => {
    const worker = new Worker(new URL("../../fixtures/large-maps.js", import.meta.url), {
      workerData: { name, core: pathToFileURL(join(outDir, "core.mjs")).href },
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    expect((await once(worker, "message"))[0]).toContain(outcome);
  });
});

describe("a damaged structure", () => {
  const MAP = '"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[]';
  const XML = 'orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"';
  const nested = (open, close) => open.repeat(20_000) + close.repeat(20_000);

  test.each([
    [`{${MAP},"layers":[null]}`, "layers[0] is null, but must be an object"],
    [`{${MAP},"layers":[{"type":"group","properties":[null]}]}`, "layers[0].properties[0] is null"],
    [`{${MAP},"layers":[${nested('{"type":"group","layers":[', "]}")}]}`, "nested more than 100 deep"],
    [`{${MAP},"layers":[],"properties":[{"name":"a","value":${nested("[", "]")}}]}`, "nested more than 100 deep"],
    [`<map ${XML}>${nested("<group>", "</group>")}</map>`, "nested more than 100 deep"],
    ['{"type":"world","maps":[{"fileName":"a.tmx"}]}', "not a Tiled map but a world, which only lists maps"],
  ])("%# is refused with its cause", async (text, cause) => {
    await expect(readTiled("a", () => text)).rejects.toThrow(cause);
    if (text.includes("tilesets")) expect(() => gridFromTiled(JSON.parse(text))).toThrow(cause);
  });

  test("a group without layers is an empty one", async () => {
    const text = `{${MAP},"layers":[{"type":"group"},{"type":"objectgroup"}]}`;
    for (const tiled of [JSON.parse(text), await readTiled("a", () => text)]) {
      expect(gridFromTiled(tiled, { empty: 2, walls: [] }).costAt({ col: 0, row: 0 })).toBe(2);
    }
  });

  test("no field, whatever stands in it, gives an error of JavaScript's own", async () => {
    const map = JSON.parse(await readFile("test/fixtures/saved/village.export.tmj", "utf8"));
    const fieldsOf = (part) =>
      Object.keys(part).flatMap((key) => [
        [part, key],
        ...(part[key] instanceof Object && key !== "data" ? fieldsOf(part[key]) : []),
      ]);
    const raw = new Set();
    for (const [part, key] of fieldsOf(map)) {
      const saved = part[key];
      for (const value of [null, 7, "x", {}, [], [null]]) {
        part[key] = value;
        const text = JSON.stringify(map);
        await readTiled("a", () => text)
          .then(gridFromTiled)
          .catch((error) => (error.cause ?? error) instanceof TypeError && raw.add(`${key}: ${error.message}`));
      }
      part[key] = saved;
    }
    expect([...raw]).toEqual([]);
  });
});
