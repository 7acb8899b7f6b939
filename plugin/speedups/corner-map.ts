import { DIRECTIONS } from "../grid/lattice.js";
import type { StepGraph } from "../grid/step-graph.js";
import { BitLine } from "./bit-line.js";

const [RIGHT, DOWN, LEFT, UP] = [0, 2, 4, 6];
/** Changes in x and y are packed into 16 bits each. */
export const MAX_SIDE = 0x7fff;

export function packShift(dx: number, dy: number): number {
  return (dy << 16) | (dx & 0xffff);
}

export function shiftX(packed: number): number {
  return (packed << 16) >> 16;
}

export function shiftY(packed: number): number {
  return packed >> 16;
}

/**
 * The wall corners of a square lattice: open cells that touch a wall only diagonally. On ground of one cost, some
 * cheapest route turns round nothing else (Uras, Koenig and Hernández, 2013).
 */
export class CornerMap {
  /** After `look`: how many corners it found, their packed shifts, and how far it looked to each side, by direction. */
  count = 0;
  readonly shifts: number[] = [];
  readonly extent = new Int32Array(DIRECTIONS);
  private readonly graph: StepGraph;
  private readonly corners: BitLine;
  /** Corners and walls, in the order of ids and column by column. */
  private readonly rowStops: BitLine;
  private readonly columnStops: BitLine;
  private readonly columnLength: number;
  private readonly hasDiagonals: boolean;
  private readonly free = new Int32Array(DIRECTIONS);

  constructor(graph: StepGraph) {
    const { lattice } = graph;
    this.graph = graph;
    this.columnLength = lattice.maxY + 3;
    this.corners = new BitLine(lattice.idCount);
    this.rowStops = new BitLine(lattice.idCount);
    this.columnStops = new BitLine(lattice.span * this.columnLength);
    this.hasDiagonals = graph.metric.directions !== lattice.edgeDirections;
  }

  has(id: number): boolean {
    return this.corners.has(id);
  }

  /** Reads a cell from the graph. */
  update(id: number): void {
    const { graph } = this;
    const isOpen = graph.costs[id] < Infinity;
    const open = isOpen ? graph.openNeighbours(id) : 0;
    // A blocked diagonal neighbour, with the neighbours before and after it open.
    const isCorner = (~open & (open << 1) & ((open >> 1) | (open << 7)) & 0b10101010) !== 0;
    const y = graph.lattice.yOf(id);
    this.corners.set(id, isCorner);
    this.rowStops.set(id, isCorner || !isOpen);
    this.columnStops.set(graph.lattice.xOf(id, y) * this.columnLength + y, isCorner || !isOpen);
  }

  /** Finds the corners to which every shortest walk from `id`, at (x, y), is free of walls and of other corners. */
  look(id: number, x: number, y: number): void {
    const { free, extent } = this;
    const column = x * this.columnLength + y;
    this.count = 0;
    for (let direction = RIGHT; direction < DIRECTIONS; direction += 2) {
      free[direction] = this.lookAlong(id, column, 0, 0, direction, MAX_SIDE);
      extent[direction] = free[direction] + 1;
    }
    if (this.hasDiagonals) {
      for (let spine = 1; spine < DIRECTIONS; spine += 2)
        this.sweep(id, column, spine, spine - 1, (spine + 1) % DIRECTIONS);
    } else {
      this.sweep(id, column, DOWN, LEFT, RIGHT);
      this.sweep(id, column, UP, LEFT, RIGHT);
    }
  }

  /** Walks along a spine, and looks out along a rib on each side, never farther than the rib before got. */
  private sweep(id: number, column: number, spine: number, ribA: number, ribB: number): void {
    const { steps, lattice } = this.graph;
    const { extent, hasDiagonals } = this;
    const offset = lattice.offsets[spine];
    const stepX = lattice.stepX[spine];
    const stepY = lattice.stepY[spine];
    let freeA = this.free[ribA];
    let freeB = this.free[ribB];
    for (
      let count = 1;
      hasDiagonals ? steps[id] & (1 << spine) : count <= this.free[spine] && freeA + freeB > 0;
      count++
    ) {
      id += offset;
      column += stepX * this.columnLength + stepY;
      const dx = count * stepX;
      const dy = count * stepY;
      const isCorner = this.corners.has(id);
      if (hasDiagonals) {
        extent[ribA] = Math.max(extent[ribA], count + freeA + 1);
        extent[ribB] = Math.max(extent[ribB], count + freeB + 1);
      }
      if (isCorner) {
        this.shifts[this.count++] = packShift(dx, dy);
        return;
      }
      if (freeA > 0) freeA = this.lookAlong(id, column, dx, dy, ribA, freeA);
      if (freeB > 0) freeB = this.lookAlong(id, column, dx, dy, ribB, freeB);
    }
  }

  /** Notes the corner that lies within `limit` cells in a straight direction, if any. Returns the free cells before it. */
  private lookAlong(id: number, column: number, dx: number, dy: number, direction: number, limit: number): number {
    const stops = direction & DOWN ? this.columnStops : this.rowStops;
    const index = direction & DOWN ? column : id;
    const free = direction < LEFT ? stops.clearAfter(index, limit) : stops.clearBefore(index, limit);
    if (free >= limit) return limit;
    const { offsets, stepX, stepY } = this.graph.lattice;
    if (this.corners.has(id + (free + 1) * offsets[direction])) {
      this.shifts[this.count++] = packShift(dx + (free + 1) * stepX[direction], dy + (free + 1) * stepY[direction]);
    }
    return free;
  }
}
