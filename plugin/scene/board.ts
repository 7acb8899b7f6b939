import type * as Phaser from "phaser";
import { Crowd } from "../crowd/crowd.js";
import type { Cell } from "../grid/cell.js";
import type { Grid } from "../grid/grid.js";
import type { Walker } from "./agent/walker.js";
import type { FrameBudget } from "./budget/frame-budget.js";
import { EditedArea } from "./edited-area.js";
import { type Point, Scratch } from "./figure.js";
import type { NavMapOptions } from "./nav-map.js";
import { type Layout, layoutOf } from "./tilemap/layout.js";
import { Projection } from "./tilemap/projection.js";
import { TilemapGrid } from "./tilemap/tilemap-grid.js";
import { UnitKinds } from "./unit-kinds.js";

/** A cell away from the origin: if neither has moved on the screen, no cell has. */
const FAR = 64;

/** All that stands behind one NavMap, and its work in each frame. */
export class Board {
  readonly map: Phaser.Tilemaps.Tilemap;
  readonly budget: FrameBudget;
  readonly layout: Layout;
  readonly projection: Projection;
  readonly cells: TilemapGrid;
  readonly grid: Grid;
  readonly kinds: UnitKinds;
  readonly walkers = new Map<Point, Walker>();
  /** What to call when the map goes: they settle promises and remove overlays. */
  readonly endings = new Set<() => void>();
  /** Game time in seconds: since the first move, and in this frame. */
  readonly clock = { now: 0, seconds: 0, timeScale: 1 };
  destroyed = false;
  /** The walkers that have work in each frame. One that stands idle costs nothing, unless it is solid. */
  private awake: Walker[] = [];
  private solids: Crowd | undefined;
  private edited: EditedArea | undefined;
  private readonly pins = [0, FAR].map((index) => ({ index, x: 0, y: 0 }));
  private readonly probe = new Scratch();

  constructor(map: Phaser.Tilemaps.Tilemap, budget: FrameBudget, options: NavMapOptions) {
    this.map = map;
    this.budget = budget;
    this.layout = layoutOf(map);
    this.projection = new Projection(map, this.layout);
    this.cells = new TilemapGrid(map, this.layout, options);
    this.grid = this.cells.grid;
    try {
      this.kinds = new UnitKinds(this.grid, this.projection, options);
    } catch (error) {
      this.cells.destroy();
      throw error;
    }
    this.grid.beforeRead = () => this.cells.flushInFrame();
  }

  get crowd(): Crowd {
    return (this.solids ??= new Crowd(this.grid));
  }

  /** Phaser announces no destroyed map, so this is where one is noticed. */
  isGone(): boolean {
    if (!this.map.scene) this.destroy();
    return this.destroyed;
  }

  /** Every query starts here, to see the latest tile edits. */
  refresh(): this {
    if (this.isGone()) throw new Error("This NavMap's scene or map has ended. Call pathfinding.add(map) in create().");
    this.cells.flush();
    return this;
  }

  wake(walker: Walker): void {
    if (!walker.isAwake) this.awake.push(walker);
    walker.isAwake = true;
  }

  /** The walkers of one frame mostly ask about the same edits, and share the answer. */
  editedSince(version: number): EditedArea {
    const { edited, grid } = this;
    return edited?.since === version && edited.until === grid.version
      ? edited
      : (this.edited = new EditedArea(grid, version));
  }

  /** The cells of the solid walkers that pass a test. */
  cellsHeld(test: (walker: Walker) => boolean): Cell[] {
    const cells: Cell[] = [];
    for (const other of this.awake) {
      if (other.member && !other.destroyed && test(other)) cells.push(...other.kind.finder.footprint(other.locate()));
    }
    return cells;
  }

  moveWalkers(seconds: number, timeScale: number): void {
    const { awake, clock } = this;
    if (awake.length === 0) return;
    clock.now += seconds;
    clock.seconds = seconds;
    clock.timeScale = timeScale;
    if (this.hasShifted()) for (const walker of awake) walker.followMap();
    // Handlers may wake more walkers, who start in the next frame.
    let allHaveWork = true;
    for (let index = 0, count = awake.length; index < count; index++) {
      const walker = awake[index];
      walker.advance();
      allHaveWork &&= walker.hasWork;
    }
    if (!allHaveWork) this.awake = awake.filter((walker) => (walker.isAwake = walker.hasWork));
  }

  destroy(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    for (const walker of this.walkers.values()) walker.destroy();
    for (const end of this.endings) end();
    this.endings.clear();
    this.cells.destroy();
    this.grid.beforeRead = undefined;
    this.kinds.prepared.length = 0;
  }

  /** Whether the map's layers were moved or scaled since the last call. */
  private hasShifted(): boolean {
    const { probe } = this;
    let shifted = false;
    for (const pin of this.pins) {
      this.projection.centerInto(pin.index, pin.index, probe);
      shifted ||= probe.x !== pin.x || probe.y !== pin.y;
      pin.x = probe.x;
      pin.y = probe.y;
    }
    return shifted;
  }
}
