import { traceLine } from "../grid/line.js";
import type { Patch } from "../grid/patch.js";
import type { StepGraph } from "../grid/step-graph.js";
import { idsAlong } from "../search/legs.js";
import { appendRun, BY_LINE, type Run } from "../search/runs.js";

/** Straight lines at any angle over one graph, with a query's patch applied if it has one. */
export class Smoother {
  private readonly graph: StepGraph;
  private readonly patch: Patch | undefined;

  constructor(graph: StepGraph, patch?: Patch) {
    this.graph = graph;
    this.patch = patch;
  }

  /** Whether the line touches only cells that cost the same as its end, corners included, and crosses no barrier. */
  isClear(from: number, to: number): boolean {
    const { graph, patch } = this;
    const { costs, steps, lattice, body } = graph;
    if (body.isCluttered(from)) return false;
    return traceLine(lattice, from, to, "both", (id, direction) => {
      const next = id + lattice.offsets[direction];
      const isSameGround = costs[next] === costs[to] && patch?.groundAt(next) === patch?.groundAt(to);
      return (steps[id] & (1 << direction)) !== 0 && isSameGround && !body.isCluttered(next);
    });
  }

  /** Never more than the steps that it replaces, even where a diagonal costs less than √2. */
  lengthOf(from: number, to: number): number {
    const { lattice, metric } = this.graph;
    const dx = lattice.xOf(to) - lattice.xOf(from);
    const dy = lattice.yOf(to) - lattice.yOf(from);
    return Math.min(lattice.lengthOf(dx, dy), metric.distance(dx, dy));
  }

  /** Pulls each part of a route that lies on ground of one cost tight, like a string. */
  smooth(start: number, runs: readonly Run[]): Run[] {
    const smoothed: Run[] = [];
    for (let first = 0, last = 0; first < runs.length; first = ++last) {
      const { rate, groundRate, link } = runs[first];
      if (link) {
        smoothed.push(runs[first]);
        continue;
      }
      while (runs[last + 1]?.rate === rate && runs[last + 1].groundRate === groundRate && !runs[last + 1].link) last++;
      const ids = [first === 0 ? start : runs[first - 1].to];
      /** For each id, the run that leads to it. */
      const sources = [runs[first]];
      for (const run of runs.slice(first, last + 1)) {
        for (const id of idsAlong(this.graph.lattice, run)) {
          ids.push(id);
          sources.push(run);
        }
      }
      const pegs = this.pegs(ids, sources);
      for (let index = 1; index < pegs.length; index++) {
        const [from, to] = [pegs[index - 1], pegs[index]];
        const line = { direction: BY_LINE, count: 1, stepLength: this.lengthOf(ids[from], ids[to]) };
        if (sources[from + 1] === sources[to]) appendRun(smoothed, { ...sources[to], count: to - from, to: ids[to] });
        else smoothed.push({ ...sources[to], ...line, to: ids[to] });
      }
    }
    return smoothed;
  }

  /** The indexes of the ids where the string bends. */
  private pegs(ids: readonly number[], sources: readonly Run[]): number[] {
    const end = ids.length - 1;
    const joins = (from: number, to: number): boolean =>
      sources[from + 1] === sources[to] || this.isClear(ids[from], ids[to]);
    const pegs = [0];
    for (let from = 0; from < end; pegs.push(from)) {
      // Reach out in doubling strides, then close in on the farthest cell in sight.
      let to = joins(from, end) ? end : from + 1;
      let stride = 1;
      for (; to + stride <= end && joins(from, to + stride); stride *= 2) to += stride;
      for (; stride >= 1; stride >>= 1) if (to + stride <= end && joins(from, to + stride)) to += stride;
      from = to;
    }
    // The farthest cell in sight lies beyond the corner that hides the rest, so each peg slides back towards it.
    for (let index = 1; index + 1 < pegs.length; index++) {
      const [before, after] = [pegs[index - 1], pegs[index + 1]];
      if (joins(before, after)) {
        pegs.splice(index--, 1);
        continue;
      }
      const lengthVia = (peg: number): number =>
        this.lengthOf(ids[before], ids[peg]) + this.lengthOf(ids[peg], ids[after]);
      for (let stride = (pegs[index] - before) >> 1; stride >= 1; stride >>= 1) {
        const peg = pegs[index] - stride;
        if (lengthVia(peg) < lengthVia(pegs[index]) && joins(before, peg) && joins(peg, after)) pegs[index] = peg;
      }
    }
    return pegs;
  }
}
