import type { Point } from "./grid/cell.js";
import type { Agent as CoreAgent } from "./movement/world/agent.js";
import type { Movable } from "./scene/sprites/sprite-driver.js";

export * from "./core.js";
export { loadTiledMap } from "./scene/loader/load-tiled-map.js";
export type { NavGridOptions, NavMap, NavMapOptions } from "./scene/nav-map.js";
export type { DebugOptions, DebugOverlay } from "./scene/overlay/debug-overlay.js";
export { PathfindingPlugin } from "./scene/pathfinding-plugin.js";
export type { Movable };

/** The core's Agent, whose sprite is a game object unless you say otherwise. */
export type Agent<Sprite extends Point = Movable> = CoreAgent<Sprite>;
