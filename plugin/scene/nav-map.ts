import type * as Phaser from "phaser";
import type { Cell, Point } from "../grid/cell.js";
import type { Grid } from "../grid/grid.js";
import { pointsAhead } from "../movement/agents/way-ahead.js";
import type { KindOptions } from "../movement/kinds/unit-kinds.js";
import type { WorldOptions } from "../movement/world/world-options.js";
import { World } from "../movement/world/world.js";
import type { MapOptions } from "../tiled/rules/map-options.js";
import { type DebugOptions, DebugOverlay } from "./overlay/debug-overlay.js";
import type { SceneHost } from "./sprites/scene-host.js";
import type { Movable } from "./sprites/sprite-driver.js";

interface LockstepOption {
  /** Leaves the updates to the game, which calls `nav.update(ms)`, and counts their work in cells. Default false. */
  readonly lockstep?: boolean;
}

/** For a Tilemap: what tiles mean, and what holds for every unit. */
export interface NavMapOptions extends MapOptions, KindOptions, LockstepOption {}

/** For a Grid: where its cells lie, and what holds for every unit. */
export interface NavGridOptions extends WorldOptions, LockstepOption {}

/** A World that is bound to a scene. Made by `this.pathfinding.add(map)`. */
export class NavMap<Source extends Phaser.Tilemaps.Tilemap | undefined = Phaser.Tilemaps.Tilemap> extends World<
  Movable,
  Phaser.GameObjects.GameObject | Phaser.GameObjects.Group
> {
  /** The tilemap that it reads; undefined if it was made of a Grid. */
  readonly map: Source;
  private readonly host: SceneHost;
  private overlay: DebugOverlay | undefined;

  /** @internal */
  constructor(map: Source, grid: Grid, host: SceneHost, options: KindOptions) {
    super(grid, options, host);
    this.map = map;
    this.host = host;
  }

  /** Draws what the plugin believes over the map, until the overlay's `destroy()`. It replaces an earlier one. */
  debug(options?: DebugOptions): DebugOverlay {
    const { host } = this;
    const { grid, agents, endings } = this.simulation.refresh();
    const routes = (): Point[][] => [...agents.values()].filter(({ order }) => order).map(pointsAhead);
    const cells = { grid, explain: (cell: Cell) => host.explain(grid, cell) };
    const overlay = new DebugOverlay({ scene: host.scene, cells, projection: host.projection, routes }, options);
    this.removeOverlay();
    this.overlay = overlay;
    endings.add(this.removeOverlay);
    return overlay;
  }

  private readonly removeOverlay = (): void => this.overlay?.destroy();
}
