import type { Cell } from "../grid/cell.js";
import type { Grid } from "../grid/grid.js";
import { checkFlag } from "../grid/misuse.js";
import type { Pathfinder } from "../queries/pathfinder.js";
import { Rerouter } from "./going-round.js";
import { Holdings } from "./holdings.js";
import { Member } from "./member.js";

/** The solid units on one grid. It has no update of its own: each member asks for its next step when it is ready. */
export class Crowd {
  readonly grid: Grid;
  readonly members = new Set<Member>();
  /** The cells that members stand on or step between. */
  readonly held = new Holdings<Member>();
  /** The cells that members are waiting for. Nobody slips into one ahead of a higher rank. */
  readonly awaited = new Holdings<Member>();
  readonly rerouter = new Rerouter();
  /** The latest time that a member was asked at, in seconds. */
  now = 0;
  /** How many more cells this turn may look at. */
  allowance = 0;
  private tickets = 0;
  private seed = 1;

  constructor(grid: Grid) {
    this.grid = grid;
  }

  /** `cell` is the first of the unit's footprint. Units that join on one cell walk apart. */
  join(finder: Pathfinder, cell: Cell, options: { readonly givesWay?: boolean } = {}): Member {
    const member = new Member(this, finder, checkFlag("givesWay", options.givesWay));
    member.place(cell);
    this.members.add(member);
    return member;
  }

  /** A rank below all those given so far. */
  takeTicket(): number {
    return ++this.tickets;
  }

  /** From 0 to 1, in the same sequence on every machine. */
  chance(): number {
    this.seed = (this.seed * 16807) % 2147483647;
    return this.seed / 2147483647;
  }
}
