import type { Cell } from "../../grid/cell.js";
import { firstDirection } from "../../grid/lattice.js";
import type { UnitKind } from "../kinds/unit-kind.js";

/**
 * The cells from which a unit is one legal step from covering one of `target`, in one of some directions. The target's
 * own cells count as open, so it may be a wall; a fence or a corner in between does not.
 */
export function cellsBeside(kind: UnitKind, target: readonly Cell[], directions: number): Cell[] {
  const { graph, lattice } = kind;
  const overlapping = new Set(target.flatMap((cell) => kind.idsCovering(cell)));
  const beside = new Set<number>();
  for (const id of overlapping) {
    for (let bits = directions; bits !== 0; bits &= bits - 1) {
      const bit = bits & -bits;
      const from = id - lattice.offsets[firstDirection(bit)];
      if (overlapping.has(from) || !graph.isOpen(from)) continue;
      if (graph.filter.stepsAt(graph.cells, from, graph.openNeighbours(from) | bit) & bit) beside.add(from);
    }
  }
  return Array.from(beside, (id) => lattice.cellOf(id));
}
