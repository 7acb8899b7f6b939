import type { UnitGraph } from "../../grid/graph/unit-graph.js";
import type { Batch } from "../../search/batch.js";
import type { LowerBound } from "../../search/heuristic.js";
import { AT_LANDMARK, type LandmarkTable } from "./landmark-table.js";

/** How many tables one query reads. More give a better bound, and take longer to read. */
const TABLES_READ = 6;
const TABLES_READ_EACH_WAY = 4;

/** A table in use, and the goals' closeness in it. */
interface Pick {
  readonly closeness: Int32Array;
  readonly atGoals: number;
}

/**
 * A cell that is closer to a landmark than the goal is lies at least the difference away from the goal.
 * Where a route costs the same both ways but for its two ends, the same holds for a cell that is farther.
 */
export class LandmarkBound implements LowerBound {
  private readonly quantum: number;
  private readonly costs: Float64Array;
  /** The tables that say most about the start: of landmarks behind it, and of landmarks beyond the goals. */
  private readonly behind: Pick[] = [];
  private readonly beyond: Pick[] = [];
  private readonly goalCost: number;

  constructor(graph: UnitGraph, tables: readonly LandmarkTable[], start: number, goals: readonly number[]) {
    const { costs, metric, statistics } = graph;
    const isReversible = graph.isTwoWay && (statistics.isEven || !metric.hasDiagonals);
    this.quantum = tables[0].quantum;
    this.costs = costs;
    this.goalCost = goals.reduce((least, goal) => Math.min(least, costs[goal]), Infinity);
    const count = isReversible ? TABLES_READ_EACH_WAY : TABLES_READ;
    const behind = pickTables(tables, count, start, goals, true, false);
    const beyond = isReversible ? pickTables(tables, count, start, goals, false, true) : [];
    for (let slot = 0; slot < behind.length; slot += 3) {
      this.behind.push({ closeness: tables[behind[slot]].closeness, atGoals: behind[slot + 2] });
      if (isReversible) this.beyond.push({ closeness: tables[beyond[slot]].closeness, atGoals: beyond[slot + 1] });
    }
  }

  raise({ ids, h, count }: Batch): void {
    const { behind, beyond, quantum } = this;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      let nearer = 0;
      for (let slot = 0; slot < behind.length; slot++)
        nearer = larger(nearer, behind[slot].closeness[id] - behind[slot].atGoals);
      let farther = 0;
      for (let slot = 0; slot < beyond.length; slot++)
        farther = larger(farther, beyond[slot].atGoals - beyond[slot].closeness[id]);
      let bound = nearer * quantum;
      if (farther > 0) bound = Math.max(bound, farther * quantum + (this.goalCost - this.costs[id]));
      if (bound > h[index]) h[index] = bound;
    }
  }
}

/** Of two whole numbers, without a branch. */
export function larger(a: number, b: number): number {
  const excess = (b - a) | 0;
  return (a + (excess & ~(excess >> 31))) | 0;
}

/**
 * The `count` tables that give the best bound at the start, from landmarks `behind` it, `beyond` the goals, or both.
 * Each pick is three numbers: the table's index, and the least and the most closeness that a goal may have.
 */
export function pickTables(
  tables: readonly LandmarkTable[],
  count: number,
  start: number,
  goals: readonly number[],
  behind: boolean,
  beyond: boolean,
): number[] {
  const picks: number[] = [];
  const gains: number[] = [];
  let worst = 0;
  for (let index = 0; index < tables.length; index++) {
    const { closeness, isRounded } = tables[index];
    let least = AT_LANDMARK;
    let most = 0;
    for (let goal = 0; goal < goals.length; goal++) {
      least = Math.min(least, closeness[goals[goal]] - +isRounded);
      most = Math.max(most, closeness[goals[goal]] + +isRounded);
    }
    const gain = larger(
      behind ? closeness[start] - most : -AT_LANDMARK,
      beyond ? least - closeness[start] : -AT_LANDMARK,
    );
    if (gains.length === count && gain <= gains[worst]) continue;
    const slot = gains.length < count ? gains.length : worst;
    gains[slot] = gain;
    picks[3 * slot] = index;
    picks[3 * slot + 1] = least;
    picks[3 * slot + 2] = most;
    for (let other = 0; other < gains.length; other++) if (gains[other] < gains[worst]) worst = other;
  }
  return picks;
}
