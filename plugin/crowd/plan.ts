import type { FlowField } from "../queries/flow-field.js";
import type { Pathfinder } from "../queries/pathfinder.js";

/** How many cells ahead a member asks others to keep clear, and looks for a place to rejoin its way. */
const LOOKAHEAD = 48;

/** Where a member means to walk, as cell ids from the next one on. */
export class Plan {
  /** The steps to its goal; for an idle member that gave way, those back home. */
  way: number[] = [];
  /** Steps that come first, to make room for another. Each one taken puts the step back at the front of `way`. */
  errand: number[] = [];
  field: FlowField | undefined;
  /** Cells that its order keeps it out of. */
  avoid = new Set<number>();
  private readonly finder: Pathfinder;
  private fieldVersion = -1;
  /** The cells of its way that it has walked since it first left its route. Until then, undefined. */
  private walked: Set<number> | undefined;

  constructor(finder: Pathfinder) {
    this.finder = finder;
  }

  get next(): number | undefined {
    return this.errand[0] ?? this.way[0];
  }

  get isOnErrand(): boolean {
    return this.errand.length > 0;
  }

  get near(): number[] {
    return this.way.slice(0, LOOKAHEAD);
  }

  /** Whether it is about to step on `id`. */
  passes(id: number): boolean {
    const steps = this.isOnErrand ? this.errand : this.way;
    return steps.lastIndexOf(id, LOOKAHEAD - 1) >= 0;
  }

  /** Replaces the first `count` steps of the way. */
  divert(count: number, steps: number[]): void {
    this.way = steps.concat(this.way.slice(count));
    this.walked ??= new Set();
  }

  /** Readies `next` for a member that stands on `here`. */
  refresh(here: number): void {
    if (this.isOnErrand) return;
    if (this.walked) this.cutCorner(here);
    if (this.field) this.readField(this.field, here);
  }

  /** Takes the next step off the plan. Returns whether that is headway, as opposed to old ground or an errand. */
  advance(here: number): boolean {
    const next = this.next!;
    const isErrand = this.errand.shift() !== undefined;
    if (next === this.way[0]) this.way.shift();
    else if (this.field) this.divert(Infinity, []);
    else this.divert(0, [here]);
    if (isErrand || this.walked?.has(next)) return false;
    this.walked?.add(next);
    return true;
  }

  private readField(field: FlowField, here: number): void {
    const { lattice, version } = this.finder.grid;
    if (version !== this.fieldVersion) {
      this.fieldVersion = version;
      this.way = [];
      this.walked = undefined;
    }
    while (this.way.length < LOOKAHEAD) {
      const next = field.next(lattice.cellOf(this.way.at(-1) ?? here));
      if (!next) break;
      this.way.push(lattice.idOf(next.col, next.row));
    }
  }

  /** Skips the next few cells where one step does as well, so that a sidestep is not walked back. */
  private cutCorner(here: number): void {
    const { graph } = this.finder;
    let skipped = 0;
    let along = 0;
    for (const [index, id] of this.way.slice(0, 4).entries()) {
      along += graph.stepCost(this.way[index - 1] ?? here, id);
      if (id === here) skipped = index + 1;
      else if (index > 0 && graph.stepCost(here, id) < along) skipped = index;
    }
    this.way.splice(0, skipped);
  }
}
