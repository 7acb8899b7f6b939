export * from "./core.js";
export { loadTiledMap } from "./scene/loader/load-tiled-map.js";
export type { DebugOptions, DebugOverlay } from "./scene/overlay/debug-overlay.js";
export type { Explanation } from "./tiled/map-reader.js";
