import type { Body } from "./body.js";
import { CostCensus } from "./cost-census.js";
import { EditLog } from "./edit-log.js";
import type { Grid } from "./grid.js";
import { DIRECTIONS, firstDirection, type Lattice, opposite } from "./lattice.js";
import type { Link, Links } from "./links.js";
import type { Metric } from "./metric.js";
import { Regions } from "./regions.js";

/** In a cell's steps: the bits of the eight directions, and the bit that says a link starts or ends there. */
export const STEP_BITS = 0xff;
export const LINKED = 1 << DIRECTIONS;

/** All that a search reads. */
export interface Ways {
  readonly lattice: Lattice;
  readonly metric: Metric;
  readonly links: Links;
  /** By id, the cost of entering. */
  readonly costs: Float64Array;
  /** By id, the legal steps out. A blocked cell has them too, so that a unit can leave it. */
  readonly steps: Uint16Array;
  /** By id, the directions in which lie the open cells that can step here. */
  readonly backSteps: Uint16Array;
}

/** The grid as one kind of unit finds it, with corner rules, sizes, thin walls and map edges turned into bits. */
export class StepGraph implements Ways {
  readonly grid: Grid;
  readonly body: Body;
  readonly lattice: Lattice;
  readonly metric: Metric;
  readonly links: Links;
  readonly costs: Float64Array;
  readonly steps: Uint16Array;
  /** The same array as `steps` until the grid has barriers. */
  backSteps: Uint16Array;
  readonly census: CostCensus;
  readonly regions: Regions;
  /** The ids whose cost, steps or links changed. */
  readonly changes: EditLog;
  /** What to add to an id to get it and its neighbours. */
  readonly vicinity: readonly number[];
  private gridVersion: number;

  constructor(grid: Grid, body: Body, metric: Metric) {
    const { lattice } = grid;
    this.grid = grid;
    this.body = body;
    this.lattice = lattice;
    this.metric = metric;
    this.links = grid.linkIndex;
    this.costs = new Float64Array(lattice.idCount);
    this.steps = this.backSteps = new Uint16Array(lattice.idCount);
    this.census = new CostCensus(this.costs);
    this.changes = new EditLog(lattice.idCount);
    this.vicinity = [0, ...lattice.offsets];
    this.gridVersion = grid.version;
    this.build();
    this.regions = new Regions(this);
  }

  /** Whether every step can be taken back, and no link skips cells. */
  get isTwoWay(): boolean {
    return this.backSteps === this.steps && this.links.leaving.size === 0;
  }

  /** Catches up with the grid, in time that depends on the edits alone. */
  sync(): void {
    const { grid, lattice } = this;
    grid.beforeRead?.();
    if (this.gridVersion === grid.version) return;
    const edited = grid.edits.since(this.gridVersion);
    this.gridVersion = grid.version;
    if (!edited) {
      this.build();
      this.regions.rebuild();
      this.changes.recordEverything();
      return;
    }
    this.splitBackSteps();
    for (const id of edited) {
      for (const offset of this.body.footprint) if (lattice.has(id - offset)) this.refresh(id - offset);
    }
  }

  /** The cost of one step or link; Infinity if there is none. */
  stepCost(from: number, to: number): number {
    const direction = this.directionOfStep(from, to);
    const walked = direction < DIRECTIONS ? this.metric.lengths[direction] * this.costs[to] : Infinity;
    if (!(this.steps[from] & LINKED) || this.costs[to] === Infinity) return walked;
    return Math.min(walked, this.links.cheapest(from, to)?.cost ?? Infinity);
  }

  /** DIRECTIONS if no legal step leads from one to the other. */
  directionOfStep(from: number, to: number): number {
    for (let bits = this.steps[from] & STEP_BITS; bits !== 0; bits &= bits - 1) {
      if (from + this.lattice.offsets[firstDirection(bits)] === to) return firstDirection(bits);
    }
    return DIRECTIONS;
  }

  /** For all but the search loop, which has this inline. */
  forEachStep(id: number, visit: (next: number, cost: number, link?: Link) => void): void {
    const { costs, steps } = this;
    for (let bits = steps[id] & STEP_BITS; bits !== 0; bits &= bits - 1) {
      const direction = firstDirection(bits);
      const next = id + this.lattice.offsets[direction];
      visit(next, this.metric.lengths[direction] * costs[next]);
    }
    if (!(steps[id] & LINKED)) return;
    for (const { to, link } of this.links.leaving.get(id) ?? []) if (costs[to] < Infinity) visit(to, link.cost, link);
  }

