import { describe, expect, test } from "vitest";
import { openRows, TILE } from "../../support/tilemaps.js";
import { cell, cellsWalked, expectAt, startLevel } from "./level.js";

describe("waypoints", () => {
  test("are exactly { x, y, duration }, one for each straight stretch of even cost", async () => {
    const { nav } = await startLevel(["...^^", "####.", "####."]);
    const path = nav.findPath(cell(0, 0), cell(4, 2), { tilesPerSecond: 2 });
    expect(path.waypoints).toStrictEqual([
      { x: 80, y: 16, duration: 1000 },
      { x: 144, y: 16, duration: 3000 },
      { x: 144, y: 80, duration: 1000 },
    ]);
    expect(path.duration).toBe(5000);
    expect(path.points).toEqual([16, 144].map((x) => ({ x, y: 16 })).concat({ x: 144, y: 80 }));
    expect(JSON.parse(JSON.stringify(path))).toMatchObject({ cost: 10, cells: path.cells, waypoints: path.waypoints });
  });

  test("start from where the sprite really stood, in its own coordinates", async () => {
    const { scene, nav, spriteAt } = await startLevel(openRows(5, 1));
    const sprite = spriteAt(cell(0, 0)).setPosition(24 - 100, 4);
    scene.add.container(100, 0, [sprite]);
    const path = nav.findPath(sprite, cell(4, 0), { anchor: { x: 0.5, y: 1 } });
    sprite.x += 64;
    expect(path.waypoints).toEqual([{ x: 44, y: 4, duration: 937.5 }]);
  });

  test("of a path that goes nowhere stand still, so that a chain and a tween still complete", async () => {
    const { game, scene, nav, spriteAt } = await startLevel([".#."]);
    const sprite = spriteAt(cell(0, 0));
    let completed = 0;
    const onComplete = () => completed++;
    for (const goal of [cell(0, 0), cell(2, 0)]) {
      const path = nav.findPath(sprite, goal);
      expect(path.waypoints).toEqual([{ x: 16, y: 16, duration: 0 }]);
      scene.tweens.chain({ targets: sprite, tweens: path.waypoints, onComplete });
      scene.tweens.add({ ...path.toTween(sprite), onComplete });
    }
    game.step(10);
    expect(completed).toBe(4);
    expectAt(sprite, { x: 16, y: 16 });
  });

  test("drive a chain to the goal, across a link too", async () => {
    const { game, scene, nav, spriteAt } = await startLevel(["..#..", "#.#.#"]);
    nav.addLink(cell(1, 1), cell(3, 1));
    const sprite = spriteAt(cell(0, 0));
    scene.tweens.chain({ targets: sprite, tweens: nav.findPath(sprite, cell(4, 0)).waypoints });
    for (let frame = 0; frame < 120; frame++) {
      game.step();
      expect(nav.costAt(sprite)).toBe(1);
    }
    expectAt(sprite, nav.centerOf(cell(4, 0)));
  });
});

test.each([10, 60, 240])("toTween keeps pace with an agent at %i fps", async (fps) => {
  const { game, scene, nav, spriteAt, agentAt } = await startLevel(["..^^.", "####=", "....="]);
  const [sprite, agent] = [spriteAt(cell(0, 0)), agentAt(cell(0, 0))];
  const tween = scene.tweens.add(nav.findPath(sprite, cell(0, 2)).toTween(sprite));
  // A tween spends its first frame starting.
  game.stepUntil(() => tween.elapsed > 0, { fps });
  const lead = tween.elapsed;
  agent.moveTo(cell(0, 2));
  tween.pause();
  game.step(1, 1000 / lead);
  tween.resume();
  while (agent.isMoving) {
    game.step(1, fps);
    expectAt(sprite, agent.sprite);
  }
  expectAt(sprite, nav.centerOf(cell(0, 2)));
});

