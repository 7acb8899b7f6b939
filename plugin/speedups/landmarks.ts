import type { StepGraph } from "../grid/step-graph.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import type { Explorer } from "../search/explorer.js";
import { Floor, type Shortcut } from "./floor.js";
import { LandmarkSites, sampleRegions } from "./landmark-sites.js";
import { AT_LANDMARK, LandmarkTables } from "./landmark-tables.js";

/** Resumable work. Each `yield` stands for about `SLICE` expansions. */
type Chore = Generator<void, void>;

export const SLICE = 256;
/** About how many array entries can be copied or cleared in a slice. */
const ENTRIES_PER_SLICE = 4096;
/** A repair of this many cells or fewer is made at once, ahead of longer ones. */
const QUICK_REPAIR = 48;

/**
 * Builds landmark tables (Goldberg and Harrelson, 2005) on the floor, and keeps them true. A shortcut takes every table
 * out of use until it has been checked, and mended where the shortcut brought cells closer.
 */
export class Landmarks {
  readonly tables: LandmarkTables;
  /** The cells that have become dearer since the tables were begun. They make the bounds weaker, never wrong. */
  rises = 0;
  private readonly graph: StepGraph;
  private readonly pool: ExplorerPool;
  private readonly floor: Floor;
  private readonly shortcuts: Shortcut[] = [];
  /** For each table, how many of the shortcuts it has taken in; undefined while it is being worked on, or unbuilt. */
  private readonly mended: (number | undefined)[];
  private building: Chore | undefined;
  /** The work on one table. It comes before the rest of `building`. */
  private mending: Chore | undefined;
  private lastEdition = 0;

  constructor(graph: StepGraph, pool: ExplorerPool, count: number) {
    this.graph = graph;
    this.pool = pool;
    this.floor = new Floor(graph);
    this.tables = new LandmarkTables(graph.costs.length, count);
    this.mended = Array.from({ length: count }, () => undefined);
    this.building = this.buildAll();
  }

  /** Whether more shortcuts wait than it is worth mending tables for. */
  get isSwamped(): boolean {
    return this.shortcuts.length > 1024 + this.graph.costs.length / 4;
  }

  /** Builds the tables again, one at a time, for the map as it is now. The others stay in use meanwhile. */
  renew(): void {
    this.building ??= this.buildAll();
  }

  update(changed: readonly number[]): void {
    const { floor, shortcuts, graph, mended } = this;
    const known = shortcuts.length;
    for (const id of changed) {
      floor.lower(id, shortcuts);
      if (graph.costs[id] > floor.costs[id] || graph.backSteps[id] !== floor.backSteps[id]) this.rises++;
    }
    if (shortcuts.length === known) return;
    this.tables.editions.fill(0);
    if (shortcuts.length - known > SLICE) return;
    this.pool.use((explorer) => {
      for (let table = 0; table < mended.length; table++) {
        if (mended[table] !== known) continue;
        this.beginMending(explorer, table, [], known);
        if (explorer.run(QUICK_REPAIR)) this.finish(table, shortcuts.length);
      }
    });
  }

  /** Does one slice of work. Returns false if there was none to do. */
  work(): boolean {
    if (!this.mending && this.shortcuts.length > 0) {
      // The table that has waited longest goes first.
      const oldest = Math.min(...this.mended.map((count) => count ?? Infinity));
      if (oldest < this.shortcuts.length) this.mending = this.mend(this.mended.indexOf(oldest), [], oldest);
      this.dropShortcuts(oldest);
    }
    if (this.mending) {
      if (this.mending.next().done) this.mending = undefined;
      return true;
    }
    if (!this.building) return false;
    if (this.building.next().done) this.building = undefined;
    return true;
  }

  /** Only between two repairs, since one that is under way counts on the numbering. */
  private dropShortcuts(count: number): void {
    if (count < this.shortcuts.length) return;
    this.shortcuts.length = 0;
    this.mended.forEach((taken, table) => (this.mended[table] = taken === undefined ? undefined : 0));
  }

