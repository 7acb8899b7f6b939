import type { StepGraph } from "../grid/step-graph.js";
import type { Bound } from "../search/estimate.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import { CornerGraph } from "./corner-graph.js";
import { EvenGround } from "./even-ground.js";
import { CornerSearch } from "./corner-search.js";
import { LandmarkBound } from "./landmark-bound.js";
import { Landmarks, SLICE } from "./landmarks.js";

/** At four bytes a cell each. Where corners serve, a table counts twice, and the corners need room too. */
const TABLES = 16;
const TABLES_WITH_CORNERS = 12;
/** How many of them one query reads. */
const TABLES_READ = 8;
const TABLES_READ_FOR_CORNERS = 4;
const MAX_TABLE_BYTES = 64 * 2 ** 20;
/** Tying a goal into the corner graph is not worth it for more goals than this. */
const MAX_CORNER_GOALS = 8;
/** The most upkeep that one query pays for, in cells. */
const MAX_CHARGE = 16_384;

/** All the prepared data of one kind of unit, and its upkeep. Whatever is not ready is simply not used. */
export class Speedups {
  /** Undefined where a turn can cost nothing extra, since one order of steps is then not enough. */
  evenGround: EvenGround | undefined;
  private readonly graph: StepGraph;
  private readonly pool: ExplorerPool;
  private graphVersion: number;
  private landmarks: Landmarks | undefined;
  private corners: CornerGraph | undefined;
  /** The cells that queries have expanded since the map became dearer than the tables believe. */
  private spentSinceRise = 0;
  /** Upkeep that queries owe, in cells. */
  private debt = 0;

  constructor(graph: StepGraph, pool: ExplorerPool) {
    this.graph = graph;
    this.pool = pool;
    this.graphVersion = graph.changes.version;
  }

  /** Catches up with the graph, so that nothing stale is used. */
  sync(): void {
    const { changes } = this.graph;
    if (this.graphVersion === changes.version) return;
    const changed = changes.since(this.graphVersion);
    this.graphVersion = changes.version;
    if (changed) {
      this.evenGround?.update(changed);
      this.corners?.update(changed);
      this.landmarks?.update(changed);
    } else {
      this.corners = this.evenGround = undefined;
    }
    if (!changed || this.landmarks?.isSwamped) this.landmarks = undefined;
  }

  /** Does about `cells` cells of building and mending. Returns true when none is left. */
  work(cells: number): boolean {
    const { graph } = this;
    this.sync();
    const cornersSuit = CornerGraph.suits(graph);
    if (cornersSuit) this.corners ??= new CornerGraph(graph);
    else if (!graph.metric.hasIdleTurns) this.evenGround ??= new EvenGround(graph);
    if (!this.landmarks) {
      const affordable = Math.floor(MAX_TABLE_BYTES / (4 * graph.costs.length));
      const count = Math.min(cornersSuit ? TABLES_WITH_CORNERS : TABLES, affordable);
      if (count > 1) this.landmarks = new Landmarks(graph, this.pool, count);
    }
    if (this.landmarks && this.hasGoneWeak(this.landmarks)) {
      this.spentSinceRise = 0;
      this.landmarks.renew();
    }
    do {
      if (!this.corners?.work(SLICE) && !this.landmarks?.work()) return true;
      cells -= SLICE;
    } while (cells > 0);
    return false;
  }

  /**
   * Has a query pay for upkeep, in proportion to its own work. So the speed-ups recover after edits even where nothing
   * runs in the background, and the faster queries are, the less they pay.
   */
  charge(expanded: number): void {
    if (this.landmarks?.hasRises) this.spentSinceRise += expanded;
    this.debt += Math.min(expanded, MAX_CHARGE);
    if (this.debt < SLICE) return;
    this.work(this.debt);
    this.debt = 0;
  }

  boundFor(start: number, goals: readonly number[], byCorners: boolean): Bound | undefined {
    const { graph } = this;
    const tables = this.landmarks?.usable;
    if (!tables?.length) return undefined;
    // The tables know nothing of a blocked cell, so a neighbour chooses among them in its place.
    let judge = start;
    if (graph.costs[start] === Infinity) graph.forEachStep(start, (next) => (judge = next));
    return new LandmarkBound(graph, tables, byCorners ? TABLES_READ_FOR_CORNERS : TABLES_READ, judge, goals);
  }

  cornerSearch(start: number, goals: readonly number[]): CornerSearch | undefined {
    const { graph, corners } = this;
    const applies = corners?.isReady && goals.length <= MAX_CORNER_GOALS && graph.costs[start] < Infinity;
    return applies && CornerGraph.suits(graph) ? new CornerSearch(corners, start, goals) : undefined;
  }

  /** Tables are built again once queries on a dearer map have done twice the work that building takes. */
  private hasGoneWeak({ count }: Landmarks): boolean {
    return this.spentSinceRise > 2 * count * this.graph.census.openCells;
  }
}
