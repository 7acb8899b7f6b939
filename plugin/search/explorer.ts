import { firstDirection, type Lattice, NOWHERE } from "../grid/lattice.js";
import { LINKED, STEP_BITS, type Ways } from "../grid/step-graph.js";
import type { Estimate } from "./estimate.js";
import { MinHeap } from "./heap.js";

/** Sums of the same steps in another order differ by rounding. Costs within this factor count as equal. */
export const ROUNDING = 1 + 1e-12;

/**
 * Which open cell is taken next.
 * "cheapest" and "least-total" both take the least G + H. The first needs an H that is never too high, and in return
 * opens a closed cell again when it finds a cheaper way there.
 */
export type Order = "cheapest" | "least-total" | "nearest" | "oldest";

/** Replaces a cell's neighbours with other successors, such as the wall corners in sight. */
export interface Successors {
  /** Calls `explorer.offer` for each successor of `id`, which is at (x, y). */
  expand(explorer: Explorer, id: number, x: number, y: number): void;
}

export interface Plan {
  readonly ways: Ways;
  /** Default "cheapest". */
  readonly order?: Order;
  /** Default: 0 everywhere, which makes it Dijkstra's search. */
  readonly estimate?: Estimate;
  readonly successors?: Successors;
  /** The search ends when it takes one of these. */
  readonly goals?: readonly number[];
  /** Follows steps against their direction: G is then the cost from a cell to the seeds. */
  readonly backwards?: boolean;
  /** Told of each cell as it is taken. Returns false to leave its successors alone. */
  readonly onTake?: (id: number) => boolean;
}

/** The one search loop, with its scratch memory. It can stop after any cell and go on later. */
export class Explorer {
  /** G and the parent of each cell that this search has reached. */
  readonly costs: Float64Array;
  readonly parents: Int32Array;
  /** The goal that was taken, or NOWHERE. */
  found = NOWHERE;
  /** How many cells were taken, and how many successors were looked at. */
  expanded = 0;
  visits = 0;
  private readonly lattice: Lattice;
  /** `openMark` or `openMark + 1` (closed) for the cells of this search; lower for others, so nothing is cleared. */
  private readonly marks: Int32Array;
  private openMark = 0;
  private readonly heap = new MinHeap();
  /** Cells that tie with the last one from the heap. They skip it, and the newest goes first: straight for the goal. */
  private readonly ties: number[] = [];
  private tieCount = 0;
  /** The last key from the heap. No route that is still to be found is cheaper. */
  private level = 0;
  private tieLimit = -Infinity;

