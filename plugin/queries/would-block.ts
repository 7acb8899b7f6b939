import type { Cell } from "../grid/cell.js";
import { NOWHERE } from "../grid/lattice.js";
import { findPockets } from "../grid/pockets.js";
import { answer } from "./attempt.js";
import type { Workshop } from "./workshop.js";
import { Query } from "./options.js";

/** Whether walls on `cells` would cover a start, or leave one that can reach a goal now with none. */
export function wouldBlock(
  workshop: Workshop,
  cells: readonly Cell[],
  starts: readonly Cell[],
  goals: readonly Cell[],
): boolean {
  const { graph } = workshop;
  const { grid, costs } = graph;
  const walls = new Set(cells.map((cell) => grid.idOf("A cell to block", cell)));
  const startIds = starts.map((cell) => grid.idOf("from", cell)).filter((id) => id !== NOWHERE);
  const goalIds = goals.map((cell) => grid.idOf("to", cell));
  if (startIds.some((id) => graph.body.footprint.some((offset) => walls.has(id + offset)))) return true;

  const walled = new Query(graph, { avoid: cells });
  const { patch } = walled;
  if (!patch) return false;
  // Nearly always the cells round the walls still meet close by, and then nothing has changed for anyone.
  const isHarmless =
    graph.isTwoWay &&
    startIds.every((id) => costs[id] < Infinity) &&
    patch.during(() => {
      const { sealed, isConclusive } = findPockets(graph, patch.touched, 1);
      const isOutside = (id: number): boolean => !sealed.some((pocket) => pocket.includes(id));
      const staysOpen = (id: number): boolean => costs[id] === patch.groundAt(id);
      return isConclusive && [...startIds, ...goalIds].every((id) => isOutside(id) && staysOpen(id));
    });
  if (isHarmless) return false;

  const reaches = (start: number, query: Query): boolean => answer(workshop, start, goals, query).status === "found";
  return startIds.some((start) => !reaches(start, walled) && reaches(start, new Query(graph, {})));
}
