import type { UnitGraph } from "../../grid/graph/unit-graph.js";
import type { Lattice } from "../../grid/lattice.js";

/** Where one kind of unit's graph has changed between two versions. It tells quickly what cannot have been touched. */
export class EditedArea {
  readonly since: number;
  readonly until: number;
  /** False when cells have only become dearer or blocked, so that no new way has opened. */
  readonly mayOpen: boolean;
  private readonly lattice: Lattice;
  /** By id, the `until` of the latest area that holds it. Each area takes the array over from the one before. */
  private readonly stamps: Int32Array;
  private readonly isEverywhere: boolean;
  /** The box around the changes, in the lattice's x and y. */
  private left = Infinity;
  private right = -Infinity;
  private top = Infinity;
  private bottom = -Infinity;

  constructor(graph: UnitGraph, since: number, previous: EditedArea | undefined) {
    const { lattice, changes } = graph;
    const ids = changes.since(since);
    this.since = since;
    this.until = changes.version;
    this.mayOpen = graph.openedAt > since;
    this.lattice = lattice;
    this.stamps = previous?.stamps ?? new Int32Array(lattice.idCount);
    this.isEverywhere = ids === undefined;
    for (const id of ids ?? []) {
      const [x, y] = [lattice.xOf(id), lattice.yOf(id)];
      this.stamps[id] = this.until;
      this.left = Math.min(this.left, x);
      this.right = Math.max(this.right, x);
      this.top = Math.min(this.top, y);
      this.bottom = Math.max(this.bottom, y);
    }
  }

  /** Whether a cell's cost, or the steps out of it, may have changed. */
  has(id: number): boolean {
    return this.isEverywhere || this.stamps[id] > this.since;
  }

  /** Whether a change may lie on or beside the straight line between two cells. */
  mayTouchLine(from: number, to: number): boolean {
    const { lattice } = this;
    const [fromX, toX, fromY, toY] = [lattice.xOf(from), lattice.xOf(to), lattice.yOf(from), lattice.yOf(to)];
    const overlapsInX = Math.min(fromX, toX) - 2 <= this.right && Math.max(fromX, toX) + 2 >= this.left;
    const overlapsInY = Math.min(fromY, toY) - 2 <= this.bottom && Math.max(fromY, toY) + 2 >= this.top;
    return this.isEverywhere || (overlapsInX && overlapsInY);
  }
}