  private ways: Ways | undefined;
  private order: Order = "cheapest";
  private estimate: Estimate | undefined;
  private successors: Successors | undefined;
  private goal = NOWHERE;
  private goals: Set<number> | undefined;
  private backwards = false;
  private onTake: Plan["onTake"];

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.costs = new Float64Array(lattice.idCount);
    this.parents = new Int32Array(lattice.idCount);
    this.marks = new Int32Array(lattice.idCount);
  }

  /** The number of entries that wait, stale ones included. */
  get waiting(): number {
    return this.heap.size + this.tieCount;
  }

  /** No cell that is still open has a lower key. */
  get lowestKey(): number {
    return this.tieCount > 0 ? this.level : this.heap.lowestKey;
  }

  /** Forgets the last search. Without a plan, it also lets go of all that the last plan referred to. */
  begin(plan?: Plan): void {
    if (this.openMark >= 1 << 29) {
      this.marks.fill(0);
      this.openMark = 0;
    }
    this.openMark += 2;
    this.heap.clear();
    this.tieCount = this.expanded = this.visits = 0;
    this.tieLimit = -Infinity;
    this.found = NOWHERE;
    this.ways = plan?.ways;
    this.order = plan?.order ?? "cheapest";
    this.estimate = plan?.estimate;
    this.successors = plan?.successors;
    const goals = plan?.goals;
    this.goal = goals?.length === 1 ? goals[0] : NOWHERE;
    this.goals = goals && goals.length > 1 ? new Set(goals) : undefined;
    this.backwards = plan?.backwards ?? false;
    this.onTake = plan?.onTake;
  }

  /** Opens a cell that the search starts from, unless it has been reached more cheaply. */
  seed(id: number, cost: number): void {
    if (cost >= this.costOf(id)) return;
    this.costs[id] = cost;
    this.parents[id] = NOWHERE;
    this.reopen(id);
  }

  /** G; Infinity for a cell that has not been reached. */
  costOf(id: number): number {
    return this.marks[id] >= this.openMark ? this.costs[id] : Infinity;
  }

  isClosed(id: number): boolean {
    return this.marks[id] > this.openMark;
  }

  /** Makes a cell unreached again, after an edit has spoilt its G. Only for a search without an estimate. */
  forget(id: number): void {
    // Cheaper cells may now come back, so ties must no longer jump the queue.
    while (this.tieCount > 0) this.heap.push(this.ties[--this.tieCount], this.level);
    this.marks[id] = 0;
  }

  /** Has a cell that was reached offer its successors once more. */
  revisit(id: number): void {
    if (this.isClosed(id)) this.reopen(id);
  }

  /** Takes up to `limit` cells. Returns true when the search is over: it took a goal, or has no open cell left. */
  run(limit: number): boolean {
    const { lattice, marks, openMark, heap, ties, goal, goals, backwards, successors, onTake } = this;
    const { offsets, stepX, stepY } = lattice;
    const ways = this.ways!;
    const { costs: ground, metric } = ways;
    const { lengths } = metric;
    const steps = backwards ? ways.backSteps : ways.steps;
    const end = this.expanded + limit;
    const tieMargin = this.order === "cheapest" ? (this.estimate?.coarseness ?? 0) : -Infinity;

    while (this.expanded < end) {
      let id: number;
      if (this.tieCount > 0) {
        id = ties[--this.tieCount];
      } else if (heap.size > 0) {
        this.level = heap.lowestKey;
        this.tieLimit = this.level * ROUNDING + tieMargin;
        id = heap.pop();
      } else {
        return true;
      }
      if (marks[id] !== openMark) continue;

      const cost = this.costs[id];
      const isGoal = id === goal || (goals !== undefined && goals.has(id));
      if (isGoal && tieMargin > 0 && cost > this.level * ROUNDING) {
        // It only came near to a tie, so a cheaper way may still be waiting.
        heap.push(id, cost);
        continue;
      }
      marks[id] = openMark + 1;
      this.expanded++;
      if (isGoal) {
        this.found = id;
        return true;
      }
      if (onTake !== undefined && !onTake(id)) continue;

      const y = lattice.yOf(id);
      const x = lattice.xOf(id, y);
      if (successors !== undefined) {
        successors.expand(this, id, x, y);
        continue;
      }
      for (let bits = steps[id] & STEP_BITS; bits !== 0; bits &= bits - 1) {
        const direction = firstDirection(bits);
        const next = id + offsets[direction];
        const total = cost + lengths[direction] * ground[backwards ? id : next];
        this.offer(next, total, id, x + stepX[direction], y + stepY[direction]);
      }
      if (steps[id] & LINKED) this.followLinks(id);
    }
    return false;
  }

  /** Opens `id`, which is at (x, y), if this way to it is the first or the cheapest so far. */
  offer(id: number, cost: number, parent: number, x: number, y: number): void {
    const { marks, openMark, order } = this;
    this.visits++;
    if (marks[id] >= openMark) {
      if (cost * ROUNDING >= this.costs[id]) return;
      if (order !== "cheapest" && (order === "oldest" || marks[id] > openMark)) return;
    }
    marks[id] = openMark;
    this.costs[id] = cost;
    this.parents[id] = parent;
    const remaining = this.estimate === undefined ? 0 : this.estimate.at(id, x, y);
    const key = order === "oldest" ? this.visits : order === "nearest" ? remaining : cost + remaining;
    if (key <= this.tieLimit) this.ties[this.tieCount++] = id;
    else this.heap.push(id, key);
  }

  /** Without the estimate, which says nothing true of a start that is blocked. */
  private reopen(id: number): void {
    this.marks[id] = this.openMark;
    this.heap.push(id, this.costs[id]);
  }

  private followLinks(id: number): void {
    const { lattice, backwards } = this;
    const { links, costs: ground } = this.ways!;
    for (const hop of (backwards ? links.arriving : links.leaving).get(id) ?? []) {
      const next = backwards ? hop.from : hop.to;
      if (ground[next] < Infinity)
        this.offer(next, this.costs[id] + hop.link.cost, id, lattice.xOf(next), lattice.yOf(next));
    }
  }
}
