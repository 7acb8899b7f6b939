import { readFile } from "node:fs/promises";
import { gridFromTiled, Pathfinder, readTiled } from "phaser-pathfinder/core";
import { describe, expect, test } from "vitest";
import { costRows, layer, objectLayer, tiledMap } from "../../fixtures/meaning/maps.js";

const SIDES = ["up", "right", "down", "left"];
const PROJECT = {
  propertyTypes: [
    { name: "Side", type: "enum", storageType: "int", values: SIDES },
    { name: "Way", type: "enum", storageType: "int", values: ["None", ...SIDES] },
    { name: "Sides", type: "enum", storageType: "int", values: SIDES, valuesAsFlags: true },
    { name: "Ground", type: "enum", storageType: "int", values: ["grass", "bog"] },
    { name: "Wall", type: "class", members: [{ name: "collides", type: "bool", value: true }] },
    { name: "Mud", type: "class", useAs: ["layer"], members: [{ name: "cost", type: "float", value: 4 }] },
    {
      name: "Footing",
      type: "class",
      members: [
        { name: "cost", type: "float", value: 2 },
        { name: "wall", type: "int", propertyType: "Sides", value: 0 },
      ],
    },
    {
      name: "Swamp",
      type: "class",
      members: [{ name: "nav", type: "class", propertyType: "Footing", value: { cost: 5 } }],
    },
    { name: "Loop", type: "class", members: [{ name: "again", type: "class", propertyType: "Loop", value: {} }] },
  ],
};

const numbered = (name, propertytype, value) => ({ name, type: "int", propertytype, value });
const list = (name, ...value) => ({ name, type: "list", value });

async function gridOf(tile, { project = PROJECT, top = [] } = {}) {
  const tiled = tiledMap({
    layers: [layer("Ground", ["111", "121", "111"]), ...top],
    tileset: { tiles: [{ id: 1, ...tile }] },
  });
  const read = (path) => JSON.stringify(path === "a.tmj" ? tiled : project);
  return gridFromTiled(await readTiled("a.tmj", read, project ? { project: "a.tiled-project" } : {}), { walls: [] });
}

/** The middle cell's cost, and the sides by which it cannot be left. */
function middleOf(grid) {
  const ends = [
    [1, 0],
    [2, 1],
    [1, 2],
    [0, 1],
  ].map(([col, row]) => ({ col, row }));
  const middle = { col: 1, row: 1 };
  return [
    grid.costAt(middle),
    ...SIDES.filter((_, n) => new Pathfinder(grid).stepCost(middle, ends[n]) === Infinity),
  ].join(" ");
}

describe("with the project", () => {
  test.each([
    [{ properties: [numbered("wall", "Side", 0)] }, "1 up"],
    [{ properties: [numbered("wall", "Side", 1)] }, "1 right"],
    [{ properties: [numbered("wall", "Sides", 0b1010)] }, "1 right left"],
    [{ properties: [numbered("oneWay", "Side", 0)] }, "1 down"],
    [{ properties: [numbered("oneWay", "Way", 0)] }, "1"],
    [{ properties: [list("wall", numbered(undefined, "Side", 2), { value: "left" })] }, "1 down left"],
    [{ type: "Wall" }, "Infinity"],
    [{ class: "Wall", properties: [{ name: "collides", value: false }] }, "1"],
    [{ type: "Mud" }, "1"],
    [{ type: "Swamp" }, "5"],
    [{ type: "Swamp", properties: [{ name: "nav", propertytype: "Footing", value: { wall: 1 } }] }, "2 up"],
    [{ properties: [{ name: "nav", type: "class", propertytype: "Footing", value: {} }] }, "2"],
  ])("the tile %j is %s", async (tile, middle) => expect(middleOf(await gridOf(tile))).toBe(middle));

  test("a numbered terrain has its name", async () => {
    expect((await gridOf({ properties: [numbered("terrain", "Ground", 1)] })).terrainNames).toEqual(["bog"]);
  });

  test("layers and objects take the defaults of their class, and a tile object's tile comes first", async () => {
    const objects = [
      { type: "Wall", x: 0, y: 0, width: 32, height: 32 },
      { type: "Wall", gid: 2, x: 32, y: 32 },
    ];
    const top = [{ ...layer("Top", ["  1", "   ", "   "]), class: "Mud" }, objectLayer("Things", objects)];
    expect(costRows(await gridOf({ properties: [{ name: "collides", value: false }] }, { top }))[0]).toBe("#14");
  });

  test.each([
    [{ properties: [numbered("wall", "Side", 4)] }, PROJECT, 'the enum "Side" is 4, but must be from 0 to 3'],
    [{ type: "Loop" }, PROJECT, 'class "Loop" holds itself'],
    [{}, { maps: [] }, 'Cannot load "a.tiled-project": it is not a Tiled project but a world'],
    [{}, { propertyTypes: [null] }, "propertyTypes[0] is null"],
  ])("%j is refused", (tile, project, message) => expect(gridOf(tile, { project })).rejects.toThrow(message));

  test("the option is checked", async () => {
    await expect(readTiled("a.tmx", readFile, { project: 3 })).rejects.toThrow("project is 3");
    await expect(readTiled("a.tmx", readFile, { projekt: "a" })).rejects.toThrow('no option "projekt"');
  });
});

describe("without it", () => {
  test.each([
    numbered("wall", "Side", 1),
    numbered("oneWay", "Side", 0),
    numbered("terrain", "Ground", 1),
    numbered("cost", "Speed", 2),
    list("wall", numbered(undefined, "Side", 1)),
    { name: "nav", type: "class", propertytype: "Footing", value: { wall: 1 } },
  ])("the numbered enum %j is refused", (property) =>
    expect(gridOf({ properties: [property] }, { project: null })).rejects.toThrow(
      /of tile 1 of tileset "Art".* is \d, .*enum as a string, or pass \{ project/,
    ),
  );

  test.each([
    [numbered("sound", "Sound", 3), "1"],
    [list("wall", { value: "up" }, { value: "Left" }), "1 up left"],
    [list("wall"), "1"],
    [list("stock", { value: { cost: 250 } }), "1"],
    [list("stock", { value: { cost: 250, solid: true } }, { value: { cost: 9 } }), "1"],
    [{ name: "shop", value: { stock: [{ value: { cost: 250 } }], cost: 2 } }, "2"],
  ])("the property %j is %s", async (property, middle) => {
    expect(middleOf(await gridOf({ properties: [property] }, { project: null }))).toBe(middle);
  });
});
