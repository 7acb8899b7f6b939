import type { WorkBudget } from "../budget/work-budget.js";
import type { Clock } from "../crowd/crowd.js";
import type { EditedArea } from "../kinds/edited-area.js";
import type { UnitKind } from "../kinds/unit-kind.js";
import type { Move } from "../movers/corridor.js";
import type { Mover } from "../movers/mover.js";
import type { Step } from "../movers/step.js";

/**
 * How an order ended: at its goal; as near as it could get; with no way to go; replaced or stopped; or with the
 * agent, its sprite, its map or its scene gone.
 */
export type Outcome = "arrived" | "closest" | "unreachable" | "interrupted" | "destroyed";

/** What an agent does next. It stays under way during a "wait", and comes to rest but keeps its order on "rest". */
export type Instruction = Move | "wait" | "rest" | Outcome;

/** Says where an agent goes. It fills the mover's corridor, mostly through the agent's RoutePlanner. */
export interface Order {
  /** Works out the way from the agent's cell: at first, and again after it was put somewhere else. */
  plan(): void;
  /** Asked at the end of each move, and in every update while the agent stands. */
  next(): Instruction;
  /** The map has changed. */
  review(edits: EditedArea): void;
  /** It has ended, or been replaced. */
  cancel?(): void;
}

/** What an order has of its agent. */
export interface Traveller {
  readonly kind: UnitKind;
  readonly mover: Mover;
  /** It ends where the agent stands or is stepping to, which is where routes start. */
  readonly step: Step;
  readonly budget: WorkBudget;
  readonly clock: Clock;
}
