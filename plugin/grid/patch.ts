import type { StepGraph } from "./step-graph.js";

/**
 * Walls and extra costs for one query. They are swapped into the graph's own arrays while that query works, and out
 * again before anything else runs, so the search loop pays nothing for them. Costs only rise, so estimates stay valid.
 */
export class Patch {
  private readonly graph: StepGraph;
  /** By cell, what is added to its cost. */
  readonly extras: ReadonlyMap<number, number>;
  /** By id, the values that are not in the graph at the moment: the patched ones, or the true ones while it is applied. */
  private readonly otherCosts = new Map<number, number>();
  private readonly otherSteps = new Map<number, number>();
  private graphVersion = -1;

  constructor(graph: StepGraph, extras: ReadonlyMap<number, number>) {
    this.graph = graph;
    this.extras = extras;
  }

  /** The cells whose steps the patch may change. Valid once it has been applied. */
  get touched(): Iterable<number> {
    return this.otherSteps.keys();
  }

  /** While applied: a cell's cost without the patch. */
  groundAt(id: number): number {
    return this.otherCosts.get(id) ?? this.graph.costs[id];
  }

  during<T>(work: () => T): T {
    if (this.graphVersion === this.graph.changes.version) this.swap();
    else this.applyAfresh();
    try {
      return work();
    } finally {
      this.swap();
    }
  }

  private applyAfresh(): void {
    const { graph, otherCosts, otherSteps } = this;
    const { costs, steps } = graph;
    this.graphVersion = graph.changes.version;
    otherCosts.clear();
    otherSteps.clear();
    for (const [cell, extra] of this.extras) {
      for (const offset of graph.body.footprint) {
        const id = cell - offset;
        const ground = this.groundAt(id);
        if (!(ground < Infinity)) continue;
        otherCosts.set(id, ground);
        // A large unit pays the largest extra beneath it.
        costs[id] = Math.max(costs[id], ground + extra);
        if (extra === Infinity) for (const near of graph.vicinity) otherSteps.set(id + near, steps[id + near]);
      }
    }
    for (const id of otherSteps.keys()) steps[id] = graph.stepsOutOf(id);
  }

  private swap(): void {
    exchange(this.otherCosts, this.graph.costs);
    exchange(this.otherSteps, this.graph.steps);
  }
}

function exchange(values: Map<number, number>, array: Float64Array | Uint16Array): void {
  values.forEach((value, id) => {
    values.set(id, array[id]);
    array[id] = value;
  });
}

/** Runs `work` with a patch applied, if there is one. */
export function patched<T>(patch: Patch | undefined, work: () => T): T {
  return patch ? patch.during(work) : work();
}
