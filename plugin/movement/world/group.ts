import type { Cell } from "../../grid/cell.js";
import { refuse } from "../../grid/misuse.js";
import { cellsOfIdle, type CrowdOwner } from "../crowd/crowd-agent.js";
import type { Outcome } from "../orders/instruction.js";
import type { Agent } from "./agent.js";
import { cellOf, controllerOf, type Place } from "./places.js";
import type { Simulation } from "./simulation.js";

/** An agent that gets to its spot has "arrived" if the place itself can be reached from there. */
export function moveGroup(world: Simulation, agents: readonly Agent[], place: Place): Promise<Outcome[]> {
  const spots = world.isGone() ? undefined : spotsFor(world.refresh(), agents, place);
  const moves = agents.map((agent) => {
    const { kind } = agent.controller;
    const spot = spots?.get(agent);
    const isCutOff = spot && !kind.finder.canReach(spot, cellOf(world, "The place", place, kind));
    return agent.moveTo(spot ?? place).then((outcome) => (isCutOff && outcome === "arrived" ? "closest" : outcome));
  });
  return moves.length > 0 ? Promise.all(moves) : world.outcomes.promise([]);
}

/** A cell of its own near the place for each agent that there is room for. */
export function spotsFor(world: Simulation, agents: readonly Agent[], place: Place): Map<Agent, Cell> {
  if (!Array.isArray(agents)) refuse("The group", agents, "an array of Agents");
  const group = new Set<Agent>(agents);
  for (const agent of group) {
    if (controllerOf(agent)?.surroundings !== world) refuse("A member of the group", agent, "an Agent of this map");
  }
  world.followObstacles();
  const members = new Set<CrowdOwner>(agents.map(({ controller }) => controller));
  const taken = cellsOfIdle(world.crowd, ({ owner }) => !members.has(owner));
  const spots = new Map<Agent, Cell>();
  // The biggest choose first. Those of one kind that can reach each other share a search.
  let rest = [...group].filter(({ controller }) => controller.state !== "destroyed");
  rest.sort((a, b) => b.controller.kind.span - a.controller.kind.span);
  while (rest.length > 0) {
    const { kind } = rest[0].controller;
    const { finder } = kind;
    const from = rest[0].cell;
    const party = new Set(
      rest.filter(
        (agent, index) => index === 0 || (agent.controller.kind === kind && finder.canReach(agent.cell, from)),
      ),
    );
    rest = rest.filter((agent) => !party.has(agent));
    const found = finder.spotsAround(cellOf(world, "The place", place, kind), party.size, { passThrough: taken, from });
    const units = [...party].slice(0, found.length).map((agent) => ({ agent, ...agent.cell }));
    pairUp(units, [...found], "col", ({ agent }, spot) => spots.set(agent, spot));
    for (const spot of found) taken.push(...finder.footprint(spot));
  }
  return spots;
}

/** Halves both lists along one axis and then the other, so that the group keeps its shape and few ways cross. */
function pairUp<Unit extends Cell>(
  units: Unit[],
  spots: Cell[],
  axis: keyof Cell,
  pair: (unit: Unit, spot: Cell) => void,
): void {
  if (units.length === 1) pair(units[0], spots[0]);
  if (units.length < 2) return;
  const other = axis === "col" ? "row" : "col";
  for (const cells of [units, spots]) cells.sort((a, b) => a[axis] - b[axis] || a[other] - b[other]);
  const half = units.length >> 1;
  pairUp(units.slice(0, half), spots.slice(0, half), other, pair);
  pairUp(units.slice(half), spots.slice(half), other, pair);
}