describe("a query", () => {
  test("takes every kind of place", async () => {
    const { nav, layer, spriteAt, agentAt } = await startLevel(openRows(5));
    layer.setPosition(100, -50).setScale(2);
    const here = cell(3, 1);
    const sprite = Object.assign(spriteAt(here), cell(0, 0));
    for (const place of [here, { x: 300, y: 20 }, layer.getTileAt(3, 1), sprite, agentAt(here)]) {
      expect(nav.cellAt(place)).toEqual(here);
      expect(nav.findPath(cell(0, 1), place).cost).toBe(3);
      expect(nav.findPath(cell(0, 1), cell(4, 1), { avoid: [place] }).cells).not.toContainEqual(here);
    }
  });

  test("sees a tile edit at once, and setCost above it", async () => {
    const { nav, layer } = await startLevel(["..."]);
    layer.putTileAt(TILE["^"], 1, 0);
    expect(nav.findPath(cell(0, 0), cell(2, 0)).cost).toBe(4);
    nav.setCost(cell(1, 0), 7);
    layer.putTileAt(TILE["#"], 1, 0);
    expect(nav.costAt(cell(1, 0), { terrain: { "*": 1 } })).toBe(7);
    nav.clearCost(cell(1, 0));
    expect(nav.findPath(cell(0, 0), cell(2, 0))).toMatchObject({ status: "unreachable", reason: "cut-off" });
  });

  test("a grid or finder that the game has kept sees a tile edit at once too", async () => {
    const { nav, layer } = await startLevel(["..."]);
    const [{ grid }, finder] = [nav, nav.finder()];
    layer.putTileAt(TILE["^"], 1, 0);
    expect(finder.findPath(cell(0, 0), cell(2, 0)).cost).toBe(4);
    layer.putTileAt(TILE["#"], 1, 0);
    expect(grid.costAt(cell(1, 0))).toBe(Infinity);
  });

  test("a kept finder's range is not changed by a later tile edit", async () => {
    const { nav, layer } = await startLevel(["..."]);
    const range = nav.finder().range(cell(0, 0), 2);
    layer.putTileAt(TILE["^"], 1, 0);
    expect(range.routeTo(cell(2, 0)).cost).toBe(2);
  });

  test("from an agent inherits its rules and pace, so that the preview is the walk", async () => {
    const { game, nav, agentAt } = await startLevel([".^^^.", ".###.", "....."]);
    const climber = agentAt(cell(0, 0), { terrain: { mountain: 1 }, tilesPerSecond: 2 });
    expect(nav.findPath(climber, cell(4, 0)).duration).toBe(2000);
    expect(nav.findPath(climber.sprite, cell(4, 0)).cost).toBe(8);
    expect(nav.range(climber, 1).cells).toHaveLength(3);
    expect(nav.flowField(cell(4, 0), climber.rules).costAt(climber)).toBe(4);

    climber.moveTo(cell(4, 0));
    game.step(22);
    const preview = nav.findPath(climber, cell(2, 2));
    const cells = cellsWalked(climber);
    climber.moveTo(cell(2, 2));
    expect(game.stepUntil(() => !climber.isMoving)).toBeCloseTo(Math.ceil(preview.duration * 0.06 - 1e-6) / 60);
    expect(cells.slice(1)).toEqual(preview.cells);
  });

  test("range gives what is affordable, and a walkable path to each cell", async () => {
    const { game, nav, agentAt } = await startLevel([".#...", ".#...", "....."], { options: { diagonal: "never" } });
    nav.setCost(cell(1, 2), 2);
    const agent = agentAt(cell(0, 0));
    const range = nav.range(agent, 5);
    expect(range.cells.map(({ cost }) => cost)).toEqual([0, 1, 2, 4, 5]);
    expect(range.costAt({ x: 80, y: 80 })).toBe(5);
    expect(range.routeTo(cell(2, 0)).status).toBe("unreachable");
    expect(await game.settle(agent.moveAlong(range.routeTo(cell(2, 2))))).toBe("arrived");
  });

  test("wouldBlock and lineOfSight edit nothing", async () => {
    const { nav } = await startLevel(["...#...", ".......", "..#...."]);
    const { version } = nav.grid;
    expect([2, 3, 5].map((col) => nav.wouldBlock(cell(col, 1), cell(0, 1), cell(6, 1)))).toEqual([true, true, false]);
    expect([0, 1].map((row) => nav.lineOfSight(cell(0, row), cell(6, row)))).toEqual([false, true]);
    expect(nav.grid.version).toBe(version);
  });

  test("shares one Pathfinder between units of a kind, and keeps few that no agent uses", async () => {
    const { nav, agentAt } = await startLevel([".^"]);
    const finderFor = (mountain) => nav.finder({ terrain: { mountain } });
    const used = nav.finder(agentAt(cell(0, 0), { terrain: { mountain: 1 } }).rules);
    const spare = finderFor(2);
    expect(finderFor(2)).toBe(spare);
    for (let cost = 3; cost < 11; cost++) finderFor(cost);
    expect(finderFor(1)).toBe(used);
    expect(finderFor(2)).not.toBe(spare);
  });
});

