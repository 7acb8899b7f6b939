import type { StepGraph } from "../grid/step-graph.js";
import type { Explorer, Successors } from "../search/explorer.js";
import { appendLeg, bendFor, isClearRun, type Leg } from "../search/legs.js";
import { type CornerGraph, EDGE_COUNT, FIRST_EDGE } from "./corner-graph.js";
import { packShift, shiftX, shiftY } from "./corner-map.js";

/** One query's successors: the corner graph, with the start and the goals tied into it. */
export class CornerSearch implements Successors {
  private readonly corners: CornerGraph;
  private readonly graph: StepGraph;
  private readonly start: number;
  /** The places that see a goal, and for each the packed shift to that goal. */
  private readonly lastStops: number[] = [];
  private readonly lastShifts: number[] = [];
  /** Whether a single bend leads to the only goal, so that no corner matters. */
  private readonly isDirect: boolean;

  constructor(corners: CornerGraph, start: number, goals: readonly number[]) {
    const { graph, map } = corners;
    const { lattice } = graph;
    this.corners = corners;
    this.graph = graph;
    this.start = start;
    this.isDirect = false;
    for (const goal of goals) {
      const y = lattice.yOf(goal);
      const x = lattice.xOf(goal, y);
      if (this.isBendClear(start, goal)) {
        this.lastStops.push(start);
        this.lastShifts.push(packShift(x - lattice.xOf(start), y - lattice.yOf(start)));
        this.isDirect = goals.length === 1;
      } else if (!map.has(goal)) {
        map.look(goal, x, y);
        for (let edge = 0; edge < map.count; edge++) {
          const dx = shiftX(map.shifts[edge]);
          const dy = shiftY(map.shifts[edge]);
          this.lastStops.push(lattice.idAt(x + dx, y + dy));
          this.lastShifts.push(packShift(-dx, -dy));
        }
      }
    }
  }

  expand(explorer: Explorer, id: number, x: number, y: number): void {
    const { corners, lastStops } = this;
    if (id !== this.start) {
      const record = corners.recordOf(id, x, y);
      const { records } = corners;
      const end = record + FIRST_EDGE + records[record + EDGE_COUNT];
      // Every order of steps along an edge is free, so an edge that undoes part of the last one makes a needless detour.
      const { lattice, metric } = this.graph;
      const parent = metric.hasIdleTurns ? id : explorer.parents[id];
      const parentY = lattice.yOf(parent);
      const cameX = x - lattice.xOf(parent, parentY);
      const cameY = y - parentY;
      for (let edge = record + FIRST_EDGE; edge < end; edge++) {
        const shift = records[edge];
        if ((Math.imul(cameX, shiftX(shift)) | Math.imul(cameY, shiftY(shift))) >= 0)
          this.offer(explorer, id, x, y, shift);
      }
    } else if (!this.isDirect) {
      const { map } = corners;
      map.look(id, x, y);
      for (let edge = 0; edge < map.count; edge++) this.offer(explorer, id, x, y, map.shifts[edge]);
    }
    for (let stop = 0; stop < lastStops.length; stop++) {
      if (lastStops[stop] === id) this.offer(explorer, id, x, y, this.lastShifts[stop]);
    }
  }

  /** The legs through `ids`, last first. With `verify`, undefined if an edit has put a wall across one. */
  legsThrough(ids: readonly number[], verify: boolean): Leg[] | undefined {
    const { graph } = this;
    const { lattice } = graph;
    const legs: Leg[] = [];
    let heading = -1;
    for (let index = ids.length - 1; index > 0; index--) {
      const from = ids[index];
      const to = ids[index - 1];
      if (verify && !this.isBendClear(from, to)) return undefined;
      const bend = bendFor(graph, lattice.xOf(to) - lattice.xOf(from), lattice.yOf(to) - lattice.yOf(from));
      // Between corners either order is free, so take the one that carries straight on.
      const swap = !verify && heading === bend.second;
      const out = swap ? bend.second : bend.first;
      const outCount = swap ? bend.secondCount : bend.firstCount;
      appendLeg(legs, out, outCount, from + outCount * lattice.offsets[out]);
      appendLeg(legs, swap ? bend.first : bend.second, swap ? bend.firstCount : bend.secondCount, to);
      heading = legs[legs.length - 1].direction;
    }
    return legs;
  }

  private offer(explorer: Explorer, id: number, x: number, y: number, shift: number): void {
    const { lattice, metric, census } = this.graph;
    const dx = shiftX(shift);
    const dy = shiftY(shift);
    const cost = explorer.costs[id] + census.lowest * metric.distance(dx, dy);
    explorer.offer(id + dx + dy * lattice.span, cost, id, x + dx, y + dy);
  }

  private isBendClear(from: number, to: number): boolean {
    const { graph } = this;
    const { lattice } = graph;
    const { first, firstCount, second, secondCount } = bendFor(
      graph,
      lattice.xOf(to) - lattice.xOf(from),
      lattice.yOf(to) - lattice.yOf(from),
    );
    const turn = from + firstCount * lattice.offsets[first];
    return isClearRun(graph, from, first, firstCount) && isClearRun(graph, turn, second, secondCount);
  }
}
