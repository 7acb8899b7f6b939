import type { StepGraph } from "../grid/step-graph.js";
import type { Bound } from "../search/estimate.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import { CornerGraph } from "./corner-graph.js";
import { CornerMap } from "./corner-map.js";
import { CornerSearch } from "./corner-search.js";
import { EvenGround } from "./even-ground.js";
import { LandmarkBound } from "./landmark-bound.js";
import { Landmarks, SLICE } from "./landmarks.js";

/** What tables and corners may take: so much for each cell, and so much in all. */
const BYTES_PER_CELL = 66;
const MAX_BYTES = 128 * 2 ** 20;
/** What the corner graph takes, as a rule: for its index, and for a corner's record and edges. */
const CORNER_BYTES_PER_CELL = 8;
const BYTES_PER_CORNER = 64;
const MAX_TABLES = 16;
/** Where corners are so many that fewer tables fit beside them, the tables are worth more than the corners. */
const MIN_TABLES_WITH_CORNERS = 4;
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
  private cornerMap: CornerMap | undefined;
  private corners: CornerGraph | undefined;
  /** The cells that queries have expanded since the map became dearer than the tables believe. */
  private spentSinceRise = 0;
  /** Whether queries pay for upkeep. They need not where someone calls `work` in the background. */
  chargesQueries = false;
  /** Upkeep that queries owe, in cells. */
  private debt = 0;

  constructor(graph: StepGraph, pool: ExplorerPool) {
    this.graph = graph;
    this.pool = pool;
    this.graphVersion = graph.changes.version;
  }

  /** How far two cells' bounds can disagree with the step between them, through rounding. */
  get coarseness(): number {
    return this.landmarks?.coarseness ?? 0;
  }

  /** Catches up with the graph, so that nothing stale is used. */
  sync(): void {
    const { changes } = this.graph;
    if (this.graphVersion === changes.version) return;
    const changed = changes.since(this.graphVersion);
    this.graphVersion = changes.version;
    if (changed) {
      this.evenGround?.update(changed);
      this.cornerMap?.update(changed);
      this.corners?.update(changed);
      this.landmarks?.update(changed);
    } else {
      this.cornerMap = this.evenGround = undefined;
    }
    if (!changed || this.landmarks?.isSwamped) this.landmarks = this.corners = undefined;
    // A cell keeps its node when it stops being a corner, so after many edits the nodes are numbered anew.
    if (this.corners && this.corners.nodeCount > 1.25 * this.corners.map.cornerCount + 1024) this.corners = undefined;
    this.corners?.useTables(this.landmarks?.usable ?? []);
  }

  /** Does about `cells` cells of building and mending. Returns true when none is left. */
  work(cells: number): boolean {
    this.sync();
    do {
      if (!this.workSlice()) return true;
      this.corners?.useTables(this.landmarks?.usable ?? []);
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
    if (this.chargesQueries) this.debt += Math.min(expanded, MAX_CHARGE);
    if (this.debt < SLICE) return;
    this.work(this.debt);
    this.debt = 0;
  }

  boundFor(start: number, goals: readonly number[]): Bound | undefined {
    const { graph } = this;
    const tables = this.landmarks?.usable;
    if (!tables?.length) return undefined;
    // The tables know nothing of a blocked cell, so a neighbour chooses among them in its place.
    let judge = start;
    if (graph.costs[start] === Infinity) graph.forEachStep(start, (next) => (judge = next));
    return new LandmarkBound(graph, tables, judge, goals);
  }

  cornerSearch(start: number, goals: readonly number[]): CornerSearch | undefined {
    const { graph, corners } = this;
    const applies = corners && goals.length <= MAX_CORNER_GOALS && graph.costs[start] < Infinity;
    return applies && CornerGraph.suits(graph) ? new CornerSearch(corners, start, goals) : undefined;
  }

  /** Returns false if there was nothing to do. */
  private workSlice(): boolean {
    const { graph } = this;
    const { idCount } = graph.lattice;
    const cornersSuit = CornerGraph.suits(graph);
    if (cornersSuit && (this.cornerMap ??= new CornerMap(graph)).work(SLICE)) return true;

    const cornerCount = cornersSuit ? this.cornerMap!.cornerCount : 0;
    const usesCorners = cornersSuit && affordableTables(idCount, cornerCount) >= MIN_TABLES_WITH_CORNERS;
    const tableCount = affordableTables(idCount, usesCorners ? cornerCount : 0);
    if (tableCount > 0) this.landmarks ??= new Landmarks(graph, this.pool, tableCount);
    if (usesCorners) this.corners ??= new CornerGraph(graph, this.cornerMap!, this.landmarks!.count);
    else if (!graph.metric.hasIdleTurns) this.evenGround ??= new EvenGround(graph);

    // Tables are built again once queries on a dearer map have done twice the work that building takes.
    if (this.landmarks && this.spentSinceRise > 2 * this.landmarks.count * graph.census.openCells) {
      this.spentSinceRise = 0;
      this.landmarks.renew();
    }
    return (this.landmarks?.work() || this.corners?.work(SLICE)) ?? false;
  }
}

/** A table takes four bytes for each cell, and four more for each corner. */
function affordableTables(idCount: number, cornerCount: number): number {
  const forCorners = cornerCount > 0 ? CORNER_BYTES_PER_CELL * idCount + BYTES_PER_CORNER * cornerCount : 0;
  const spare = Math.min(BYTES_PER_CELL * idCount, MAX_BYTES) - forCorners;
  return Math.min(MAX_TABLES, Math.floor(spare / (4 * (idCount + cornerCount))));
}
