import { grainWith } from "../grid/grain.js";
import type { StepGraph } from "../grid/step-graph.js";
import { Estimate } from "../search/estimate.js";
import type { Explorer, Plan } from "../search/explorer.js";
import { ancestry, isWalkable, legsThrough, withoutLoops } from "../search/legs.js";
import { type Run, runsOf } from "../search/runs.js";
import { Straightener } from "../search/straighten.js";
import { GOAL, START } from "../speedups/corner-graph.js";
import type { CornerSearch } from "../speedups/corner-search.js";
import type { Speedups } from "../speedups/speedups.js";
import type { Query } from "./options.js";
import type { Workshop } from "./workshop.js";

const ORDERS = { "a-star": "cheapest", dijkstra: "cheapest", greedy: "nearest", "breadth-first": "oldest" } as const;

/** Chooses the order, estimate and successors of one search, and reads its route back. */
export class Strategy {
  private readonly graph: StepGraph;
  private readonly query: Query;
  private readonly start: number;
  private readonly goals: readonly number[];
  private readonly speedups: Speedups | undefined;
  private readonly corners: CornerSearch | undefined;
  private readonly plan: Plan;

  /** Without goals it takes every cell that it can reach, and tells `onTake` of each. */
  constructor(workshop: Workshop, query: Query, start: number, goals: readonly number[], onTake?: Plan["onTake"]) {
    const { graph } = workshop;
    const { algorithm, heuristic, patch } = query;
    // Only the default search uses the speed-ups, so that the textbook ones can be compared.
    const speedups = algorithm === "a-star" && !heuristic && goals.length > 0 ? workshop.speedups : undefined;
    const corners = patch ? undefined : speedups?.cornerSearch(start, goals);
    this.graph = graph;
    this.query = query;
    this.start = start;
    this.goals = goals;
    this.speedups = speedups;
    this.corners = corners;
    const estimate = corners ? undefined : this.newEstimate();
    const order = algorithm === "greedy" && !estimate ? "cheapest" : ORDERS[algorithm];
    this.plan = {
      ways: graph,
      order: order === "cheapest" && estimate?.isExact === false ? "least-total" : order,
      estimate,
      goals: corners ? [GOAL] : goals,
      successors: patch ? undefined : (corners ?? speedups?.evenGround),
      blur: speedups?.coarseness ?? 0,
      unit: speedups ? this.unitOfCost() : 0,
      onTake,
    };
  }

  begin(explorer: Explorer): void {
    explorer.begin(this.plan);
    explorer.seed(this.corners ? START : this.start, 0);
  }

  /** The cell that one of the explorer's nodes stands for. */
  idOf(node: number): number {
    return this.corners ? this.corners.idOf(node) : node;
  }

  /** Undefined for a search that no estimate guides. */
  newEstimate(): Estimate | undefined {
    const { graph, start, goals } = this;
    const { algorithm, heuristic, cosineWeight } = this.query;
    if (goals.length === 0 || algorithm === "dijkstra" || algorithm === "breadth-first") return undefined;
    return new Estimate(graph, start, goals, heuristic, cosineWeight, this.speedups?.boundFor(start, goals));
  }

  /** The way to `end`, with the query's patch applied. Undefined if an edit has broken it. */
  runsTo(explorer: Explorer, end: number, wasEdited: boolean): Run[] | undefined {
    const { graph, start, corners } = this;
    const { patch } = this.query;
    const legs = corners ? corners.legsThrough(ancestry(explorer, GOAL)) : legsThrough(graph, ancestry(explorer, end));
    // Edges between corners that an edit has outdated may cross a wall, or each other.
    const isSuspect = corners !== undefined && wasEdited;
    if (!legs || (isSuspect && !isWalkable(graph, start, legs))) return undefined;
    if (this.plan.order === "cheapest" && !isSuspect) {
      new Straightener(graph, explorer, graph.census.isEven && !patch, start, legs, corners?.map).straighten();
    }
    const mayLoop = wasEdited || graph.census.lowest === 0;
    return runsOf(graph, patch, start, mayLoop ? withoutLoops(graph, start, legs) : legs);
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
}
