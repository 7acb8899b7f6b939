import { Grid, Pathfinder } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { publicMaps } from "../support/public-maps.js";

const maps = publicMaps().filter((map) => !map.isWeighted);
const sampleSize = process.env.EVERY_QUERY ? Infinity : 40;

describe("the published lengths of the Moving AI maps", () => {
  test.skipIf(maps.length === 0)("are in MOVINGAI_DIR", () => expect(maps[0].queries).not.toHaveLength(0));
  test.for(maps)("$name, unprepared and prepared", { timeout: 900_000 }, ({ width, height, costs, queries }) => {
    const finder = new Pathfinder(new Grid({ width, height, costs }));
    const isWrong = ({ from, to, length }) => !(Math.abs(finder.findPath(from, to).cost - length) < 0.006);
    const stride = Math.max(1, Math.floor(queries.length / sampleSize));
    expect(queries.filter((query, index) => index % stride === 0 && isWrong(query))).toEqual([]);
    finder.prepare();
    expect(queries.filter(isWrong)).toEqual([]);
  });
});
