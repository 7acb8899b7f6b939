import { DIRECTIONS } from "../grid/lattice.js";

/** A step in each direction, and a link. */
const CAPACITY = DIRECTIONS + 1;

/**
 * The successors that one cell has opened, waiting for their estimates. Working these out together costs one call
 * for each cell taken, whatever kind of estimate it is, and lets the reads from memory overlap.
 */
export class Batch {
  count = 0;
  readonly ids = new Int32Array(CAPACITY);
  readonly xs = new Int32Array(CAPACITY);
  readonly ys = new Int32Array(CAPACITY);
  /** H, filled in by an Estimate. */
  readonly estimates = new Float64Array(CAPACITY);

  add(id: number, x: number, y: number): void {
    this.ids[this.count] = id;
    this.xs[this.count] = x;
    this.ys[this.count++] = y;
  }
}
