/**
 * The open list that the paper replaces: unsorted, and scanned for its lowest key. It stands in for the core's heap,
 * so it has the same name and methods. It is as quick as such a list can be: typed arrays, and one scan for each pop.
 */
export class MinHeap {
  size = 0;
  keys = new Float64Array(256);
  ids = new Int32Array(256);
  /** The slot with the lowest key, or -1 until the next scan. */
  lowest = -1;

  get lowestKey() {
    return this.size > 0 ? this.keys[this.scan()] : Infinity;
  }

  idAt(index) {
    return this.ids[index];
  }

  clear() {
    this.size = 0;
    this.lowest = -1;
  }

  push(id, key) {
    if (this.size === this.keys.length) {
      this.keys = Float64Array.from([...this.keys, ...this.keys]);
      this.ids = Int32Array.from([...this.ids, ...this.ids]);
    }
    this.keys[this.size] = key;
    this.ids[this.size++] = id;
    this.lowest = -1;
  }

  pop() {
    const slot = this.scan();
    const id = this.ids[slot];
    this.keys[slot] = this.keys[--this.size];
    this.ids[slot] = this.ids[this.size];
    this.lowest = -1;
    return id;
  }

  scan() {
    if (this.lowest >= 0) return this.lowest;
    const { keys, size } = this;
    let lowest = 0;
    let lowestKey = keys[0];
    for (let slot = 1; slot < size; slot++) {
      if (keys[slot] < lowestKey) lowestKey = keys[(lowest = slot)];
    }
    return (this.lowest = lowest);
  }
}
