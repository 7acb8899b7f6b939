import type { Bound } from "../search/estimate.js";

/** The closeness of a landmark to itself. It falls by 1 for each quantum of cost; 0 is that far or farther, or no way. */
export const AT_LANDMARK = 0xffff;

/** For each cell and each landmark, how close the cell is to it. One cell's values lie together, in one cache line or two. */
export class LandmarkTables {
  readonly count: number;
  readonly closeness: Uint16Array;
  /** For each table, 0 while it may not be used, else a number that changes whenever the table does. */
  readonly editions: Int32Array;
  /** The cost that one unit of closeness stands for: a power of two, so that whole costs are stored exactly. */
  quantum = 1;
  /** Whether any value has lost something to rounding. */
  isRounded = false;

  constructor(idCount: number, count: number) {
    this.count = count;
    this.closeness = new Uint16Array(idCount * count);
    this.editions = new Int32Array(count);
  }

  /** Whether a way to the landmark at this cost is as cheap as the one that the table knows, as far as it can tell. */
  matches(table: number, id: number, cost: number): boolean {
    const closeness = AT_LANDMARK - Math.floor(cost / this.quantum);
    return closeness > 0 && closeness >= this.closeness[id * this.count + table];
  }

  store(table: number, id: number, cost: number): void {
    const quanta = Math.floor(cost / this.quantum);
    if (quanta * this.quantum !== cost) this.isRounded = true;
    this.closeness[id * this.count + table] = AT_LANDMARK - quanta;
  }

  /** Rounded down; Infinity where the table knows no way. */
  costAt(table: number, id: number): number {
    const closeness = this.closeness[id * this.count + table];
    return closeness === 0 ? Infinity : (AT_LANDMARK - closeness) * this.quantum;
  }
}

/** How many tables one query reads. More give a better bound, and take longer to read. */
const TABLES_IN_USE = (globalThis as any).K ?? 6;

/**
 * A goal that is closer to a landmark than a cell is lies at least the difference away from that cell.
 * Where every route can be walked back at the same cost, that holds the other way round too.
 */
export class LandmarkBound implements Bound {
  readonly coarseness: number;
  private readonly tables: LandmarkTables;
  /** Four numbers for each table in use: its index, its sign, the goals' signed closeness, and its edition. */
  private readonly picks: number[] = [];

  constructor(tables: LandmarkTables, start: number, goals: readonly number[], isSymmetric: boolean) {
    const { closeness, count, editions } = tables;
    const { picks } = this;
    this.tables = tables;
    this.coarseness = tables.isRounded ? tables.quantum : 0;
    const rounding = tables.isRounded ? 1 : 0;
    const gains: number[] = [];

    for (let table = 0; table < count; table++) {
      if (editions[table] === 0) continue;
      let least = AT_LANDMARK;
      let most = 0;
      for (const goal of goals) {
        least = Math.min(least, closeness[goal * count + table]);
        most = Math.max(most, closeness[goal * count + table]);
      }
      const here = closeness[start * count + table];
      const sign = isSymmetric && here - most > least - here ? -1 : 1;
      const atGoals = (sign > 0 ? least : 0 - most) - rounding;
      const gain = atGoals - sign * here;

      // Keep the tables that say most about the start, by replacing the worst one kept.
      let slot = gains.length;
      if (slot === TABLES_IN_USE) {
        slot = 0;
        for (let other = 1; other < TABLES_IN_USE; other++) if (gains[other] < gains[slot]) slot = other;
        if (gain <= gains[slot]) continue;
      }
      gains[slot] = gain;
      picks[4 * slot] = table;
      picks[4 * slot + 1] = sign;
      picks[4 * slot + 2] = atGoals;
      picks[4 * slot + 3] = editions[table];
    }
  }

  at(id: number): number {
    const { picks, tables } = this;
    const { closeness } = tables;
    const row = id * tables.count;
    let best = 0;
    for (let slot = 0; slot < picks.length; slot += 4) {
      const excess = (picks[slot + 2] - Math.imul(picks[slot + 1], closeness[row + picks[slot]]) - best) | 0;
      // The larger of the two, without a branch.
      best += excess & ~(excess >> 31);
    }
    return best * tables.quantum;
  }

  revalidate(): void {
    const { picks } = this;
    for (let slot = picks.length - 4; slot >= 0; slot -= 4) {
      if (this.tables.editions[picks[slot]] !== picks[slot + 3]) picks.splice(slot, 4);
    }
  }
}