  private *buildAll(): Chore {
    const { graph, tables } = this;
    const { idCount } = graph.lattice;
    this.rises = 0;
    for (let start = 0; start < idCount; start += ENTRIES_PER_SLICE) {
      this.floor.copy(start, start + ENTRIES_PER_SLICE);
      yield;
    }
    const samples = sampleRegions(graph);
    let sites = yield* this.scout(samples);
    const chooser = new LandmarkSites(samples);
    const isRenewal = this.lastEdition > 0;
    for (let table = 0; table < tables.count; table++) {
      this.mended[table] = undefined;
      tables.editions[table] = 0;
      for (let id = 0; isRenewal && id < idCount; id++) {
        tables.closeness[id * tables.count + table] = 0;
        if (id % ENTRIES_PER_SLICE === 0) yield;
      }
      this.mending = this.mend(table, sites, undefined);
      yield;
      sites = chooser.after((id) => tables.costAt(table, id));
    }
  }

  /** Measures the map from any cell of each region, to scale the tables. Returns the cells farthest from there. */
  private *scout(samples: readonly (readonly number[])[]): Generator<void, number[]> {
    const explorer = this.pool.borrow();
    explorer.begin({ ways: this.floor, backwards: true });
    for (const ids of samples) explorer.seed(ids[0], 0);
    while (!explorer.run(SLICE)) yield;
    const sites = new LandmarkSites(samples).after((id) => explorer.costOf(id));
    if (this.lastEdition === 0) {
      const quantile = (valueAt: (id: number) => number, share: number): number => {
        const values = Float64Array.from(samples.flat(), valueAt).filter((value) => value > 0 && value < Infinity);
        return values.toSorted()[Math.floor(values.length * share)] ?? 1;
      };
      // Nearly every cost between two cells should fit, but a few very dear cells must not blur all the others.
      const fitting = (2.2 * quantile((id) => explorer.costOf(id), 0.95)) / AT_LANDMARK;
      const wanted = Math.min(fitting, quantile((id) => this.floor.costs[id], 0.5) / 2);
      let quantum = 1;
      while (quantum < wanted) quantum *= 2;
      while (quantum / 2 >= wanted && quantum > Number.MIN_VALUE) quantum /= 2;
      this.tables.quantum = quantum;
    }
    this.pool.giveBack(explorer);
    return sites;
  }

  /** Spreads cheaper ways through one table: from new landmarks, or from the shortcuts numbered `first` and later. */
  private *mend(table: number, sites: readonly number[], first: number | undefined): Chore {
    const explorer = this.pool.borrow();
    const taken = this.shortcuts.length;
    this.mended[table] = undefined;
    this.beginMending(explorer, table, sites, first ?? taken);
    while (!explorer.run(SLICE)) yield;
    this.pool.giveBack(explorer);
    this.finish(table, taken);
  }

  private beginMending(explorer: Explorer, table: number, sites: readonly number[], first: number): void {
    const { tables, shortcuts } = this;
    // It goes on through ties too: a stored value is rounded down, so the true one behind a tie may have fallen.
    const onTake = (id: number): boolean => {
      if (!tables.matches(table, id, explorer.costs[id])) return false;
      tables.store(table, id, explorer.costs[id]);
      return true;
    };
    explorer.begin({ ways: this.floor, backwards: true, onTake });
    for (const id of sites) explorer.seed(id, 0);
    for (let index = first; index < shortcuts.length; index++) {
      const { from, to, cost } = shortcuts[index];
      const total = cost + tables.costAt(table, to);
      if (tables.matches(table, from, total)) explorer.seed(from, total);
    }
  }

  private finish(table: number, taken: number): void {
    this.mended[table] = taken;
    this.lastEdition++;
    if (taken === this.shortcuts.length) this.tables.editions[table] = this.lastEdition;
  }
}
