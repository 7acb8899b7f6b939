import type { StepGraph } from "../grid/step-graph.js";
import { CornerMap, MAX_SIDE } from "./corner-map.js";

/** Edits are dated by blocks of 8 x 8 cells. */
const BLOCK_SHIFT = 3;
/** A corner's record: when it was last known to be right, the blocks that it depends on, and then its edges. */
const [CHECKED, LEFT, RIGHT, TOP, BOTTOM] = [0, 1, 2, 3, 4];
export const EDGE_COUNT = 5;
export const FIRST_EDGE = 6;
/** The records may take this many numbers for each cell, and this many in all. */
const ROOM_PER_CELL = 6;
const MAX_ROOM = 1 << 23;

/**
 * For each wall corner, the corners that it sees. A corner's edges are worked out when a search first asks for them, and
 * again if a block that they depend on has been edited since, so an edit itself does next to nothing.
 */
export class CornerGraph {
  readonly graph: StepGraph;
  readonly map: CornerMap;
  records = new Int32Array(1024);
  private used = 1;
  /** By id, where its record starts; 0 for none. */
  private readonly recordAt: Int32Array;
  private readonly room: number;
  private readonly blocksAcross: number;
  private readonly editedAt: Int32Array;
  private clock = 0;
  /** Counts through the ids twice: to read the cells, and to work out edges ahead of need. */
  private progress = 0;

  /** Whether the graph, as it is now, has a cheapest route by corners between any two open cells. */
  static suits(graph: StepGraph): boolean {
    const { lattice, census } = graph;
    const isPlain = graph.isTwoWay && census.isEven && census.lowest > 0 && !graph.body.cutsCorners;
    return isPlain && lattice.shape.kind === "square" && Math.max(lattice.width, lattice.height) < MAX_SIDE;
  }

  constructor(graph: StepGraph) {
    const { idCount, span, maxY } = graph.lattice;
    this.graph = graph;
    this.map = new CornerMap(graph);
    this.recordAt = new Int32Array(idCount);
    this.room = Math.min(ROOM_PER_CELL * idCount, MAX_ROOM);
    this.blocksAcross = (span >> BLOCK_SHIFT) + 1;
    this.editedAt = new Int32Array(this.blocksAcross * (((maxY + 2) >> BLOCK_SHIFT) + 1));
  }

  get isReady(): boolean {
    return this.progress >= this.recordAt.length;
  }

  /** Does about `cells` cells of preparation. Returns false if there was none to do. */
  work(cells: number): boolean {
    const { lattice } = this.graph;
    const { idCount } = lattice;
    if (this.progress >= 2 * idCount) return false;
    for (let left = 4 * cells; left > 0 && this.progress < 2 * idCount; left--) {
      const id = this.progress++ % idCount;
      if (this.progress <= idCount) {
        this.map.update(id);
      } else if (this.map.has(id) && this.used < 0.9 * this.room) {
        const record = this.recordOf(id, lattice.xOf(id), lattice.yOf(id));
        left -= 16 + 8 * this.records[record + EDGE_COUNT];
      }
    }
    return true;
  }

  update(changed: readonly number[]): void {
    const { lattice, vicinity } = this.graph;
    this.clock++;
    for (const id of changed) {
      for (const offset of vicinity) {
        this.map.update(id + offset);
        const [x, y] = [lattice.xOf(id + offset), lattice.yOf(id + offset)];
        this.editedAt[(y >> BLOCK_SHIFT) * this.blocksAcross + (x >> BLOCK_SHIFT)] = this.clock;
      }
    }
  }

  /** Where in `records` the up-to-date record of the corner `id`, at (x, y), starts. */
  recordOf(id: number, x: number, y: number): number {
    const record = this.recordAt[id];
    if (record !== 0 && (this.records[record + CHECKED] === this.clock || this.recheck(record))) return record;
    return this.write(id, x, y);
  }

  private recheck(record: number): boolean {
    const { records, editedAt } = this;
    for (let y = records[record + TOP]; y <= records[record + BOTTOM]; y++) {
      for (let x = records[record + LEFT]; x <= records[record + RIGHT]; x++) {
        if (editedAt[y * this.blocksAcross + x] > records[record + CHECKED]) return false;
      }
    }
    records[record + CHECKED] = this.clock;
    return true;
  }

  private write(id: number, x: number, y: number): number {
    const { map } = this;
    const { lattice } = this.graph;
    map.look(id, x, y);
    const old = this.recordAt[id];
    const fits = old !== 0 && map.count <= this.records[old + EDGE_COUNT];
    const record = fits ? old : this.allocate(FIRST_EDGE + map.count);
    const { records } = this;
    const [right, , down, , left, , up] = map.extent;
    records[record + CHECKED] = this.clock;
    records[record + LEFT] = Math.max(x - left, 0) >> BLOCK_SHIFT;
    records[record + RIGHT] = Math.min(x + right, lattice.maxX) >> BLOCK_SHIFT;
    records[record + TOP] = Math.max(y - up, 0) >> BLOCK_SHIFT;
    records[record + BOTTOM] = Math.min(y + down, lattice.maxY) >> BLOCK_SHIFT;
    records[record + EDGE_COUNT] = map.count;
    for (let edge = 0; edge < map.count; edge++) records[record + FIRST_EDGE + edge] = map.shifts[edge];
    return (this.recordAt[id] = record);
  }

  /** When the room runs out, all records are dropped, and those that are still needed come back. */
  private allocate(size: number): number {
    if (this.used + size > this.room) {
      this.recordAt.fill(0);
      this.used = 1;
    }
    if (this.used + size > this.records.length) {
      const larger = new Int32Array(Math.max(Math.min(2 * this.records.length, this.room), this.used + size));
      larger.set(this.records.subarray(0, this.used));
      this.records = larger;
    }
    this.used += size;
    return this.used - size;
  }
}
