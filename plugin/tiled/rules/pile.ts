import type { Ground } from "../../grid/grid.js";
import type { Meaning } from "./meanings.js";

/** Everything that lies in a cell, read from the top down so far. */
export interface Pile extends Required<Ground> {
  /** The topmost thing that says what the cell costs. */
  readonly decider: Meaning | undefined;
  /** Of the things above that, the one with the highest `leastCost`. */
  readonly raiser?: Meaning;
  readonly terrain: readonly string[];
  readonly hasTile: boolean;
  /** Something in it blocks, and so hides all that lies beneath. */
  readonly isSealed: boolean;
}

/** The pile with nothing in it. */
export const BARE = 0;

/** Numbers the piles of a map. Equal cells share one, and reading a cell is one look-up for each tile. */
export class Piles {
  readonly all: Pile[];
  /** By a pile's number, then by the id of what is put beneath it. */
  private readonly next: number[][] = [[]];

  constructor(emptyCost: number) {
    const sides = { noExit: [], noEntry: [], cluttered: false };
    this.all = [
      { cost: emptyCost, decider: undefined, terrain: [], undecided: 0, hasTile: false, isSealed: false, ...sides },
    ];
  }

  /** The number of a pile with one more thing beneath it. */
  add(number: number, meaning: Meaning): number {
    return (this.next[number][meaning.id] ??= this.make(number, meaning));
  }

  private make(number: number, meaning: Meaning): number {
    const above = this.all[number];
    const { cost, terrain, noExit = [], noEntry = [] } = meaning;
    if (above.isSealed || (above.decider && !terrain && cost !== Infinity)) return number;
    const pile = { ...above, isSealed: cost === Infinity };
    if (!above.decider) {
      pile.noExit = [...above.noExit, ...noExit];
      pile.noEntry = [...above.noEntry, ...noEntry];
      pile.cluttered ||= meaning.cluttered === true;
      pile.hasTile ||= !meaning.isObject;
      if ((meaning.leastCost ?? 0) > (above.raiser?.leastCost ?? 0)) pile.raiser = meaning;
      pile.cost = Math.max(cost ?? (pile.hasTile ? 1 : above.cost), pile.raiser?.leastCost ?? 0);
      if (cost !== undefined) pile.decider = meaning;
      else if (terrain) pile.undecided++;
    }
    if (terrain) {
      // A decider with no terrain still takes its place in the stack, once there is something beneath it.
      const gap = above.decider && above.terrain.length === above.undecided ? [""] : [];
      pile.terrain = [...above.terrain, ...gap, terrain];
    }
    this.next.push([]);
    return this.all.push(pile) - 1;
  }
}
