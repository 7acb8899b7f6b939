import type { Search } from "../../queries/path/search.js";
import { ReservationTable } from "./reservation-table.js";

/** Game time: in seconds, and as the number of updates that have begun. */
export interface Clock {
  readonly now: number;
  readonly updates: number;
}

/** What the solid agents of one map share. It has no update of its own: each asks for its next step when it is ready. */
export class Crowd<Member> {
  readonly clock: Clock;
  readonly members = new Set<Member>();
  /** The cells that members stand on or step between. */
  readonly held = new ReservationTable<Member>();
  /** The cells that members are waiting for. Nobody slips into one ahead of a higher priority. */
  readonly awaited = new ReservationTable<Member>();
  /** The one search across the map that a held-up member may have in flight, since each borrows much memory. */
  rerouting: { readonly member: Member; readonly search: Search } | undefined;
  /** How many more cells this turn may look at. */
  allowance = 0;
  private lastPriority = 0;
  private seed = 1;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** A priority below all those given so far. A smaller number goes first. */
  lowestPriority(): number {
    return ++this.lastPriority;
  }

  /** From 0 to 1, in the same sequence on every machine. */
  random(): number {
    this.seed = (this.seed * 16807) % 2147483647;
    return this.seed / 2147483647;
  }

  cancelRerouting(member: Member): void {
    if (this.rerouting?.member !== member) return;
    this.rerouting.search.release();
    this.rerouting = undefined;
  }
}
