import type { Member, Turn } from "../../crowd/member.js";
import type { PathOptions } from "../../queries/options.js";
import type { Search } from "../../queries/search.js";
import type { Route } from "../../search/route.js";
import { type Cell, sameCell } from "../../grid/cell.js";
import { distanceToNearest, SearchJob } from "../budget/search-job.js";
import type { EditedArea } from "../edited-area.js";
import { withObstacles } from "../query.js";
import { Course } from "./course.js";
import { type Move, Order, type Outcome } from "./order.js";
import type { Walker } from "./walker.js";

/** A saving smaller than this is rounding. */
const WORTHWHILE = 1e-6;

/** Walks to a goal, and finds another way when the map changes. */
export class RouteOrder extends Order {
  protected goals: readonly Cell[];
  protected options: PathOptions;
  protected course: Course | undefined;
  /** Set once there is nothing left to walk. */
  protected result: Outcome | undefined;
  /** A search for a shortcut that an edit may have opened. The walker does not wait for it. */
  private lookout: SearchJob | undefined;
  private hasRetried = false;
  /** What a solid walker may still spend. Its way round others is on no route that was cut to the budget. */
  private allowance: number;

  constructor(walker: Walker, goals: readonly Cell[], options: PathOptions) {
    super(walker);
    this.goals = goals;
    this.options = options;
    this.allowance = options.budget ?? Infinity;
  }

  get route(): Route | undefined {
    return this.course?.route;
  }

  plan(): void {
    const { course, options, walker } = this;
    if (course && options.budget !== undefined) {
      this.options = { ...options, budget: Math.max(0, options.budget - course.spentBy(walker.step.to)) };
    }
    this.drop();
    // With an order but no way yet, a solid walker is one to wait for, and not a wall.
    walker.member?.follow({ cells: [] });
    this.setJob(
      this.search((route, start) => {
        this.job = undefined;
        // A solid walker may have been asked aside meanwhile.
        if (sameCell(start, walker.step.to)) this.adopt(route);
        else this.plan();
      }),
    );
  }

  next(): Move {
    if (this.isWaitingForJob()) return "wait";
    if (this.result) return this.result;
    const { member, step } = this.walker;
    const move = member ? this.nextInCrowd(member) : (this.course!.next(step) ?? "arrived");
    return move === "arrived" || move === "stuck" ? this.finish(move === "stuck") : move;
  }

  review(edits: EditedArea): void {
    if (this.job) return;
    if (this.course?.isChangedBy(edits, this.walker.step)) this.plan();
    else if (edits.mayOpen(this.walker.kind)) this.lookForShortcut();
  }

  ahead(): readonly Cell[] {
    return this.walker.member?.cellsAhead ?? this.course?.ahead ?? [];
  }

  override end(outcome: Outcome): void {
    this.drop();
    super.end(outcome);
  }

  protected adopt(route: Route, smooth = this.options.smooth === true, cells?: readonly Cell[]): void {
    this.drop();
    if (route.status === "unreachable") {
      this.result = "unreachable";
      return this.walker.member?.halt();
    }
    this.course = new Course(route, this.walker.kind, smooth, cells);
    this.walker.member?.follow(route, this.options.avoid);
  }

  /** The course has been walked, or a solid walker is `stuck` on it. */
  protected finish(stuck: boolean): Move {
    const { status, cut } = this.course!.route;
    const { walker, options, goals } = this;
    // Those who stood in the way may have left since; or another has taken its end, and there are more.
    const mayGetFurther = status === "closest" && walker.member !== undefined && !this.hasRetried;
    const hasChoice = goals.length > 1 || Boolean(options.within);
    const mayEndElsewhere = stuck && status === "found" && hasChoice && this.isEndTaken();
    if (mayGetFurther || mayEndElsewhere) {
      this.hasRetried ||= mayGetFurther;
      this.plan();
      return this.next();
    }
    if (stuck && !this.options.closest) return (this.result = "unreachable");
    return (this.result = stuck || cut || status === "closest" ? "closest" : "arrived");
  }

  protected drop(): void {
    if (this.lookout) this.walker.board.budget.cancel(this.lookout);
    this.lookout = this.course = this.result = undefined;
  }

  protected lookForShortcut(): void {
    if (this.lookout || this.job || this.options.budget !== undefined) return;
    this.lookout = this.search((route, start) => {
      const { course } = this;
      this.lookout = undefined;
      if (route.status === "unreachable") return;
      const isBetter =
        !course ||
        !sameCell(route.corners.at(-1)!, course.end) ||
        route.cost < course.route.cost - course.spentBy(start) - WORTHWHILE;
      if (isBetter && sameCell(start, this.walker.step.to)) this.adopt(route);
      else if (isBetter) this.plan();
    });
    this.walker.board.budget.addSpare(this.lookout);
  }

  private nextInCrowd(member: Member): Turn | "closest" {
    const { step, kind, board } = this.walker;
    const turn = member.nextStep(board.clock.now);
    if (typeof turn === "string" || this.allowance === Infinity) return turn;
    this.allowance -= kind.finder.stepCost(step.to, turn);
    if (this.allowance > -WORTHWHILE) return turn;
    member.place({ ...step.to });
    return (this.result = "closest");
  }

  private isEndTaken(): boolean {
    const { walker } = this;
    const end = walker.kind.finder.footprint(this.course!.end);
    const held = walker.board.cellsHeld((other) => other.isIdle);
    return held.some((cell) => end.some((other) => sameCell(cell, other)));
  }

  private search(deliver: (route: Route, start: Cell) => void): SearchJob {
    const { walker } = this;
    const { grid } = walker.board;
    let [start, version] = [{ ...walker.step.to }, grid.version];
    const begin = (): Search => {
      [start, version] = [{ ...walker.step.to }, grid.version];
      return walker.kind.finder.search(start, this.goals, withObstacles(this.options, walker));
    };
    return new SearchJob(distanceToNearest(grid.lattice, start, this.goals), begin, (route) => {
      deliver(route, start);
      // It may have missed an edit that was made while it ran.
      if (version !== grid.version) this.lookForShortcut();
    });
  }
}
