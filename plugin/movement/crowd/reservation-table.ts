const NOBODY: readonly never[] = [];

/** Who has reserved each key: a cell's id, or a corner between cells. Its size follows the number of holders, not the map's. */
export class ReservationTable<Holder> {
  private readonly holdersByKey = new Map<number, Holder[]>();
  private readonly keysByHolder = new Map<Holder, readonly number[]>();

  holdersOf(key: number): readonly Holder[] {
    return this.holdersByKey.get(key) ?? NOBODY;
  }

  keysOf(holder: Holder): readonly number[] {
    return this.keysByHolder.get(holder) ?? NOBODY;
  }

  /** Replaces all that `holder` holds. */
  set(holder: Holder, keys: readonly number[]): void {
    const held = this.keysOf(holder);
    if (held.length === keys.length && held.every((key, index) => key === keys[index])) return;
    for (const key of held) {
      const rest = this.holdersOf(key).filter((other) => other !== holder);
      if (rest.length > 0) this.holdersByKey.set(key, rest);
      else this.holdersByKey.delete(key);
    }
    for (const key of keys) this.holdersByKey.set(key, [...this.holdersOf(key), holder]);
    if (keys.length > 0) this.keysByHolder.set(holder, keys);
    else this.keysByHolder.delete(holder);
  }
}
