import type * as Phaser from "phaser";
import { refuse } from "../grid/misuse.js";
import { FrameBudget } from "./budget/frame-budget.js";
import { NavMap, type NavMapOptions } from "./nav-map.js";
import { noteMapKeys } from "./tilemap/source.js";

declare global {
  namespace Phaser {
    interface Scene {
      /** Present when the game's config maps `PathfindingPlugin` to "pathfinding". */
      pathfinding: PathfindingPlugin;
    }
  }
}

/**
 * The scene plugin. Register it in the game's config:
 * `plugins: { scene: [{ key: "pathfinding", plugin: PathfindingPlugin, mapping: "pathfinding" }] }`
 */
export class PathfindingPlugin {
  /** The milliseconds that the plugin spent in the last frame, moving agents included. */
  frameTime = 0;
  private readonly scene: Phaser.Scene;
  private readonly budget = new FrameBudget((cells) => this.prepareSome(cells));
  private navMaps: NavMap[] = [];
  private updateTime = 0;
  private readonly handlers = {
    update: (_time: number, delta: number) => this.update(delta),
    postupdate: () => this.postUpdate(),
    shutdown: () => this.shutdown(),
    destroy: () => this.destroy(),
  };

  /** Phaser makes one for each scene, and keeps it across restarts. */
  constructor(scene: Phaser.Scene, _manager?: Phaser.Plugins.PluginManager, key = "") {
    this.scene = scene;
    // `load.scenePlugin` makes another at each restart, and tells the old one nothing.
    const previous = (scene.sys as unknown as Record<string, unknown>)[key];
    if (previous instanceof PathfindingPlugin) previous.destroy();
    if (!scene.sys.settings.isBooted) scene.sys.events.once("boot", () => this.boot());
  }

  /**
   * The milliseconds a frame that the scene's searches share: orders, `requestPath`, flow fields and preparation.
   * `Infinity` answers everything in the frame in which it is asked. Default 2.
   */
  get frameBudget(): number {
    return this.budget.limit;
  }

  set frameBudget(limit: number) {
    if (typeof limit !== "number" || !(limit > 0)) refuse("frameBudget", limit, "a number of milliseconds above 0");
    this.budget.limit = limit;
  }

  /** Reads a tilemap, and follows its edits from now on. The NavMap ends with the map or the scene. */
  add(map: Phaser.Tilemaps.Tilemap, options: NavMapOptions = {}): NavMap {
    if (!Array.isArray(map?.layers) || !map.scene) {
      refuse("The map", map, "a Tilemap that is not destroyed; for a layer, pass layer.tilemap");
    }
    const nav = new NavMap(map, this.budget, options);
    this.navMaps.push(nav);
    return nav;
  }

  /** @internal Phaser calls it. Listening from here on puts the agents' moves before the physics step. */
  boot(): void {
    noteMapKeys(this.scene);
    this.listen("on");
  }

  private listen(method: "on" | "off"): void {
    for (const [event, handler] of Object.entries(this.handlers)) this.scene.sys.events[method](event, handler);
  }

  private update(delta: number): void {
    if (this.navMaps.length === 0) return;
    const start = performance.now();
    // A scene may have been made without the Clock plugin.
    const { paused = false, timeScale = 1 } = (this.scene.time as Phaser.Time.Clock | undefined) ?? {};
    const scale = paused ? 0 : Math.max(0, timeScale);
    if (this.navMaps.some(isGone)) this.navMaps = this.navMaps.filter((nav) => !isGone(nav));
    for (const { board } of this.navMaps) board.cells.sweep(delta);
    this.budget.runEarlyJobs();
    for (const { board } of this.navMaps) board.moveWalkers((delta * scale) / 1000, scale);
    this.updateTime = performance.now() - start;
  }

  /** Answers what the scene's own `update` has asked, and gives the time that is left to preparation. */
  private postUpdate(): void {
    const start = performance.now();
    if (this.navMaps.length > 0) {
      for (const { board } of this.navMaps) if (!board.isGone()) board.cells.flushInFrame();
      this.budget.runLateJobs();
    }
    this.frameTime = this.updateTime + performance.now() - start;
    this.updateTime = 0;
  }

  private prepareSome(cells: number): boolean {
    for (const { board } of this.navMaps) if (!board.kinds.prepareSome(cells)) return false;
    return true;
  }

  private shutdown(): void {
    for (const nav of this.navMaps) nav.destroy();
    this.navMaps = [];
  }

  /** A scene that is removed fires "destroy" with no "shutdown". */
  private destroy(): void {
    this.shutdown();
    this.listen("off");
  }
}

function isGone(nav: NavMap): boolean {
  return nav.board.isGone();
}
