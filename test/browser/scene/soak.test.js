import { PathfindingPlugin } from "phaser-pathfinder";
import { expect, test } from "vitest";
import { cdp } from "vitest/browser";
import { startGame } from "../../support/game.js";
import { seededRandom } from "../../support/maps.js";
import { cacheMap, landscapeRows, makeMap, SHAPES } from "../../support/tilemaps.js";
import { cell } from "./level.js";

/** Minutes of game time. `SOAK_MINUTES=60` runs the full hour. */
const MINUTES = Number(import.meta.env.SOAK_MINUTES || 4);
const FPS = 30;
const SIDE = 24;
const KINDS = [
  {},
  { smooth: true },
  { smooth: true, diagonal: "never", constantSpeed: true },
  { solid: true },
  { solid: true, givesWay: true },
  { solid: true, givesWay: true, size: 2 },
  { size: 2, smooth: true },
  { terrain: { mountain: 1, river: Infinity }, directions: 8 },
];

async function heapBytes() {
  await cdp().send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await cdp().send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

/** Plays at random, and counts the promises that are open. */
class Player {
  random = seededRandom(7);
  promises = { made: 0, open: 0 };
  outcomes = new Set();

  constructor(game) {
    this.game = game;
    this.scene = game.scene;
  }

  pick = (list) => list[Math.floor(this.random() * list.length)];
  anyCell = () => cell(Math.floor(this.random() * SIDE), Math.floor(this.random() * SIDE));

  startLevel() {
    const { game, scene } = this;
    this.shape = this.pick(Object.keys(SHAPES));
    cacheMap(game, landscapeRows(SIDE, this.random() * 1e6, 1 / 20), this.shape);
    const { map, layer } = makeMap(game, this.shape);
    this.layer = layer;
    this.nav = scene.pathfinding.add(map);
    this.agents = [];
    this.walls = [];
    this.furniture = scene.physics.add.staticGroup();
    this.obstacle = this.nav.addObstacle(this.furniture, { terrain: "furniture" });
    this.lastCells = new WeakMap();
    this.walledIn = new WeakSet();
    for (let count = 0; count < 12; count++) this.spawn();
  }

  spawn() {
    const isSquare = !SHAPES[this.shape].hexsidelength;
    const kind = this.pick(KINDS.filter(({ size }) => isSquare || !size));
    const sprite = this.scene.add.sprite(0, 0).copyPosition(this.nav.centerOf(this.anyCell(), { size: kind.size }));
    const engine = this.pick(["arcade", "matter", "none"]);
    if (engine === "arcade") this.scene.physics.add.existing(sprite);
    if (engine === "matter") this.scene.matter.add.gameObject(sprite, { isSensor: this.random() < 0.5 });
    const agent = this.nav.agent(sprite, { ...kind, tilesPerSecond: 2 + 8 * this.random() });
    let isUnderWay = false;
    agent.on("start", () => expect((isUnderWay = !isUnderWay), "two starts in a row").toBe(true));
    agent.on("end", () => expect((isUnderWay = !isUnderWay), "an end with no start").toBe(false));
    for (const event of ["start", "turn", "cell", "link", "end"])
      agent.on(event, () => this.random() < 0.02 && this.act(agent));
    this.agents.push(agent);
  }

  watch(promise) {
    this.promises.made++;
    this.promises.open++;
    promise.then((outcome) => {
      this.promises.open--;
      if (typeof outcome === "string") this.outcomes.add(outcome);
    });
  }

  act(agent = this.pick(this.agents)) {
    const { scene, nav, layer, agents, pick } = this;
    const place = this.anyCell();
    const here = this.cellNear(agent);
    const other = pick(agents);
    pick([
      () => this.watch(agent.moveTo(place)),
      () => this.watch(agent.moveTo([place, this.anyCell()], { closest: false, avoid: [other] })),
      () => this.watch(agent.moveTo(place, { budget: 9, within: 2 })),
      () => this.watch(agent.moveAlong(nav.findPath(pick([agent, here]), place, agent.rules))),
      () => this.watch(agent.moveAlong(nav.flowField(place, agent.rules))),
      () => this.watch(agent.chase(other, { keepFollowing: this.random() < 0.3 })),
      () => this.watch(nav.moveGroup([agent, other, pick(agents)], place)),
      () => this.watch(nav.requestPath(agent, place)),
      () => this.watch(agent.step(pick(["up", "right", "down-left"]))),
      () => this.watch(agent.approach(pick([other, place]))),
      () => this.watch(agent.moveThrough([place, here], { loop: this.random() < 0.5 })),
      () => agent.stop({ now: this.random() < 0.5 }),
      () => agent.setRules({ terrain: pick([{}, { furniture: 2 }, { river: 1 }]) }),
      () => (agent.paused = this.random() < 0.2),
      () => agent.sprite.setActive(this.random() < 0.8),
      () => pick([scene.physics.world, scene.matter.world])[this.random() < 0.2 ? "pause" : "resume"](),
      () => this.refurnish(here),
      () => (this.obstacle.enabled = this.random() < 0.8),
      () => layer.putTileAt(pick([1, 1, 2, 2, 3, 4, 5]), here.col, here.row),
      () => layer.putTileAt(1, place.col, place.row),
      () => (this.random() < 0.3 ? nav.setCost(here, pick([Infinity, 0.5, 2])) : nav.clearCost(here)),
      () => (nav.grid.links.length > 3 ? nav.removeLink(pick(nav.grid.links)) : this.link(place, here)),
      () => this.random() < 0.3 && this.teleport(agent, place),
      () => (agents.length < 16 ? this.spawn() : agents.splice(agents.indexOf(other), 1)[0].sprite.destroy()),
    ])();
    this.noteCells();
  }

  cellNear({ sprite }) {
    const near = this.nav.cellAt({ x: sprite.x + 64 * this.random() - 32, y: sprite.y + 64 * this.random() - 32 });
    return this.nav.grid.contains(near) ? near : this.anyCell();
  }

  /** Builds a wall right beside a moving unit, and takes the oldest down, so that the map stays open. */
  harass() {
    const moving = this.agents.filter((agent) => agent.isMoving);
    if (moving.length === 0) return;
    this.walls.push(this.cellNear(this.pick(moving)));
    this.nav.setCost(this.walls.at(-1), Infinity);
    if (this.walls.length > 20) this.nav.clearCost(this.walls.shift());
  }

  refurnish(place) {
    const { x, y } = this.nav.centerOf(place);
    const things = this.furniture.getChildren();
    if (things.length < 6) this.furniture.add(this.scene.add.zone(x, y, 10 + 50 * this.random(), 20));
    else if (this.random() < 0.3) this.pick(things).destroy();
    else this.pick(things).setPosition(x, y).body.updateFromGameObject();
  }

  link(from, to) {
    if (from.col !== to.col) this.nav.addLink(from, to, { cost: this.pick([0, 1, 3]) });
  }

  teleport(agent, place) {
    agent.sprite.copyPosition(this.nav.centerOf(place, agent.rules));
    this.lastCells.delete(agent);
  }

  /** A wall may be built on a unit, but no unit walks into one, unless that is its only way out. */
  checkWalls() {
    for (const agent of this.agents) {
      const now = this.nav.cellAt(agent.sprite, agent.rules);
      const last = this.lastCells.get(agent) ?? now;
      const hasEntered = last.col !== now.col || last.row !== now.row;
      // Matter may push a body that is at rest anywhere.
      const isPushed = agent.sprite.body?.isSensor === false;
      if (hasEntered && !isPushed && !this.walledIn.has(agent))
        expect(this.nav.costAt(now, agent.rules), JSON.stringify([this.shape, last, now, agent.rules])).toBeLessThan(
          Infinity,
        );
      this.lastCells.set(agent, now);
      if (this.nav.costAt(now, agent.rules) < Infinity) this.walledIn.delete(agent);
      else if (
        this.nav
          .finder(agent.rules)
          .neighbours(now)
          .every(({ link }) => link)
      )
        this.walledIn.add(agent);
    }
  }

  noteCells() {
    for (const agent of this.agents) this.lastCells.set(agent, this.nav.cellAt(agent.sprite, agent.rules));
  }

  /** Left alone, everyone comes to rest on a cell's centre, save those who follow for ever. */
  async settle() {
    for (const agent of this.agents) agent.removeAllListeners().paused = false;
    for (const { world } of [this.scene.physics, this.scene.matter]) world.resume();
    this.game.step(60 * FPS, FPS);
    for (const agent of this.agents) agent.stop();
    this.game.stepUntil(() => this.agents.every((agent) => !agent.isMoving), { fps: FPS });
    await new Promise((resolve) => setTimeout(resolve));
    expect(this.promises.open).toBe(0);
  }
}

test(
  `${MINUTES} minutes of random play throw nothing, wall nobody in and leak nothing`,
  { timeout: 60_000 * MINUTES },
  async () => {
    const game = await startGame({
      plugin: PathfindingPlugin,
      scenePhysics: { arcade: {}, matter: { gravity: { x: 0, y: 0 } } },
    });
    game.scene.pathfinding.frameBudget = Infinity;
    const player = new Player(game);
    const levels = 3 * MINUTES;
    const heap = [];
    for (let level = 0; level < levels; level++) {
      player.startLevel();
      for (let frame = 0; frame < 20 * FPS; frame++) {
        if (player.random() < 0.5) player.act();
        while (player.random() < 0.6) player.harass();
        player.checkWalls();
        game.step(1, FPS);
        player.checkWalls();
      }
      if (level % 3 === 0) await player.settle();
      game.scene.scene.restart();
      game.step(2);
      await new Promise((resolve) => setTimeout(resolve));
      expect(player.promises.open).toBe(0);
      if (level === levels >> 1 || level === levels - 1) heap.push(await heapBytes());
    }
    const [halfway, end] = heap.map((bytes) => bytes / 2 ** 20);
    console.info(
      `${player.promises.made} promises; heap ${halfway.toFixed(1)} MB halfway, ${end.toFixed(1)} MB at the end`,
    );
    expect(player.outcomes.size).toBe(5);
    expect(end - halfway).toBeLessThan(1);
  },
);
