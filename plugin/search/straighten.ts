import type { StepGraph } from "../grid/step-graph.js";
import { type Explorer, ROUNDING } from "./explorer.js";
import { appendLeg, type Bend, bendFor, BY_LINK, isClearRun, type Leg } from "./legs.js";

/** On uneven ground a detour can tie with a straighter way, so spans of this many legs are tried whatever their shape. */
const SHORT_SPAN = 5;

/** Takes needless turns out of a cheapest route, by swapping several legs for a single bend that costs the same. */
export class Straightener {
  private readonly graph: StepGraph;
  /** The search that found the route. Its G shows early that a trial has left every cheapest way. */
  private readonly explorer: Explorer;
  private readonly isEven: boolean;
  private readonly start: number;
  private legs: Leg[];
  /** For each direction, the fewest steps from the present span's start that are known to fail. */
  private readonly failsAfter = [0, 0, 0, 0, 0, 0, 0, 0];

  /** `isEven`: every open cell has the same cost. */
  constructor(graph: StepGraph, explorer: Explorer, isEven: boolean, start: number, legs: Leg[]) {
    this.graph = graph;
    this.explorer = explorer;
    this.isEven = isEven;
    this.start = start;
    this.legs = legs;
  }

  straighten(): Leg[] {
    const costs: number[] = [0];
    for (let first = 0; first + 1 < this.legs.length;) {
      if (this.improveFrom(first, costs[first])) {
        // Spans that begin a little earlier now end on other cells.
        first = Math.max(0, first - (this.isEven ? 1 : SHORT_SPAN));
      } else {
        costs[first + 1] = costs[first] + this.costOfLeg(first);
        first++;
      }
    }
    return this.legs;
  }

  /** Tries ever longer spans that begin with leg `first`, which is reached at `costBefore`. */
  private improveFrom(first: number, costBefore: number): boolean {
    const { legs, graph, failsAfter } = this;
    const { stepX, stepY } = graph.lattice;
    const { lengths } = graph.metric;
    for (let direction = 0; direction < BY_LINK; direction++) failsAfter[direction] = 1 << 29;
    let [dx, dy, length, cost] = [0, 0, 0, costBefore];
    let [alternates, evenCount, oddCount] = [true, 0, 0];

    for (let last = first; last < legs.length; last++) {
      const { direction, count } = legs[last];
      if (direction === BY_LINK) break;
      const span = last - first + 1;
      dx += count * stepX[direction];
      dy += count * stepY[direction];
      length += count * lengths[direction];
      cost += this.costOfLeg(last);
      alternates &&= span < 3 || direction === legs[last - 2].direction;
      if (span % 2 === 1) evenCount += count;
      else oddCount += count;
      if (span < 2) continue;

      const isShortest = length <= graph.metric.distance(dx, dy) * ROUNDING;
      const isWorthTrying = isShortest || (!this.isEven && (span <= SHORT_SPAN || span === legs.length));
      if (span > 2 && alternates && !isShortest) {
        const stairs = {
          first: legs[first].direction,
          firstCount: evenCount,
          second: legs[first + 1].direction,
          secondCount: oddCount,
        };
        if (this.replace(first, last, stairs, costBefore, cost)) return true;
      }
      if (isWorthTrying) {
        const bend = bendFor(graph, dx, dy);
        // Two legs give way only to a shorter line, which happens where a diagonal costs 1 or 2.
        const gains = span > 2 || this.lineLength(bend) * ROUNDING < this.legLength(first) + this.legLength(last);
        if (gains && this.replace(first, last, bend, costBefore, cost)) return true;
        const isHopeless = bend.firstCount >= failsAfter[bend.first] && bend.secondCount >= failsAfter[bend.second];
        if (isHopeless && (this.isEven || (first > 0 && span >= SHORT_SPAN))) break;
      } else if (!alternates && (this.isEven || first > 0)) {
        break;
      }
    }
    return false;
  }

  /** Puts a bend in place of the legs from `first` to `last`, in whichever order is legal and no dearer. */
  private replace(first: number, last: number, bend: Bend, costBefore: number, costAfter: number): boolean {
    const { legs } = this;
    const from = this.startOf(first);
    const { offsets } = this.graph.lattice;
    // The order that carries on from the leg before, or into the leg after, saves one more turn.
    const swapFirst =
      (first > 0 && legs[first - 1].direction === bend.second) ||
      (last + 1 < legs.length && legs[last + 1].direction === bend.first);
    for (let attempt = 0; attempt < 2; attempt++) {
      const swap = swapFirst === (attempt === 0);
      const out = swap ? bend.second : bend.first;
      const outCount = swap ? bend.secondCount : bend.firstCount;
      const on = swap ? bend.first : bend.second;
      const onCount = swap ? bend.firstCount : bend.secondCount;
      if (outCount >= this.failsAfter[out]) continue;
      const turn = from + outCount * offsets[out];
      const costAtTurn = this.walk(from, out, outCount, costBefore);
      if (costAtTurn === Infinity) this.failsAfter[out] = outCount;
      else if (this.walk(turn, on, onCount, costAtTurn) <= costAfter * ROUNDING) {
        this.legs = legs.slice(0, first);
        appendLeg(this.legs, out, outCount, turn);
        appendLeg(this.legs, on, onCount, legs[last].to);
        for (let rest = last + 1; rest < legs.length; rest++)
          appendLeg(this.legs, legs[rest].direction, legs[rest].count, legs[rest].to);
        return true;
      }
    }
    return false;
  }

  /** The cost so far after `count` steps; Infinity if one is illegal, or if the search knew a cheaper way to a cell. */
  private walk(id: number, direction: number, count: number, cost: number): number {
    const { steps, costs, lattice, metric } = this.graph;
    const offset = lattice.offsets[direction];
    const length = metric.lengths[direction];
    const bit = 1 << direction;
    const end = id + count * offset;
    if (this.isEven) {
      return isClearRun(this.graph, id, direction, count) ? cost + count * length * this.graph.census.lowest : Infinity;
    }
    while (id !== end) {
      if (!(steps[id] & bit)) return Infinity;
      id += offset;
      cost += length * costs[id];
      if (cost > this.explorer.costOf(id) * ROUNDING) return Infinity;
    }
    return cost;
  }

  private costOfLeg(index: number): number {
    const { costs, lattice, metric, links, census } = this.graph;
    const { direction, count, to } = this.legs[index];
    if (direction === BY_LINK) return links.cheapest(this.startOf(index), to)!.cost;
    if (this.isEven) return count * metric.lengths[direction] * census.lowest;
    let sum = 0;
    for (let step = 0; step < count; step++) sum += costs[to - step * lattice.offsets[direction]];
    return sum * metric.lengths[direction];
  }

  private startOf(index: number): number {
    return index === 0 ? this.start : this.legs[index - 1].to;
  }

  private legLength(index: number): number {
    return this.legs[index].count * this.stepLength(this.legs[index].direction);
  }

  private lineLength(bend: Bend): number {
    return bend.firstCount * this.stepLength(bend.first) + bend.secondCount * this.stepLength(bend.second);
  }

  /** As drawn, whatever it costs. */
  private stepLength(direction: number): number {
    return this.graph.lattice.edgeDirections & (1 << direction) ? 1 : Math.SQRT2;
  }
}
