import type { Lattice } from "../grid/lattice.js";
import { Explorer } from "./explorer.js";

/** Lends scratch memory to the searches on one grid. It keeps one explorer; the garbage collector may take the others. */
export class ExplorerPool {
  private readonly lattice: Lattice;
  private kept: Explorer | undefined;
  private readonly spares: WeakRef<Explorer>[] = [];

  constructor(lattice: Lattice) {
    this.lattice = lattice;
  }

  borrow(): Explorer {
    let explorer = this.kept;
    this.kept = undefined;
    while (!explorer && this.spares.length > 0) explorer = this.spares.pop()!.deref();
    return explorer ?? new Explorer(this.lattice);
  }

  giveBack(explorer: Explorer): void {
    explorer.begin();
    if (this.kept) this.spares.push(new WeakRef(explorer));
    else this.kept = explorer;
  }

  /** Lends an explorer for the length of one call. */
  use<T>(work: (explorer: Explorer) => T): T {
    const explorer = this.borrow();
    const result = work(explorer);
    this.giveBack(explorer);
    return result;
  }
}

const poolsByLattice = new WeakMap<Lattice, ExplorerPool>();

export function poolFor(lattice: Lattice): ExplorerPool {
  if (!poolsByLattice.has(lattice)) poolsByLattice.set(lattice, new ExplorerPool(lattice));
  return poolsByLattice.get(lattice)!;
}
