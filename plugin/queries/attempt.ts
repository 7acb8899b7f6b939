import type { Cell } from "../grid/cell.js";
import { grainWith } from "../grid/grain.js";
import { NOWHERE } from "../grid/lattice.js";
import { patched } from "../grid/patch.js";
import { findPockets } from "../grid/pockets.js";
import type { StepGraph } from "../grid/step-graph.js";
import { Estimate } from "../search/estimate.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import type { Explorer, Plan } from "../search/explorer.js";
import { ROUNDING } from "../search/open-list.js";
import { ancestry, legsThrough } from "../search/legs.js";
import { noRoute, type Reason, Route } from "../search/route.js";
import { type Run, runsOf, runsWithin } from "../search/runs.js";
import { Straightener } from "../search/straighten.js";
import { GOAL, START } from "../speedups/corner-graph.js";
import type { CornerSearch } from "../speedups/corner-search.js";
import type { Speedups } from "../speedups/speedups.js";
import { GoalArea } from "./goal-area.js";
import type { Query } from "./options.js";
import { Smoother } from "./smoothing.js";

/** What the queries of one kind of unit work with. */
export interface Workshop {
  readonly graph: StepGraph;
  readonly pool: ExplorerPool;
  speedups: Speedups | undefined;
}

/** A long search looks up this often, in cells, to see whether its goals have turned out to be cut off. */
const CHECK_EVERY = 1024;
/** About how many cells can be looked over in the time that a search expands one. */
const LOOKS_PER_EXPANSION = 8;

const ONLY_GOAL = [GOAL];
/** The order of a search that does not promise a cheapest route. */
const ROUGH_ORDERS = {
  "a-star": "least-total",
  dijkstra: "cheapest",
  greedy: "nearest",
  "breadth-first": "oldest",
} as const;

/** Resumable work: it yields when its allowance is spent. */
type Work<T> = Generator<void, T>;

/** One try at a path query, from the first checks to the route. An edit on the way can spoil it. */
export class Attempt {
  readonly graph: StepGraph;
  explorer: Explorer | undefined;
  expanded = 0;
  visits = 0;
  private readonly workshop: Workshop;
  private readonly start: number;
  private readonly goals: readonly Cell[];
  private readonly query: Query;
  private readonly graphVersion: number;
  private readonly work: Work<Route | "spoilt">;
  private allowance = 0;
  corners: CornerSearch | undefined;
  /** The goals that the explorer is being guided to, if it is. */
  private sought: readonly number[] | undefined;
  private isCheapest = true;
  /** Cells that are in the start's region, but that the query's own walls seal off. */
  private sealed: Set<number> | undefined;

  constructor(workshop: Workshop, start: number, goals: readonly Cell[], query: Query) {
    this.workshop = workshop;
    this.graph = workshop.graph;
    this.start = start;
    this.goals = goals;
    this.query = query;
    this.graph.sync();
    this.graphVersion = this.graph.changes.version;
    this.work = this.solve();
  }

  /** Answers a query in one go, so that nothing can spoil it. */
  static finish(workshop: Workshop, start: number, goals: readonly Cell[], query: Query): Route {
    const attempt = new Attempt(workshop, start, goals, query);
    const route = attempt.advance(Infinity) as Route;
    attempt.release();
    workshop.speedups?.charge(route.expanded);
    return route;
  }

  /** Only the default search uses them, so that the textbook ones can be compared. */
  private get speedups(): Speedups | undefined {
    return this.query.algorithm === "a-star" && !this.query.heuristic ? this.workshop.speedups : undefined;
  }

  private get wasEdited(): boolean {
    return this.graph.changes.version !== this.graphVersion;
  }

  /** Does about `cells` cells of work. Undefined while there is more to do. */
  advance(cells: number): Route | "spoilt" | undefined {
    this.graph.sync();
    this.workshop.speedups?.sync();
    this.allowance = cells;
    return this.work.next().value ?? undefined;
  }

  /** The H by which the explorer is guided, made afresh for those who watch. */
  estimateInUse(): Estimate | undefined {
    return this.sought && this.estimateFor(this.sought);
  }

  release(): void {
    if (this.explorer) this.workshop.pool.giveBack(this.explorer);
    this.explorer = undefined;
  }

