import type { Route } from "../../search/route.js";
import type { Cell } from "../../grid/cell.js";
import type { Job } from "../budget/frame-budget.js";
import type { EditedArea } from "../edited-area.js";
import type { Stride } from "./strides.js";
import type { Walker } from "./walker.js";

/**
 * How an order ended: at its goal; as near as it could get; with no way to go; replaced or stopped; or with the
 * agent, its sprite, its map or its scene gone.
 */
export type Outcome = "arrived" | "closest" | "unreachable" | "interrupted" | "destroyed";

/** What a walker does next. It stays under way during a "wait", and comes to rest but keeps its order on "rest". */
export type Move = Cell | Stride | "wait" | "rest" | Outcome;

/** Something that an agent was told to do. Its walker asks it for one move at a time. */
export abstract class Order {
  readonly outcome: Promise<Outcome>;
  protected readonly walker: Walker;
  protected job: Job | undefined;
  private resolve!: (outcome: Outcome) => void;

  constructor(walker: Walker) {
    this.walker = walker;
    this.outcome = new Promise((resolve) => (this.resolve = resolve));
  }

  /** The route that it is following. */
  abstract get route(): Route | undefined;

  /** Works out the way from the walker's cell: at first, and again after it was put somewhere else. */
  abstract plan(): void;

  /** Asked at the end of each move, and in every frame while the walker stands. */
  abstract next(): Move;

  abstract review(edits: EditedArea): void;

  /** The cells still to come, for the overlay. */
  abstract ahead(): readonly Cell[];

  end(outcome: Outcome): void {
    this.setJob(undefined);
    this.resolve(outcome);
  }

  /** Cancels the job that it had. */
  protected setJob(job: Job | undefined): void {
    const { budget } = this.walker.board;
    if (this.job) budget.cancel(this.job);
    this.job = job;
    if (job) budget.add(job);
  }

  /** A short job is run here and now, so that the walker loses no time. */
  protected isWaitingForJob(): boolean {
    if (this.job) this.walker.board.budget.runShortJobs();
    return this.job !== undefined;
  }
}
