import type { Route } from "../../search/route.js";
import { sameCell } from "../../grid/cell.js";
import type { EditedArea } from "../edited-area.js";
import type { Move } from "./order.js";
import { RouteOrder } from "./route-order.js";
import type { Walker } from "./walker.js";

/** Walks a route that the game chose. It joins the route where that is nearest, and leaves it only if it must. */
export class AlongOrder extends RouteOrder {
  /** Undefined once the walker is on it. */
  private given: Route | undefined;
  private readonly fallsShort: boolean;

  constructor(walker: Walker, route: Route) {
    super(walker, route.cells, { smooth: walker.smooth, closest: true });
    this.given = route;
    this.fallsShort = route.status === "closest";
  }

  override plan(): void {
    const { given, walker } = this;
    const first = given?.cells.findIndex((cell) => sameCell(cell, walker.step.to)) ?? -1;
    if (!given || (first < 0 && given.status !== "unreachable")) return super.plan();
    this.given = undefined;
    this.goals = given.cells.slice(-1);
    this.setJob(undefined);
    // Only a whole route has stretches to go by, and one that came through JSON has none.
    const isWhole = first === 0 && !walker.member && "stretches" in given;
    this.adopt(given, walker.smooth, isWhole ? undefined : given.cells.slice(first));
    // A smooth route may slant where this kind of unit has no diagonal step.
    if (isWhole && this.course?.isWalkable === false) this.adopt(given, true);
    if (this.course?.isWalkable === false) super.plan();
  }

  /** A change of cost is no reason to leave the game's route, and nor is a wall behind the walker. */
  override review(edits: EditedArea): void {
    if (this.given) return super.review(edits);
    if (this.course?.isChangedBy(edits, this.walker.step) && !this.isOpenAhead()) this.plan();
  }

  protected override finish(stuck: boolean): Move {
    const { status } = this.course!.route;
    if (this.given && !stuck && status === "found") {
      this.plan();
      return this.next();
    }
    return (this.result = stuck || this.fallsShort || status === "closest" ? "closest" : "arrived");
  }

  protected override lookForShortcut(): void {}

  private isOpenAhead(): boolean {
    const { member, step, kind } = this.walker;
    if (!member) return this.course!.isOpenAfter(step);
    return member.cellsAhead.every(
      (cell, index, cells) => kind.finder.stepCost(cells[index - 1] ?? step.to, cell) < Infinity,
    );
  }
}
