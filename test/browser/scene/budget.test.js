import { expect, test, vi, onTestFinished } from "vitest";
import { landscapeRows, openRows } from "../../support/tilemaps.js";
import { cell, startLevel } from "./level.js";

const FAR = [cell(0, 0), cell(127, 127)];
const EXHAUSTIVE = { algorithm: "dijkstra" };

/** A level whose clock gains 0.1 ms whenever it is read, so that the default budget is the same work on every machine. */
async function startRationed(rows = openRows(128), options = { prepare: "never" }) {
  const level = await startLevel(rows, { options });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 0.1));
  onTestFinished(() => clock.mockRestore());
  level.scene.pathfinding.frameBudget = 2;
  return level;
}

function track(promise) {
  const state = { value: undefined };
  promise.then((value) => (state.value = value));
  return state;
}

test("a long search is spread over frames, and gives the same route as findPath", async () => {
  const { game, nav } = await startRationed();
  const promise = nav.requestPath(...FAR, EXHAUSTIVE);
  const request = track(promise);
  game.step();
  await Promise.resolve();
  expect(request.value).toBeUndefined();
  expect((await game.settle(promise)).cells).toEqual(nav.findPath(...FAR, EXHAUSTIVE).cells);
});

test("a short search is answered in its own frame, behind 200 long ones, from update too", async () => {
  const { game, scene, nav, agentAt } = await startRationed();
  for (let count = 0; count < 200; count++) nav.requestPath(...FAR, EXHAUSTIVE);
  const agent = agentAt(cell(5, 5));
  let request;
  agent.moveTo(cell(15, 9));
  scene.events.once("update", () => (request = track(nav.requestPath(cell(9, 9), cell(20, 3)))));
  game.step();
  await Promise.resolve();
  expect(request.value.status).toBe("found");
  expect(agent.sprite.x).toBeGreaterThan(nav.centerOf(cell(5, 5)).x);
});

test("long searches finish under a flood of short ones, and few hold memory at once", async () => {
  const { game, scene, nav } = await startRationed();
  const finder = nav.finder();
  const open = new Set();
  const search = finder.search.bind(finder);
  let most = 0;
  finder.search = (...query) => {
    const started = search(...query);
    const release = started.release.bind(started);
    started.release = () => (open.delete(started), release());
    most = Math.max(most, open.add(started).size);
    return started;
  };
  const requests = Promise.all(Array.from({ length: 6 }, () => nav.requestPath(...FAR, EXHAUSTIVE)));
  scene.events.on("preupdate", () => {
    for (let count = 0; count < 25; count++) nav.requestPath(cell(0, 0), cell(3, 3));
  });
  expect(await game.settle(requests)).toHaveLength(6);
  expect(most).toBeLessThanOrEqual(4);
});

test("aborted requests and replaced orders are never searched", async () => {
  const { game, nav, agentAt } = await startRationed();
  const controller = new AbortController();
  const request = nav.requestPath(...FAR, { signal: controller.signal });
  const search = vi.spyOn(nav.finder(), "search");
  const agent = agentAt(cell(0, 0));
  for (let col = 0; col < 100; col++) agent.moveTo(cell(col, 127));
  controller.abort();
  await expect(request).rejects.toThrow(/abort/i);
  game.step(10);
  expect(search).toHaveBeenCalledTimes(1);
  await expect(nav.requestPath(...FAR, { signal: controller.signal })).rejects.toThrow(/abort/i);
});

test("a search finishes with a legal route though the map changes in every frame", async () => {
  const { game, scene, nav } = await startRationed();
  let frame = 0;
  scene.events.on("preupdate", () => nav.setCost(cell(++frame, frame), Infinity));
  const { cells } = await game.settle(nav.requestPath(...FAR, EXHAUSTIVE));
  expect(frame).toBeGreaterThan(1);
  expect(cells.at(-1)).toEqual(FAR[1]);
  expect(cells.filter((step) => nav.costAt(step) === Infinity)).toEqual([]);
});

test("a flow field is worked out over frames while its followers wait", async () => {
  const { game, nav, agentAt } = await startRationed(openRows(200));
  const agent = agentAt(cell(0, 0));
  agent.moveAlong(nav.flowField(cell(199, 199)));
  game.step();
  expect(agent.isWaiting).toBe(true);
  expect(game.stepUntil(() => !agent.isWaiting)).toBeLessThan(1);
});

test.each([
  ["background", [false, true]],
  ["now", [true, true]],
  ["never", [false, false]],
])("prepare: %s", async (prepare, expected) => {
  const rows = landscapeRows(128, 5).map((row, index) => (index % 127 ? row : ".".repeat(128)));
  const plain = (await startLevel(rows, { options: { prepare: "never" } })).nav.findPath(...FAR);
  const { game, nav } = await startRationed(rows, { prepare });
  const isQuicker = () => {
    const { cost, expanded } = nav.findPath(...FAR);
    expect(cost).toBeCloseTo(plain.cost);
    return expanded < plain.expanded;
  };
  const atFirst = isQuicker();
  game.step(300);
  expect([atFirst, isQuicker()]).toEqual(expected);
});

test("solid agents in a queue do not give up on those ahead, whose searches come later", async () => {
  const { game, agentAt } = await startRationed(openRows(128, 1));
  const agents = Array.from({ length: 50 }, (_, col) => agentAt(cell(col, 0), { solid: true, tilesPerSecond: 20 }));
  const moves = Promise.all(agents.map((agent, col) => agent.moveTo(cell(col + 70, 0))));
  expect(new Set(await game.settle(moves))).toEqual(new Set(["arrived"]));
});