  private *solve(): Work<Route | "spoilt"> {
    const { graph, start, goals, query } = this;
    const { lattice } = graph;
    if (start === NOWHERE) return noRoute(lattice, "start-off-map");
    if (goals.length === 0) return noRoute(lattice, "no-goal");

    let ends = goals.map(({ col, row }) => lattice.idOf(col, row)).filter((id) => id !== NOWHERE);
    let reason: Reason = ends.length > 0 ? "goal-blocked" : "goal-off-map";
    if (ends.includes(start)) return this.routeTo(start, undefined);
    if (query.within > 0) {
      const area = new GoalArea(lattice, goals);
      if (area.distanceFrom(start) <= query.within * ROUNDING) return this.routeTo(start, undefined);
      ends = area.entrances(graph, query);
    }
    ends = patched(query.patch, () => ends.filter((id) => this.mayEndAt(id)));
    if (ends.length > 0) {
      const end = yield* this.seek(ends);
      if (end !== NOWHERE) return this.routeTo(end, undefined);
      if (this.wasEdited) return "spoilt";
      reason = "cut-off";
    }
    return query.closest
      ? this.routeTo(yield* this.seekClosest(), reason)
      : noRoute(lattice, reason, this.expanded, this.visits);
  }

  /** The patch must be applied. */
  private mayEndAt(id: number): boolean {
    return this.graph.costs[id] < Infinity && this.query.mayEndAt(id);
  }

  /** Those of `ends` that are not known to be cut off. */
  private hopeful(ends: readonly number[]): number[] {
    const { regions } = this.graph;
    const home = regions.around(this.start);
    return ends.filter((id) => home.includes(regions.at(id)) && !this.sealed?.has(id));
  }

  /** Searches for the best of `ends`; NOWHERE if none can be reached. */
  private *seek(allEnds: readonly number[]): Work<number> {
    const { graph } = this;
    const ends = this.hopeful(allEnds);
    if (ends.length === 0) return NOWHERE;
    const explorer = this.begin(this.planFor(ends));
    for (let nextCheck = CHECK_EVERY; !this.explore(nextCheck - explorer.expanded);) {
      if (explorer.expanded >= nextCheck) {
        if (nextCheck === CHECK_EVERY && this.query.patch) this.findSealed(ends);
        graph.regions.settle(CHECK_EVERY);
        if (this.hopeful(ends).length === 0) return NOWHERE;
        nextCheck += CHECK_EVERY;
      }
      if (this.allowance <= 0) yield;
    }
    return explorer.found === NOWHERE ? NOWHERE : (this.corners?.idOf(GOAL) ?? explorer.found);
  }

  private planFor(goals: readonly number[]): Plan {
    const { graph, start, query } = this;
    const { algorithm, patch } = query;
    const { speedups } = this;
    const corners = patch ? undefined : speedups?.cornerSearch(start, goals);
    const isGuided = algorithm === "a-star" || algorithm === "greedy";
    const estimate = isGuided && !corners ? this.estimateFor(goals) : undefined;
    this.corners = corners;
    this.sought = isGuided ? goals : undefined;
    this.isCheapest = algorithm === "dijkstra" || (algorithm === "a-star" && estimate?.isExact !== false);
    return {
      ways: graph,
      order: this.isCheapest ? "cheapest" : ROUGH_ORDERS[algorithm],
      estimate,
      goals: corners ? ONLY_GOAL : goals,
      successors: patch ? undefined : (corners ?? speedups?.evenGround),
      blur: speedups?.coarseness ?? 0,
      unit: speedups ? this.unitOfCost() : 0,
    };
  }

  private estimateFor(goals: readonly number[]): Estimate {
    const { graph, start, query } = this;
    const estimate = new Estimate(graph, start, goals, query.heuristic, query.cosineWeight);
    estimate.bound = this.speedups?.boundFor(start, goals);
    return estimate;
  }

  /** An amount of which every cost in this query is a whole multiple; NaN if there is none. */
  private unitOfCost(): number {
    const { census, links } = this.graph;
    const { patch } = this.query;
    if (census.isEven && !patch && links.leaving.size === 0) return census.lowest;
    let { grain } = census;
    for (const link of links.hopsByLink.keys()) grain = grainWith(grain, link.cost);
    for (const extra of patch?.extras.values() ?? []) grain = grainWith(grain, extra);
    return grain / 100;
  }

  private findSealed(ends: readonly number[]): void {
    const { graph, start } = this;
    this.query.patch!.during(() => {
      const exits = [start];
      graph.forEachStep(start, (next) => exits.push(next));
      const pockets = findPockets(graph, ends, 0).sealed.filter((cells) => !exits.some((id) => cells.includes(id)));
      this.sealed = new Set([...(this.sealed ?? []), ...pockets.flat()]);
    });
  }

