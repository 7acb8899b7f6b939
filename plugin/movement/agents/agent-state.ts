/**
 * - "idle": at rest, with no order.
 * - "starting": it has an order, and has yet to set off.
 * - "resting": its order keeps it where it is for now.
 * - "stepping": in the middle of a move. This and the next two lie between "start" and "end".
 * - "turning-back": likewise, back to the cell that it left, since the way was shut.
 * - "waiting": at the end of a move, for its route or for another agent.
 */
export type AgentState = "idle" | "starting" | "resting" | "stepping" | "turning-back" | "waiting" | "destroyed";
