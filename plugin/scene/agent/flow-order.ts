import type { FlowField } from "../../queries/flow-field.js";
import type { Cell } from "../../grid/cell.js";
import { NEAR } from "../budget/frame-budget.js";
import { type Move, Order } from "./order.js";
import type { Walker } from "./walker.js";

/** The overlay shows this many cells of the way ahead. */
const CELLS_SHOWN = 256;

/** Handed to a Step, which copies it. */
const nextCell = { col: 0, row: 0 };

/** Follows a flow field. After an edit the field is mended within the frame budget, while the walker waits on a cell. */
export class FlowOrder extends Order {
  readonly route = undefined;
  private readonly field: FlowField;

  constructor(walker: Walker, field: FlowField) {
    super(walker);
    this.field = field;
  }

  plan(): void {
    this.walker.member?.follow(this.field);
  }

  next(): Move {
    const { field } = this;
    const { member, step, board } = this.walker;
    if (field.workToward(step.to, 0)) this.setJob(undefined);
    else if (!this.job) this.mend();
    if (this.isWaitingForJob()) return "wait";
    const move = member ? member.nextStep(board.clock.now) : field.nextInto(step.to, nextCell);
    if (move && move !== "arrived" && move !== "stuck") return move;
    const left = field.costAt(step.to);
    if (left === Infinity) return "unreachable";
    return field.next(step.to) ? "closest" : "arrived";
  }

  review(): void {}

  ahead(): readonly Cell[] {
    const cells: Cell[] = [];
    let cell: Cell | undefined = this.walker.step.to;
    for (; cell && cells.length < CELLS_SHOWN && this.field.workToward(cell, 0); cell = this.field.next(cell)) {
      cells.push(cell);
    }
    return cells;
  }

  private mend(): void {
    const work = (cells: number): boolean => {
      const finished = this.field.workToward(this.walker.step.to, cells);
      if (finished) this.job = undefined;
      return finished;
    };
    // Most repairs are small, so it gets a try at once, but after the searches that are known to be short.
    this.setJob({ distance: NEAR, work, release() {} });
  }
}
