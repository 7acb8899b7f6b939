import { DIRECTIONS } from "../grid/lattice.js";

/** A step in each direction, and a link. */
const CAPACITY = DIRECTIONS + 1;

/**
 * The successors that one cell has opened, waiting for their h. Working these out together costs one call
 * for each cell expanded, whatever the heuristic, and lets the reads from memory overlap.
 */
export class Batch {
  count = 0;
  readonly ids = new Int32Array(CAPACITY);
  readonly xs = new Int32Array(CAPACITY);
  readonly ys = new Int32Array(CAPACITY);
  /** Filled in by the heuristic. */
  readonly h = new Float64Array(CAPACITY);

  add(id: number, x: number, y: number): void {
    this.ids[this.count] = id;
    this.xs[this.count] = x;
    this.ys[this.count++] = y;
  }
}
