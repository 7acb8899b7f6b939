import type { StepGraph } from "../grid/step-graph.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import type { Explorer } from "../search/explorer.js";
import { Floor, type Shortcut } from "./floor.js";
import { farthestSite, sampleRegions, siteOnRim } from "./landmark-sites.js";
import { AT_LANDMARK, LandmarkTable } from "./landmark-table.js";

/** Resumable work. Each `yield` stands for about `SLICE` expansions. */
type Chore<T = void> = Generator<void, T>;

export const SLICE = 256;
/** About how many cells of the floor can be copied in a slice. */
const COPIES_PER_SLICE = 4096;
/** A repair of this many cells or fewer is made at once, ahead of longer ones. */
const QUICK_REPAIR = 48;

/**
 * Builds landmark tables (Goldberg and Harrelson, 2005) on the floor, and keeps them true. A shortcut takes every table
 * out of use until it has been checked, and mended where the shortcut brought cells closer.
 */
export class Landmarks {
  /** The tables that are true of the map as it is. Another array whenever any of them has changed. */
  usable: LandmarkTable[] = [];
  /** How far two cells' bounds can disagree with the step between them, through rounding. */
  coarseness = 0;
  /** Whether cells have become dearer since the tables were begun. That makes the bounds weaker, never wrong. */
  hasRises = false;
  readonly count: number;
  private readonly graph: StepGraph;
  private readonly pool: ExplorerPool;
  private readonly floor: Floor;
  private readonly tables: LandmarkTable[] = [];
  private readonly shortcuts: Shortcut[] = [];
  private quantum = 0;
  private building: Chore | undefined;
  /** The work on one table. It comes before the rest of `building`. */
  private spreading: Chore | undefined;

  constructor(graph: StepGraph, pool: ExplorerPool, count: number) {
    this.graph = graph;
    this.pool = pool;
    this.count = count;
    this.floor = new Floor(graph);
    this.renew();
  }

  /** Whether more shortcuts wait than it is worth mending tables for. */
  get isSwamped(): boolean {
    return this.shortcuts.length > 1024 + this.graph.costs.length / 16;
  }

  /** Builds the tables for the map as it is now. Each old one stays in use until its successor is ready. */
  renew(): void {
    this.building ??= this.buildAll();
  }

  update(changed: readonly number[]): void {
    const { floor, shortcuts, graph } = this;
    const known = shortcuts.length;
    for (const id of changed) {
      floor.lower(id, shortcuts);
      this.hasRises ||= graph.costs[id] > floor.costs[id] || graph.steps[id] !== floor.steps[id];
    }
    if (shortcuts.length === known) return;
    this.pool.use((explorer) => {
      for (const table of shortcuts.length - known <= SLICE ? this.usable : []) {
        this.beginSpreading(explorer, table, []);
        if (explorer.run(QUICK_REPAIR)) table.mended = shortcuts.length;
      }
    });
    this.takeStock();
  }

  /** Does one slice of work. Returns false if there was none to do. */
  work(): boolean {
    if (!this.spreading && this.usable.length < this.tables.length) {
      const table = this.tables.reduce((oldest, other) => (other.mended < oldest.mended ? other : oldest));
      // On a map that never rests, mending alone could go on for ever, so building gets its turn too.
      if (!this.building || this.usable.length === 0)
        this.spreading = this.spread(table, [], this.tables.indexOf(table));
    }
    if (this.spreading) {
      if (!this.spreading.next().done) return true;
      this.spreading = undefined;
      this.takeStock();
    } else if (!this.building) {
      return false;
    } else if (this.building.next().done) {
      this.building = undefined;
    }
    return true;
  }

  private takeStock(): void {
    const { tables, shortcuts } = this;
    this.usable = tables.filter((table) => table.mended === shortcuts.length);
    this.coarseness = this.usable.some((table) => table.isRounded) ? 2 * this.quantum : 0;
    if (this.spreading) return;
    const done = Math.min(shortcuts.length, ...tables.map((table) => table.mended));
    shortcuts.splice(0, done);
    for (const table of tables) table.mended -= done;
  }

  private *buildAll(): Chore {
    const { graph, tables, count } = this;
    const { lattice } = graph;
    this.hasRises = false;
    for (let start = 0; start < lattice.idCount; start += COPIES_PER_SLICE) {
      this.floor.copy(start, start + COPIES_PER_SLICE);
      yield;
    }
    const samples = sampleRegions(graph);
    this.quantum ||= yield* this.measure(samples);
    for (let index = 0; index < count; index++) {
      const fromNearest = (id: number): number => {
        let least = Infinity;
        for (let earlier = 0; earlier < index; earlier++) least = Math.min(least, tables[earlier].costAt(id));
        return least;
      };
      const isMazy = index > 0 && graph.census.isEven;
      const sites = samples.map((ids) =>
        isMazy ? farthestSite(ids, fromNearest) : siteOnRim(lattice, ids, index / count),
      );
      const table = new LandmarkTable(lattice.idCount, this.quantum, this.shortcuts.length);
      this.spreading = this.spread(table, sites, index);
      yield;
    }
  }

  /** Finds a quantum at which nearly every cost on the map fits, by a search from one cell of each region. */
  private *measure(samples: readonly (readonly number[])[]): Chore<number> {
    const explorer = this.pool.borrow();
    explorer.begin({ ways: this.floor });
    for (const ids of samples) explorer.seed(ids[0], 0);
    while (!explorer.run(SLICE)) yield;
    const quantile = (share: number, valueAt: (id: number) => number): number => {
      const values = Float64Array.from(samples.flat(), valueAt).filter((value) => value > 0 && value < Infinity);
      return values.toSorted()[Math.floor(values.length * share)] ?? 1;
    };
    const far = quantile(0.9, (id) => explorer.costOf(id));
    this.pool.giveBack(explorer);
    // Very dear cells must not blur the ordinary ones, even if the tables then end short of them.
    const wanted = Math.min((3 * far) / AT_LANDMARK, quantile(0.1, (id) => this.floor.costs[id]) / 1024);
    let quantum = 1;
    while (quantum < wanted) quantum *= 2;
    while (quantum / 2 > wanted) quantum /= 2;
    return quantum;
  }

  /** Spreads cheaper ways through a table, a new one from its landmarks or an old one from its shortcuts, and files it. */
  private *spread(table: LandmarkTable, sites: readonly number[], slot: number): Chore {
    const explorer = this.pool.borrow();
    const taken = this.shortcuts.length;
    this.beginSpreading(explorer, table, sites);
    while (!explorer.run(SLICE)) yield;
    this.pool.giveBack(explorer);
    table.mended = taken;
    this.tables[slot] = table;
  }

  private beginSpreading(explorer: Explorer, table: LandmarkTable, sites: readonly number[]): void {
    // It goes on through ties too: a stored value is rounded down, so the true one behind a tie may have fallen.
    const onTake = (id: number): boolean => {
      if (!table.matches(id, explorer.costs[id])) return false;
      table.store(id, explorer.costs[id]);
      return true;
    };
    explorer.begin({ ways: this.floor, onTake });
    for (const id of sites) explorer.seed(id, 0);
    for (const { from, to, cost } of this.shortcuts.slice(table.mended)) {
      const total = table.costAt(from) + cost;
      if (table.matches(to, total)) explorer.seed(to, total);
    }
  }
}
