import { DIRECTIONS, firstDirection, type Lattice, NOWHERE } from "../grid/lattice.js";
import { LINKED, STEP_BITS, type Ways } from "../grid/step-graph.js";
import { Batch } from "./batch.js";
import type { Estimate } from "./estimate.js";
import { OpenList, ROUNDING } from "./open-list.js";

/**
 * Which open cell is taken next.
 * "cheapest" and "least-total" both take the least G + H. The first needs an H that is never too high, and in return
 * opens a closed cell again when it finds a cheaper way there.
 */
export type Order = "cheapest" | "least-total" | "nearest" | "oldest";

/** Replaces a cell's neighbours with other successors, such as the wall corners in sight. */
export interface Successors {
  /** Whether it numbers its nodes itself, in place of using cell ids. It then works out their estimates too. */
  readonly hasOwnNumbers: boolean;
  /** Offers the explorer each successor of `id`. */
  expand(explorer: Explorer, id: number): void;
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
  /** How far rounding may have put the estimate out. Keys that are this near count as ties. */
  readonly blur?: number;
  /** Every cost is a whole multiple of this, if it is known. It lets the search end on a tie that rounding has blurred. */
  readonly unit?: number;
  /** Follows steps against their direction: G is then the cost from a cell to the seeds. */
  readonly backwards?: boolean;
  /** Told of each cell as it is taken. Returns false to leave its successors alone. */
  readonly onTake?: (id: number) => boolean;
}

/**
 * Turns a set of direction bits so that bit 0 stands for `heading + 1`, and `heading` itself is the highest.
 * Of several ties the last one queued is taken first, so this order spares most turns.
 */