  /** Visits the open cells that a step or a link joins to `id`, whichever way it leads. */
  forEachJoined(id: number, visit: (other: number) => void): void {
    const { costs, steps, links } = this;
    const joined = steps[id] | (this.backSteps === steps ? 0 : this.stepsInto(id));
    for (let bits = joined & STEP_BITS; bits !== 0; bits &= bits - 1) {
      visit(id + this.lattice.offsets[firstDirection(bits)]);
    }
    if (!(joined & LINKED)) return;
    for (const { to } of links.leaving.get(id) ?? []) if (costs[to] < Infinity) visit(to);
    for (const { from } of links.arriving.get(id) ?? []) if (costs[from] < Infinity) visit(from);
  }

  /** Works out a cell's steps from today's costs. */
  stepsOutOf(id: number): number {
    if (!this.lattice.has(id)) return 0;
    return this.body.stepsAt(id, this.openNeighbours(id)) | (this.links.touch(id) ? LINKED : 0);
  }

  private stepsInto(id: number): number {
    const { costs, steps, lattice } = this;
    if (!lattice.has(id)) return 0;
    let bits = steps[id] & LINKED;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const other = id + lattice.offsets[direction];
      if (costs[other] < Infinity && steps[other] & (1 << opposite(direction))) bits |= 1 << direction;
    }
    return bits;
  }

  openNeighbours(id: number): number {
    const { costs } = this;
    const { offsets } = this.lattice;
    // Written out, since a whole map goes through here before its first query.
    return (
      +(costs[id + offsets[0]] < Infinity) |
      (+(costs[id + offsets[1]] < Infinity) << 1) |
      (+(costs[id + offsets[2]] < Infinity) << 2) |
      (+(costs[id + offsets[3]] < Infinity) << 3) |
      (+(costs[id + offsets[4]] < Infinity) << 4) |
      (+(costs[id + offsets[5]] < Infinity) << 5) |
      (+(costs[id + offsets[6]] < Infinity) << 6) |
      (+(costs[id + offsets[7]] < Infinity) << 7)
    );
  }

  private build(): void {
    const { costs, steps, body, lattice } = this;
    body.readCosts(costs);
    lattice.forEachLine((firstId, endId) => {
      for (let id = firstId; id < endId; id++) steps[id] = body.stepsByOpenNeighbours[this.openNeighbours(id)];
    });
    this.census.scan();

    const special = new Set([...this.links.leaving.keys(), ...this.links.arriving.keys()]);
    this.grid.barriers.forEachCell((id) => {
      for (const offset of body.footprint) for (const near of this.vicinity) special.add(id - offset + near);
    });
    for (const id of special) steps[id] = this.stepsOutOf(id);
    this.backSteps = steps;
    this.splitBackSteps();
    if (this.backSteps !== steps) for (const id of special) this.backSteps[id] = this.stepsInto(id);
  }

  private splitBackSteps(): void {
    if (this.grid.barriers.exist && this.backSteps === this.steps) this.backSteps = this.steps.slice();
  }

  /** Reads one cell again, and mends the steps around it. */
  private refresh(id: number): void {
    const { costs, steps, lattice } = this;
    const costBefore = costs[id];
    costs[id] = this.body.costAt(id);
    if (costs[id] !== costBefore) this.census.replace(costBefore, costs[id]);
    const changed = [id];
    /** The ends of the steps that are gone. */
    const parted: number[] = [];
    if (costs[id] === Infinity && costBefore < Infinity) this.forEachJoined(id, (other) => parted.push(other));
    const wasLinked = (steps[id] & LINKED) !== 0;

    if ((costs[id] === Infinity) !== (costBefore === Infinity) || wasLinked || !this.isTwoWay) {
      for (const offset of this.vicinity) {
        const near = id + offset;
        const before = steps[near];
        steps[near] = this.stepsOutOf(near);
        if (steps[near] !== before && offset !== 0) changed.push(near);
        if (before & ~steps[near] & LINKED) this.regions.doubt();
        for (let lost = before & ~steps[near] & STEP_BITS; lost !== 0; lost &= lost - 1) {
          parted.push(near, near + lattice.offsets[firstDirection(lost)]);
        }
      }
      if (this.backSteps !== steps) {
        for (const near of changed)
          for (const offset of this.vicinity) this.backSteps[near + offset] = this.stepsInto(near + offset);
      }
      if (wasLinked) this.regions.doubt();
      this.regions.update(changed, parted);
    }
    for (const near of changed) this.changes.record(near);
  }
}