  /** Looks round the goals for the start's region. Where that is the longer way, or misleads, it searches the region. */
  private *seekClosest(): Work<number> {
    const { graph, start, query } = this;
    const { regions } = graph;
    const area = new GoalArea(graph.lattice, this.goals);
    const limit = area.distanceFrom(start);
    for (let sealedBefore = -1; (this.sealed?.size ?? 0) > sealedBefore;) {
      sealedBefore = this.sealed?.size ?? 0;
      const home = regions.around(start);
      let patience = LOOKS_PER_EXPANSION * home.reduce((cells, region) => cells + regions.sizeOf(region), 0);
      const rings = area.nearest(
        limit,
        (id) => id === start || (this.mayEndAt(id) && home.includes(regions.at(id)) && !this.sealed?.has(id)),
      );
      const lookFurther = (): IteratorResult<number, number[]> => patched(query.patch, () => rings.next());
      let ring = lookFurther();
      for (; !ring.done && patience > 0; ring = lookFurther()) {
        patience -= ring.value;
        this.allowance -= ring.value / LOOKS_PER_EXPANSION;
        if (this.allowance > 0) continue;
        yield;
        // Regions may have been numbered anew in the meantime.
        home.splice(0, Infinity, ...regions.around(start));
      }
      if (!ring.done) break;
      const end = ring.value.includes(start) ? start : yield* this.seek(ring.value);
      // A search that ran into a new split has had it labelled, so the next look will not be misled by it.
      if (end !== NOWHERE) return end;
      if (ring.value.length > 0 && this.hopeful(ring.value).length === 0) sealedBefore = -1;
    }
    return yield* this.searchWholeRegion(area);
  }

  private *searchWholeRegion(area: GoalArea): Work<number> {
    let closest = this.start;
    let least = area.distanceFrom(closest);
    const onTake = (id: number): boolean => {
      const distance = area.distanceFrom(id);
      if (distance * ROUNDING < least && this.mayEndAt(id)) [closest, least] = [id, distance];
      return true;
    };
    this.corners = this.sought = undefined;
    this.isCheapest = this.query.algorithm !== "breadth-first";
    this.begin({ ways: this.graph, order: this.isCheapest ? "cheapest" : "oldest", onTake });
    while (!this.explore(Infinity)) yield;
    return closest;
  }

  private begin(plan: Plan): Explorer {
    const explorer = (this.explorer ??= this.workshop.pool.borrow());
    explorer.begin(plan);
    explorer.seed(this.corners ? START : this.start, 0);
    return explorer;
  }

  /** Runs the explorer for `cells`, or for what is left of the allowance. Returns true when it has ended. */
  private explore(cells: number): boolean {
    const explorer = this.explorer!;
    const { expanded, visits } = explorer;
    const hasEnded = patched(this.query.patch, () => explorer.run(Math.min(cells, Math.ceil(this.allowance))));
    this.allowance -= explorer.expanded - expanded;
    this.expanded += explorer.expanded - expanded;
    this.visits += explorer.visits - visits;
    return hasEnded;
  }

  private routeTo(end: number, reason: Reason | undefined): Route | "spoilt" {
    const { graph, start, query, expanded, visits } = this;
    return patched(query.patch, () => {
      let runs = end === start ? [] : this.runsTo(end);
      if (!runs) return "spoilt";
      let cut = false;
      if (query.budget < Infinity) {
        runs = runsWithin(graph, runs, query.budget, (id) => query.mayEndAt(id));
        cut = (runs.at(-1)?.to ?? start) !== end;
      }
      if (query.smooth) runs = new Smoother(graph, query.patch).smooth(start, runs);
      return new Route(graph.lattice, { start, runs, reason, cut, expanded, visits });
    });
  }

  /** Undefined if an edit has broken the way. */
  private runsTo(end: number): Run[] | undefined {
    const { graph, start, corners } = this;
    const { patch } = this.query;
    const explorer = this.explorer!;
    const ids = ancestry(explorer, corners ? GOAL : end);
    const legs = corners ? corners.legsThrough(ids, this.wasEdited) : legsThrough(graph, ids);
    if (legs && this.isCheapest)
      new Straightener(graph, explorer, graph.census.isEven && !patch, start, legs, corners?.corners.map).straighten();
    return legs && runsOf(graph, patch, start, legs);
  }
}