test("misuse throws at once, names the value, and changes nothing", async () => {
  const { game, scene, nav, layer, spriteAt, agentAt } = await startLevel([".... "]);
  const agent = agentAt(cell(0, 0));
  const move = agent.moveTo(cell(3, 0));
  const goal = cell(1, 0);
  const cases = [
    [() => scene.pathfinding.add(layer), /layer\.tilemap/],
    [() => scene.pathfinding.add(layer.tilemap, { diagonals: "never" }), /no option "diagonals"/],
    [() => scene.pathfinding.add(layer.tilemap, { diagonal: true }), /diagonal is true/],
    [() => (scene.pathfinding.frameBudget = 0), /frameBudget is 0/],
    [() => agent.moveTo(undefined), /goal is undefined.*a cell/],
    [() => agent.moveTo({ x: NaN, y: 0 }), /x: NaN/],
    [() => agent.moveTo(cell(0.5, 0)), /col: 0.5/],
    [() => agent.moveTo(3, 4), /is 3/],
    [() => agent.moveTo(goal, { tilesPerSecond: 2 }), /no option "tilesPerSecond"/],
    [() => agent.moveTo(goal, { algorithm: "best" }), /"best"/],
    [() => agent.moveAlong([goal]), /a route or a flow field/],
    [() => agent.moveAlong(nav.flowField(goal, { diagonal: "never" })), /agent\.rules/],
    [() => agent.chase(null), /target is null/],
    [() => (agent.tilesPerSecond = -1), /tilesPerSecond is -1/],
    [() => (agent.facing = "north"), /"north"/],
    [() => nav.requestPath(agent, goal, { within: -1 }), /within is -1/],
    [() => nav.findPath(agent, goal, { tilesPerSecond: 0 }), /tilesPerSecond is 0/],
    [() => nav.setCost(goal, 0), /Infinity blocks/],
    [() => nav.moveGroup([agent.sprite], goal), /an Agent/],
    [() => nav.agent({ x: 0, y: 0 }), /a game object/],
    [() => nav.agent(agent.sprite, { speed: 2 }), /no option "speed"/],
    [() => nav.agent(agent.sprite, { terrain: { lava: 2 } }), /"lava".*"mountain"/],
    [() => nav.agent(agent.sprite, { terrain: { river: 0 } }), /Infinity blocks/],
    [() => nav.agent(agent.sprite, { solid: true, smooth: true }), /solid agent/],
    [() => nav.agent(agent.sprite, { givesWay: true }), /solid/],
    [() => nav.agent(spriteAt(cell(4, 0))), /empty: 1/],
  ];
  for (const [misuse, message] of cases) expect(misuse).toThrow(message);
  expect(await game.settle(move)).toBe("arrived");
});
