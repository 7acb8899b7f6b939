import type { Cell } from "../grid/cell.js";
import { type Lattice, NOWHERE } from "../grid/lattice.js";
import type { Crowd } from "./crowd.js";
import type { Member } from "./member.js";

/**
 * The room that a member takes up. It holds its cells; during a step also those at the far end and, on a diagonal, the
 * corner between. A step starts only when nobody else holds any of that, which alone keeps members apart.
 */
export class Footing {
  cell!: Cell;
  /** The id of `cell`, where it stands or is stepping to. */
  id = NOWHERE;
  isStepping = false;
  /** What to add to an id to get each cell that it would cover there. */
  readonly offsets: readonly number[];
  private readonly member: Member;
  private readonly crowd: Crowd;
  private readonly lattice: Lattice;

  constructor(member: Member) {
    this.member = member;
    this.crowd = member.crowd;
    this.lattice = member.crowd.grid.lattice;
    this.offsets = member.finder.graph.body.footprint;
  }

  /** The ids that it would cover, standing on `id`. */
  cover(id: number = this.id): number[] {
    return id === NOWHERE ? [] : this.offsets.map((offset) => id + offset);
  }

  touches(id: number, cells: ReadonlySet<number>): boolean {
    return this.offsets.some((offset) => cells.has(id + offset));
  }

  isFreeAt(id: number): boolean {
    const { crowd, member } = this;
    return this.offsets.every((offset) => crowd.held.holdersOf(id + offset).every((holder) => holder === member));
  }

  /** The others that it would overlap, standing on `id`. */
  othersOn(id: number): Member[] {
    return this.othersHolding(this.cover(id));
  }

  /** The others that keep it from stepping to `id`. Those that it overlaps already do not, or it could never part. */
  blockersOf(id: number): Member[] {
    return this.othersHolding(this.neededFor(id));
  }

  startStep(id: number): Cell {
    this.crowd.held.set(this.member, [...this.cover(), ...this.neededFor(id)]);
    this.isStepping = true;
    this.id = id;
    return (this.cell = this.lattice.cellOf(id));
  }

  standOn(cell: Cell): void {
    this.id = this.crowd.grid.idOf("cell", cell);
    this.cell = cell;
    this.isStepping = false;
    this.crowd.held.set(this.member, this.cover());
  }

  /** A corner's key is minus the sum of the ids on either side, which is the same for both diagonals through it. */
  private neededFor(id: number): number[] {
    const { offsets, edgeDirections } = this.lattice;
    const direction = offsets.indexOf(id - this.id);
    const own = this.cover();
    const cells = this.cover(id);
    const isDiagonal = direction >= 0 && !(edgeDirections & (1 << direction));
    return [
      ...cells.filter((cell) => !own.includes(cell)),
      ...(isDiagonal ? own.map((cell, i) => -cell - cells[i]) : []),
    ];
  }

  private othersHolding(keys: number[]): Member[] {
    const others = new Set<Member>();
    for (const key of keys) for (const holder of this.crowd.held.holdersOf(key)) others.add(holder);
    others.delete(this.member);
    return [...others];
  }
}
