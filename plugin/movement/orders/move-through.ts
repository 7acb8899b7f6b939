import type { Cell } from "../../grid/cell.js";
import type { PathOptions } from "../../queries/options.js";
import type { EditedArea } from "../kinds/edited-area.js";
import type { Instruction, Outcome } from "./instruction.js";
import type { Order, Traveller } from "./order.js";

/** Seconds before a loop that got nowhere is tried again. */
const RETRY_AFTER = 0.5;
/** Links that cost nothing take no time, so a loop over them has to be cut off somewhere. */
const MAX_LAPS_IN_UPDATE = 100;

/** Walks to each of some cells in turn, as near as it can get, and in a loop starts again after the last. */
export class MoveThrough implements Order {
  restsAs: Outcome = "arrived";
  private readonly agent: Traveller;
  private readonly cells: readonly Cell[];
  private readonly options: PathOptions;
  private readonly loops: boolean;
  private index = 0;
  private hasBegun = false;
  private hasMovedInLap = false;
  private retryAt = -Infinity;
  /** The update in which the last lap ended, and how many ended in it. */
  private lapUpdate = -1;
  private laps = 0;

  constructor(agent: Traveller, cells: readonly Cell[], options: PathOptions, loops: boolean) {
    this.agent = agent;
    this.cells = cells;
    this.options = options;
    this.loops = loops;
  }

  get goal(): Cell {
    return this.cells[this.index];
  }

  plan(): void {
    if (this.hasBegun) this.agent.planner.replan();
    else this.aimAt(0);
    this.hasBegun = true;
  }

  next(): Instruction {
    const { planner, clock } = this.agent;
    if (clock.now < this.retryAt) return "rest";
    for (;;) {
      const instruction = planner.next();
      this.hasMovedInLap ||= typeof instruction !== "string";
      if (instruction !== "arrived" && instruction !== "closest") return instruction;
      const isLast = this.index === this.cells.length - 1;
      if (isLast && !this.loops) return instruction;
      this.aimAt(isLast ? 0 : this.index + 1);
      if (isLast && !this.beginLap(instruction)) return "rest";
    }
  }

  review(edits: EditedArea): void {
    this.agent.planner.review(edits);
  }

  private aimAt(index: number): void {
    this.index = index;
    this.agent.planner.reset();
    this.agent.planner.aimAt({ goals: [this.goal], options: this.options });
  }

  /** Returns false if the agent is to rest first. */
  private beginLap(outcome: Outcome): boolean {
    const { updates, now } = this.agent.clock;
    this.laps = this.lapUpdate === updates ? this.laps + 1 : 1;
    this.lapUpdate = updates;
    const goesOn = this.hasMovedInLap && this.laps < MAX_LAPS_IN_UPDATE;
    this.hasMovedInLap = false;
    this.restsAs = outcome;
    if (goesOn) return true;
    this.retryAt = now + RETRY_AFTER;
    return false;
  }
}
