import type { StepGraph } from "../grid/step-graph.js";
import type { Batch } from "../search/batch.js";
import type { Bound } from "../search/estimate.js";
import { AT_LANDMARK, type LandmarkTable } from "./landmark-table.js";

/** A table in use: for any cell, `sign · closeness − atGoals` is a bound in quanta. */
interface Pick {
  readonly closeness: Int32Array;
  readonly atGoals: number;
  /** That bound at the start. */
  readonly gain: number;
}

/**
 * A cell that is closer to a landmark than the goal is lies at least the difference away from the goal.
 * Where a route costs the same both ways but for its two ends, the same holds for a cell that is farther.
 */
export class LandmarkBound implements Bound {
  readonly coarseness: number;
  private readonly quantum: number;
  private readonly costs: Float64Array;
  /** The tables that say most about the start: of landmarks behind it, and of landmarks beyond the goals. */
  private readonly behind: Pick[];
  private readonly beyond: Pick[];
  /** Undefined on even ground, where the two ends cost the same. */
  private readonly goalCost: number | undefined;

  /** It reads `count` tables in all. More give a better bound, and take longer to read. */
  constructor(
    graph: StepGraph,
    tables: readonly LandmarkTable[],
    count: number,
    start: number,
    goals: readonly number[],
  ) {
    const { costs, metric, lattice, census } = graph;
    const isReversible = graph.isTwoWay && (census.isEven || metric.directions === lattice.edgeDirections);
    this.quantum = tables[0].quantum;
    this.coarseness = tables.some((table) => table.isRounded) ? 2 * this.quantum : 0;
    this.costs = costs;
    this.behind = pickTables(tables, isReversible ? (count + 1) >> 1 : count, start, goals, 1);
    this.beyond = isReversible ? pickTables(tables, count >> 1, start, goals, -1) : [];
    this.goalCost = census.isEven ? undefined : goals.reduce((least, goal) => Math.min(least, costs[goal]), Infinity);
  }

  raise({ ids, estimates, count }: Batch): void {
    const { behind, beyond, quantum, goalCost } = this;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      let nearer = 0;
      for (let slot = 0; slot < behind.length; slot++) {
        nearer = larger(nearer, behind[slot].closeness[id] - behind[slot].atGoals);
      }
      let farther = 0;
      for (let slot = 0; slot < beyond.length; slot++) {
        farther = larger(farther, 0 - beyond[slot].closeness[id] - beyond[slot].atGoals);
      }
      let bound = larger(nearer, goalCost === undefined ? farther : 0) * quantum;
      if (goalCost !== undefined && farther > 0)
        bound = Math.max(bound, farther * quantum + (goalCost - this.costs[id]));
      if (bound > estimates[index]) estimates[index] = bound;
    }
  }
}

/** Of two whole numbers, without a branch. */
function larger(a: number, b: number): number {
  const excess = (b - a) | 0;
  return (a + (excess & ~(excess >> 31))) | 0;
}

/** The best tables, best first. `sign` is 1 for landmarks behind the start, and -1 for those beyond the goals. */
function pickTables(
  tables: readonly LandmarkTable[],
  count: number,
  start: number,
  goals: readonly number[],
  sign: number,
): Pick[] {
  const picks: Pick[] = [];
  for (const { closeness, isRounded } of tables) {
    let atGoals = -AT_LANDMARK;
    for (let goal = 0; goal < goals.length; goal++) atGoals = larger(atGoals, Math.imul(sign, closeness[goals[goal]]));
    if (isRounded) atGoals++;
    const gain = Math.imul(sign, closeness[start]) - atGoals;
    if (picks.length === count && gain <= picks[count - 1].gain) continue;
    let slot = Math.min(picks.length, count - 1);
    for (; slot > 0 && picks[slot - 1].gain < gain; slot--) picks[slot] = picks[slot - 1];
    picks[slot] = { closeness, atGoals, gain };
  }
  return picks;
}
