import { TIE_FACTOR } from "../grid/tolerance.js";
import { MinHeap } from "./heap.js";
import { grown } from "./scratch.js";

const SLOT_BITS = 11;
/** The end of a chain. */
const NONE = 0;

/**
 * The open cells, lowest key first. On a grid most keys are shared by many cells, so cells with one key are chained
 * to a single entry of the binary heap, and those that tie with the last key taken skip the heap altogether.
 * Among ties the newest goes first, which leads straight for the goal.
 */
export class OpenList {
  /** The last key that came off the heap. */
  level = 0;
  /** The number of entries, stale ones included. */
  size = 0;
  /** Keys that are this much above another still tie with it. -Infinity for strict order. */
  private margin = 0;
  private tieLimit = -Infinity;
  /** Holds cell ids, and for a chain the complement of its slot. */
  private readonly heap = new MinHeap();
  /** A hash table from a key to its chain. A key whose slot is taken goes on the heap by itself. */
  private readonly slotKeys = new Float64Array(1 << SLOT_BITS);
  private readonly slotChains = new Int32Array(1 << SLOT_BITS);
  /** Two numbers for each link of a chain: a cell id, and the next link. */
  private links = new Int32Array(512);
  private linksUsed = 2;
  private freeLinks = NONE;
  private ties = NONE;

  /** No cell that waits has a lower key. */
  get lowestKey(): number {
    return this.ties === NONE ? this.heap.lowestKey : this.level;
  }

  clear(margin: number): void {
    const { heap } = this;
    for (let index = 0; index < heap.size; index++) if (heap.idAt(index) < 0) this.slotChains[~heap.idAt(index)] = NONE;
    heap.clear();
    this.size = 0;
    this.linksUsed = 2;
    this.ties = this.freeLinks = NONE;
    this.margin = margin;
    this.tieLimit = -Infinity;
  }

  push(id: number, key: number): void {
    this.size++;
    if (key <= this.tieLimit) {
      this.ties = this.link(id, this.ties);
      return;
    }
    const slot = Math.imul(key * 4096 + 0.5, 0x9e3779b1) >>> (32 - SLOT_BITS);
    const chain = this.slotChains[slot];
    if (chain === NONE) {
      this.slotKeys[slot] = key;
      this.heap.push(~slot, key);
    } else if (!(key * TIE_FACTOR >= this.slotKeys[slot] && key <= this.slotKeys[slot] * TIE_FACTOR + this.margin)) {
      this.heap.push(id, key);
      return;
    }
    this.slotChains[slot] = this.link(id, chain);
  }

  /** Queues a cell by its exact key, with no regard to ties. */
  pushAlone(id: number, key: number): void {
    this.size++;
    this.heap.push(id, key);
  }

  /** The list must not be empty. */
  pop(): number {
    this.size--;
    if (this.ties === NONE) {
      this.level = this.heap.lowestKey;
      this.tieLimit = this.level * TIE_FACTOR + this.margin;
      const entry = this.heap.pop();
      if (entry >= 0) return entry;
      this.ties = this.slotChains[~entry];
      this.slotChains[~entry] = NONE;
    }
    const { links, ties: link } = this;
    this.ties = links[link + 1];
    links[link + 1] = this.freeLinks;
    this.freeLinks = link;
    return links[link];
  }

  /** Moves pending ties back to the heap, so that lower keys pushed later come out first. */
  dropTies(): void {
    while (this.ties !== NONE) this.pushAlone(this.pop(), this.level);
  }

  private link(id: number, next: number): number {
    let link = this.freeLinks;
    if (link === NONE) {
      link = this.linksUsed;
      this.linksUsed += 2;
      if (link === this.links.length) this.links = grown(this.links);
    } else {
      this.freeLinks = this.links[link + 1];
    }
    this.links[link] = id;
    this.links[link + 1] = next;
    return link;
  }
}
