import type { Cell } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import { patched } from "../grid/patch.js";
import { ROUNDING } from "../search/open-list.js";
import { noRoute, type Reason, Route } from "../search/route.js";
import { runsWithin } from "../search/runs.js";
import { seekClosest } from "./closest.js";
import { GoalArea } from "./goal-area.js";
import type { Query } from "./options.js";
import { Seeker, type Work } from "./seeker.js";
import { Smoother } from "./smoothing.js";
import type { Workshop } from "./workshop.js";

/** Answers a path query in one go, so that nothing can spoil it. */
export function answer(workshop: Workshop, start: number, goals: readonly Cell[], query: Query): Route {
  const attempt = new Attempt(workshop, start, goals, query);
  const route = attempt.advance(Infinity) as Route;
  attempt.release();
  return route;
}

/** One try at a path query, from the first checks to the route. An edit on the way can spoil it. */
export class Attempt {
  readonly seeker: Seeker;
  private readonly workshop: Workshop;
  private readonly graphVersion: number;
  private readonly work: Work<Route | "spoilt">;

  constructor(workshop: Workshop, start: number, goals: readonly Cell[], query: Query) {
    workshop.graph.sync();
    this.workshop = workshop;
    this.seeker = new Seeker(workshop, start, query);
    this.graphVersion = workshop.graph.changes.version;
    this.work = this.solve(goals);
  }

  private get wasEdited(): boolean {
    return this.workshop.graph.changes.version !== this.graphVersion;
  }

  /** Does about `cells` cells of work. Undefined while there is more to do. */
  advance(cells: number): Route | "spoilt" | undefined {
    this.workshop.graph.sync();
    this.workshop.speedups?.sync();
    this.seeker.allowance = cells;
    return this.work.next().value ?? undefined;
  }

  /** Hands back its memory, and pays its share of the speed-ups' upkeep. */
  release(): void {
    this.seeker.release();
    this.workshop.speedups?.charge(this.seeker.expanded);
  }

  private *solve(goals: readonly Cell[]): Work<Route | "spoilt"> {
    const { seeker } = this;
    const { graph, start, query } = seeker;
    const { lattice } = graph;
    if (start === NOWHERE) return noRoute(lattice, "start-off-map");
    if (goals.length === 0) return noRoute(lattice, "no-goal");

    let ends = goals.map(({ col, row }) => lattice.idOf(col, row)).filter((id) => id !== NOWHERE);
    let reason: Reason = ends.length > 0 ? "goal-blocked" : "goal-off-map";
    if (ends.includes(start)) return this.routeTo(start, undefined);
    if (query.within > 0) {
      const area = new GoalArea(lattice, goals);
      if (area.distanceFrom(start) <= query.within * ROUNDING) return this.routeTo(start, undefined);
      ends = area.entrances(graph, query);
    }
    ends = patched(query.patch, () => ends.filter((id) => seeker.mayEndAt(id)));
    if (ends.length > 0) {
      const end = yield* seeker.seek(ends);
      if (end !== NOWHERE) return this.routeTo(end, undefined);
      if (this.wasEdited) return "spoilt";
      reason = "cut-off";
    }
    if (!query.closest) return noRoute(lattice, reason, seeker.expanded, seeker.visits);
    return this.routeTo(yield* seekClosest(seeker, new GoalArea(lattice, goals)), reason);
  }

  private routeTo(end: number, reason: Reason | undefined): Route | "spoilt" {
    const { graph, start, query, strategy, explorer, expanded, visits } = this.seeker;
    return patched(query.patch, () => {
      let runs = end === start ? [] : strategy!.runsTo(explorer!, end, this.wasEdited);
      if (!runs) return "spoilt";
      let cut = false;
      if (query.budget < Infinity) {
        runs = runsWithin(graph, runs, query.budget, (id) => query.mayEndAt(id));
        cut = (runs.at(-1)?.to ?? start) !== end;
      }
      if (query.smooth) runs = new Smoother(graph, query.patch).smooth(start, runs);
      return new Route(graph.lattice, { start, runs, reason, cut, expanded, visits });
    });
  }
}
