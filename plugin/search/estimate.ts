import type { Lattice } from "../grid/lattice.js";
import { Metric } from "../grid/metric.js";
import type { StepGraph } from "../grid/step-graph.js";
import type { Batch } from "./batch.js";

export const HEURISTICS = ["manhattan", "octile", "euclidean"] as const;
export type Heuristic = (typeof HEURISTICS)[number];

/** A second lower bound on the cost to the goals, from prepared data. */
export interface Bound {
  /** Raises each estimate in the batch that is below this bound. */
  raise(batch: Batch): void;
}

/** A box of cells to head for, and a lower bound on what is left to pay from there. */
interface Target {
  left: number;
  right: number;
  top: number;
  bottom: number;
  beyond: number;
}

/** With more goals or links than this, one box round them all is quicker than measuring to each. */
const MAX_TARGETS = 8;

/** H: the distance to the nearest goal, at the lowest cost on the grid. */
export class Estimate {
  /** Whether it is never too high, so that A* finds a cheapest route with it. */
  readonly isExact: boolean;
  private readonly bound: Bound | undefined;
  private readonly lattice: Lattice;
  /** Undefined for the Euclidean distance. */
  private readonly metric: Metric | undefined;
  private readonly scale: number;
  private readonly goalX: number;
  private readonly goalY: number;
  /** Undefined in the usual case, which `fill` has inline: one goal, and a distance by steps. */
  private readonly targets: Target[] | undefined;
  private readonly startX: number;
  private readonly startY: number;
  private readonly cosineWeight: number;

  constructor(
    graph: StepGraph,
    start: number,
    goals: readonly number[],
    heuristic: Heuristic | undefined,
    cosineWeight: number,
    bound: Bound | undefined,
  ) {
    const { lattice, metric } = graph;
    this.lattice = lattice;
    this.metric = heuristic ? namedMetric(graph, heuristic) : metric;
    this.goalX = lattice.xOf(goals[0]);
    this.goalY = lattice.yOf(goals[0]);
    this.startX = lattice.xOf(start);
    this.startY = lattice.yOf(start);
    this.cosineWeight = cosineWeight;
    // A diagonal that costs less than √2 is shorter than a straight line.
    const shrink = this.metric || metric.directions === lattice.edgeDirections ? 1 : metric.lengths[1] / Math.SQRT2;
    this.scale = graph.census.lowest * Math.min(1, shrink);
    this.isExact = cosineWeight === 0 && (heuristic !== "manhattan" || metric.directions === lattice.edgeDirections);
    this.bound = bound;
    this.targets = undefined;
    if (goals.length === 1 && graph.links.leaving.size === 0 && this.metric && cosineWeight === 0) return;
    this.targets = merged(goals.map((id) => this.targetAt(id, 0)));
    this.targets.push(...merged(this.linkTargets(graph)));
  }

  fill(batch: Batch): void {
    const { xs, ys, estimates, count } = batch;
    const { metric, scale, goalX, goalY } = this;
    if (this.targets === undefined) {
      for (let index = 0; index < count; index++)
        estimates[index] = scale * metric!.distance(xs[index] - goalX, ys[index] - goalY);
    } else {
      for (let index = 0; index < count; index++) estimates[index] = this.toTargets(xs[index], ys[index]);
    }
    this.bound?.raise(batch);
  }

  /** For one cell. It borrows a batch that is not in use. */
  at(id: number, batch: Batch): number {
    batch.count = 0;
    batch.add(id, this.lattice.xOf(id), this.lattice.yOf(id));
    this.fill(batch);
    return batch.estimates[0];
  }

  private toTargets(x: number, y: number): number {
    let least = Infinity;
    for (const target of this.targets!) {
      const dx = Math.max(target.left - x, 0, x - target.right);
      const dy = Math.max(target.top - y, 0, y - target.bottom);
      const distance = this.metric ? this.metric.distance(dx, dy) : this.lattice.lengthOf(dx, dy);
      const turning = this.cosineWeight > 0 ? this.cosineWeight * (1 - this.cosine(x, y, target)) : 0;
      least = Math.min(least, this.scale * distance + turning + target.beyond);
    }
    return least;
  }

  /** Of the angle at the start between a cell and a target, by the law of cosines; 1 at the start itself. */
  private cosine(x: number, y: number, target: Target): number {
    const { lattice, startX, startY } = this;
    const [targetX, targetY] = [(target.left + target.right) / 2, (target.top + target.bottom) / 2];
    const a = lattice.lengthOf(x - startX, y - startY);
    const b = lattice.lengthOf(targetX - startX, targetY - startY);
    const c = lattice.lengthOf(targetX - x, targetY - y);
    return a * b === 0 ? 1 : (a * a + b * b - c * c) / (2 * a * b);
  }

  private targetAt(id: number, beyond: number): Target {
    const [x, y] = [this.lattice.xOf(id), this.lattice.yOf(id)];
    return { left: x, right: x, top: y, bottom: y, beyond };
  }

  /** The entrances of the links that may beat walking. After one, a route walks to a goal or takes more links. */
  private linkTargets({ links, lattice }: StepGraph): Target[] {
    const walk = (id: number): number => this.toTargets(lattice.xOf(id), lattice.yOf(id));
    const hops = [...links.leaving.values()].flat();
    const lastHop = hops.reduce((least, { to, link }) => Math.min(least, link.cost + walk(to)), Infinity);
    return hops.flatMap(({ from, to, link }) => {
      const beyond = link.cost + Math.min(walk(to), lastHop);
      return beyond < walk(from) ? [this.targetAt(from, beyond)] : [];
    });
  }
}

function namedMetric({ lattice, metric }: StepGraph, heuristic: Heuristic): Metric | undefined {
  if (heuristic === "euclidean") return undefined;
  const diagonalCost = Math.min(Math.SQRT2, metric.lengths[1]);
  const hasDiagonals = metric.directions !== lattice.edgeDirections;
  if (heuristic === "manhattan") return new Metric(lattice, { diagonal: "never", diagonalCost });
  return hasDiagonals ? metric : new Metric(lattice, { diagonal: "always", diagonalCost });
}

function merged(targets: Target[]): Target[] {
  if (targets.length <= MAX_TARGETS) return targets;
  const box = targets.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    top: Math.min(a.top, b.top),
    bottom: Math.max(a.bottom, b.bottom),
    beyond: Math.min(a.beyond, b.beyond),
  }));
  return [box];
}
