/** A long row of bits, in which the nearest set bit is found 32 at a time. There must be one on either side. */
export class BitRow {
  private readonly words: Int32Array;

  constructor(length: number) {
    this.words = new Int32Array((length >> 5) + 1);
  }

  has(index: number): boolean {
    return (this.words[index >> 5] & (1 << index)) !== 0;
  }

  set(index: number, value: boolean): void {
    if (value) this.words[index >> 5] |= 1 << index;
    else this.words[index >> 5] &= ~(1 << index);
  }

  /** The number of clear bits after `index`; it stops counting somewhere past `enough`. */
  clearAfter(index: number, enough: number): number {
    const first = index + 1;
    let word = first >> 5;
    let bits = this.words[word] & (-1 << first);
    while (bits === 0) {
      if ((++word << 5) - first > enough) return enough + 1;
      bits = this.words[word];
    }
    return (word << 5) + 31 - Math.clz32(bits & -bits) - first;
  }

  clearBefore(index: number, enough: number): number {
    const first = index - 1;
    let word = first >> 5;
    let bits = this.words[word] & ~(-2 << first);
    while (bits === 0) {
      if (first - (word-- << 5) >= enough) return enough + 1;
      bits = this.words[word];
    }
    return first - ((word << 5) + 31 - Math.clz32(bits));
  }
}
