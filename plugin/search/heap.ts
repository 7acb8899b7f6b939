import { grown } from "./scratch.js";

/** A binary min-heap of ids. It never moves an entry: push an id again with its lower key, and skip the stale one. */
export class MinHeap {
  size = 0;
  /** Slot 0 is unused, so that the children of slot n are 2n and 2n + 1. */
  private keys = new Float64Array(256);
  private ids = new Int32Array(256);

  /** Infinity when empty. */
  get lowestKey(): number {
    return this.size > 0 ? this.keys[1] : Infinity;
  }

  /** For going through the entries, in no order. */
  idAt(index: number): number {
    return this.ids[index + 1];
  }

  clear(): void {
    this.size = 0;
  }

  push(id: number, key: number): void {
    if (++this.size + 1 === this.keys.length) this.grow();
    this.siftUp(this.size, id, key);
  }

  /** The heap must not be empty. */
  pop(): number {
    const { keys, ids } = this;
    const lowest = ids[1];
    const size = --this.size;
    // The hole sinks to the bottom without a branch, and the last entry rises from there, which is seldom far.
    // That entry stays in place meanwhile, so a left child always has a sibling to be compared with.
    let hole = 1;
    for (let child = 2; child <= size; child = hole << 1) {
      child += +(keys[child + 1] < keys[child]);
      keys[hole] = keys[child];
      ids[hole] = ids[child];
      hole = child;
    }
    if (hole <= size) this.siftUp(hole, ids[size + 1], keys[size + 1]);
    return lowest;
  }

  private siftUp(slot: number, id: number, key: number): void {
    const { keys, ids } = this;
    for (let parent = slot >> 1; parent > 0 && key < keys[parent]; parent >>= 1) {
      keys[slot] = keys[parent];
      ids[slot] = ids[parent];
      slot = parent;
    }
    keys[slot] = key;
    ids[slot] = id;
  }

  private grow(): void {
    this.keys = grown(this.keys);
    this.ids = grown(this.ids);
  }
}
