import type { Cell } from "../../grid/cell.js";
import type { PathOptions } from "../../queries/options.js";
import type { Corridor, Move } from "./corridor.js";
import type { Position } from "./strides.js";

/** A move that may now be made; or "wait" and ask again; or the end of the way, reached or given up. */
export type Turn = Move | "wait" | "arrived" | "stuck";

/**
 * How an agent came to be on a cell. One that was "put" on another steps off it, and one that the game "walked" there does
 * not. One that "halted" in the middle of a step keeps that step's room until it has moved on.
 */
export type Placing = "put" | "walked" | "halted";

/** How an agent gets along its corridor: through other agents, or round them. An order says where the corridor leads. */
export interface Mover {
  readonly corridor: Corridor;
  /** Whether other solid agents keep clear of it. */
  readonly isSolid: boolean;
  /** Whether it has to move though it has no order, as it does to make room for another. */
  readonly mustMove: boolean;
  /** The ids that it means to pass. */
  ahead(): number[];
  /** The options of a search for its way, with any agents that it must go round. */
  withObstacles(options: PathOptions): PathOptions;
  /** Whether an agent at rest keeps it from standing on a cell. */
  isTaken(id: number): boolean;
  /** Whether nobody at all is on a cell where it would stand. */
  isFree(id: number): boolean;
  /** Drops its corridor for one step that an order has chosen. Returns false, and changes nothing, if another is in the way. */
  claim(id: number): boolean;
  /** Its corridor is new, or soon will be. Detours keep out of `avoid`. */
  setOut(avoid?: readonly Cell[]): void;
  /** Asked whenever it stands at the end of a move. */
  next(from: Position): Turn;
  /** It has reached the cell of its last move. */
  finishMove(): void;
  /** Drops its corridor. A move that has begun must still be finished. */
  halt(): void;
  /** Halts it on a cell, whoever is there. On NOWHERE it holds no cell. */
  place(id: number, how?: Placing): void;
  /** For good. */
  leave(): void;
}
