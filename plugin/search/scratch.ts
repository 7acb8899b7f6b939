/** A longer copy of a typed array. By default it is twice as long. */
export function grown<Numbers extends Int32Array | Float64Array>(array: Numbers, length = 2 * array.length): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(length);
  longer.set(array);
  return longer;
}

/** Scratch memory that can be handed from one user to the next. */
export interface Reusable {
  /** Forgets its last use, and lets go of all that it referred to. */
  reset(): void;
}

/** Lends scratch memory. It keeps one item for good; the garbage collector may take the other idle ones. */
export class Pool<Item extends Reusable> {
  private readonly create: () => Item;
  private kept: Item | undefined;
  private readonly spares: WeakRef<Item>[] = [];

  constructor(create: () => Item) {
    this.create = create;
  }

  borrow(): Item {
    let item = this.kept;
    this.kept = undefined;
    while (!item && this.spares.length > 0) item = this.spares.pop()!.deref();
    return item ?? this.create();
  }

  giveBack(item: Item): void {
    item.reset();
    if (this.kept) this.spares.push(new WeakRef(item));
    else this.kept = item;
  }

  /** Lends an item for the length of one call. */
  use<T>(work: (item: Item) => T): T {
    const item = this.borrow();
    const result = work(item);
    this.giveBack(item);
    return result;
  }
}
