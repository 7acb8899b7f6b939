import type { Ground } from "../../grid/grid.js";
import type { Side } from "../../grid/lattice.js";
import type { Meaning } from "./meanings.js";

/**
 * Everything that lies in a cell, read from the top down so far. Piles form a tree from the bare one, so equal cells
 * share one pile and reading a cell is one look-up for each tile.
 */
export class Pile implements Ground {
  cost: number;
  /** The topmost thing that says what the cell costs. */
  decider: Meaning | undefined;
  terrain: readonly string[] = [];
  undecided = 0;
  noExit: readonly Side[] = [];
  noEntry: readonly Side[] = [];
  cluttered = false;
  hasTile = false;
  private blocked = false;
  private below: Pile[] = [];

  constructor(emptyCost: number) {
    this.cost = emptyCost;
  }

  /** This pile with one more thing beneath it. */
  over(meaning: Meaning): Pile {
    return (this.below[meaning.id] ??= this.extend(meaning));
  }

  private extend(meaning: Meaning): Pile {
    const { cost, terrain, noExit = [], noEntry = [] } = meaning;
    const pile = Object.assign(new Pile(0), this, { below: [] as Pile[] }) as Pile;
    if (!this.decider) {
      pile.noExit = [...new Set([...this.noExit, ...noExit])];
      pile.noEntry = [...new Set([...this.noEntry, ...noEntry])];
      pile.cluttered ||= meaning.cluttered === true;
      pile.hasTile ||= !meaning.isObject;
      pile.cost = cost ?? (pile.hasTile ? 1 : this.cost);
      if (cost !== undefined) pile.decider = meaning;
      else if (terrain) pile.undecided++;
    }
    if (this.blocked) return this;
    // A decider with no terrain still takes its place in the stack, once there is something beneath it.
    if (terrain) {
      const gap = this.decider && this.terrain.length === this.undecided ? [""] : [];
      pile.terrain = [...this.terrain, ...gap, terrain];
    }
    pile.blocked = cost === Infinity;
    return pile;
  }
}