export function straightAheadLast(bits: number, heading: number): number {
  return ((bits | (bits << DIRECTIONS)) >> (heading + 1)) & STEP_BITS;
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
  readonly open = new OpenList();
  private readonly lattice: Lattice;
  /** `openMark` or `openMark + 1` (closed) for the cells of this search; lower for others, so nothing is cleared. */
  private readonly marks: Int32Array;
  private openMark = 0;
  /** The direction of the step by which each cell was reached. */
  readonly headings: Uint8Array;
  /** A cell with this mark or higher keeps the way that it has, even if a cheaper one turns up. */
  private finalMark = 0;
  private readonly batch = new Batch();

  private ways: Ways | undefined;
  private order: Order = "cheapest";
  private estimate: Estimate | undefined;
  private successors: Successors | undefined;
  private goal = NOWHERE;
  private goals: Set<number> | undefined;
  private blur = 0;
  private unit = 0;
  private backwards = false;
  private onTake: Plan["onTake"];

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.costs = new Float64Array(lattice.idCount);
    this.parents = new Int32Array(lattice.idCount);
    this.headings = new Uint8Array(lattice.idCount);
    this.marks = new Int32Array(lattice.idCount);
  }

  /** Forgets the last search. Without a plan, it also lets go of all that the last plan referred to. */
  begin(plan?: Plan): void {
    if (this.openMark >= 1 << 29) {
      this.marks.fill(0);
      this.openMark = 0;
    }
    this.openMark += 2;
    this.expanded = this.visits = 0;
    this.found = NOWHERE;
    this.ways = plan?.ways;
    this.order = plan?.order ?? "cheapest";
    this.finalMark = this.openMark + (this.order === "cheapest" ? 2 : this.order === "oldest" ? 0 : 1);
    this.estimate = plan?.estimate;
    this.blur = plan?.blur ?? 0;
    this.open.clear(this.order === "cheapest" ? this.blur : -Infinity);
    this.successors = plan?.successors;
    const goals = plan?.goals;
    this.goal = goals?.length === 1 ? goals[0] : NOWHERE;
    this.goals = goals && goals.length > 1 ? new Set(goals) : undefined;
    this.unit = plan?.unit ?? 0;
    this.backwards = plan?.backwards ?? false;
    this.onTake = plan?.onTake;
  }

  /** Opens a cell that the search starts from, unless it has been reached more cheaply. */
  seed(id: number, cost: number): void {
    if (cost >= this.costOf(id)) return;
    this.costs[id] = cost;
    this.parents[id] = NOWHERE;
    this.headings[id] = 0;
    this.reopen(id);
  }

  /** G; Infinity for a cell that has not been reached. */
  costOf(id: number): number {
    return this.marks[id] >= this.openMark ? this.costs[id] : Infinity;
  }

  isClosed(id: number): boolean {
    return this.marks[id] > this.openMark;
  }

  isGoal(id: number): boolean {
    return id === this.goal || (this.goals !== undefined && this.goals.has(id));
  }

  /** For a cell whose successors need no further look. */
  close(id: number): void {
    this.marks[id] = this.openMark + 1;
  }

  /** Makes a cell unreached again, after an edit has spoilt its G. Only for a search without an estimate. */
  forget(id: number): void {
    this.open.dropTies();
    this.marks[id] = 0;
  }

  /** Has a cell that was reached offer its successors once more. */
  revisit(id: number): void {
    if (this.isClosed(id)) this.reopen(id);
  }

  /** Takes up to `limit` cells. Returns true when the search is over: it took a goal, or has no open cell left. */
  run(limit: number): boolean {
    const { lattice, marks, openMark, open, batch, headings, backwards, successors, onTake } = this;
    const { offsets, stepX, stepY } = lattice;
    const ways = this.ways!;
    const { costs: ground, metric } = ways;
    const { lengths } = metric;
    const steps = backwards ? ways.backSteps : ways.steps;
    const hasLinks = ways.links.leaving.size > 0 && successors?.hasOwnNumbers !== true;
    const end = this.expanded + limit;

    while (this.expanded < end) {
      if (open.size === 0) return true;
      const id = open.pop();
      if (marks[id] !== openMark) continue;

      const cost = this.costs[id];
      const isGoal = this.isGoal(id);
      if (isGoal && this.blur > 0 && cost > open.level * ROUNDING + metric.leastGap(this.unit, cost) / 2) {
        // It only came near to a tie, so a cheaper way may still be waiting.
        open.pushAlone(id, cost);
        continue;
      }
      this.close(id);
      this.expanded++;
      if (isGoal) {
        this.found = id;
        return true;
      }
      if (onTake !== undefined && !onTake(id)) continue;

      if (successors === undefined) {
        const y = lattice.yOf(id);
        const x = lattice.xOf(id, y);
        const heading = headings[id];
        for (let bits = straightAheadLast(steps[id] & STEP_BITS, heading); bits !== 0; bits &= bits - 1) {
          const direction = (firstDirection(bits) + heading + 1) & (DIRECTIONS - 1);
          const next = id + offsets[direction];
          const total = cost + lengths[direction] * ground[backwards ? id : next];
          if (this.improves(next, total, id))
            this.queueStep(next, direction, x + stepX[direction], y + stepY[direction]);
        }
      } else {
        successors.expand(this, id);
      }
      if (hasLinks && steps[id] & LINKED) this.followLinks(id);
      if (batch.count > 0) this.queueBatch();
    }
    return false;
  }

  /** Opens a cell that `improves` has accepted, at (x, y), which was entered in a direction. */
  queueStep(id: number, direction: number, x: number, y: number): void {
    this.headings[id] = direction;
    this.batch.add(id, x, y);
  }

  /** Takes note of a way to `id`, and returns true, if it is the first or the cheapest so far. */
  improves(id: number, cost: number, parent: number): boolean {
    const { marks, openMark } = this;
    this.visits++;
    if (marks[id] >= openMark && (cost * ROUNDING >= this.costs[id] || marks[id] >= this.finalMark)) return false;
    marks[id] = openMark;
    this.costs[id] = cost;
    this.parents[id] = parent;
    return true;
  }

  private queueBatch(): void {
    const { batch, order, estimate, open, costs } = this;
    const { ids, estimates, count } = batch;
    if (estimate !== undefined) estimate.fill(batch);
    batch.count = 0;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      let key = estimate === undefined ? 0 : estimates[index];
      // Breadth-first queues straight steps before diagonal ones, which keeps its routes from zig-zagging.
      if (order === "oldest") key = this.visits + (this.headings[id] & 1) / 2;
      else if (order !== "nearest") key += costs[id];
      open.push(id, key);
    }
  }

  /** Without the estimate, which says nothing true of a start that is blocked. */
  private reopen(id: number): void {
    this.marks[id] = this.openMark;
    this.open.pushAlone(id, this.costs[id]);
  }

  private followLinks(id: number): void {
    const { lattice, backwards } = this;
    const { links, costs: ground } = this.ways!;
    for (const hop of (backwards ? links.arriving : links.leaving).get(id) ?? []) {
      const next = backwards ? hop.from : hop.to;
      if (ground[next] === Infinity || !this.improves(next, this.costs[id] + hop.link.cost, id)) continue;
      this.queueStep(next, 0, lattice.xOf(next), lattice.yOf(next));
      // There may be more links than a batch holds.
      this.queueBatch();
    }
  }
}
