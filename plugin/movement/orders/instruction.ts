import type { Move } from "../movers/corridor.js";

/**
 * How an order ended: at its goal; as near as it could get; with no way to go; replaced or stopped; or with the
 * agent, its sprite, its map or its scene gone.
 */
export type Outcome = "arrived" | "closest" | "unreachable" | "interrupted" | "destroyed";

/** What an agent does next. It stays under way during a "wait", and comes to rest but keeps its order on "rest". */
export type Instruction = Move | "wait" | "rest" | Outcome;
