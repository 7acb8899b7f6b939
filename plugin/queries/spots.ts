import type { Cell } from "../grid/cell.js";
import type { QueryContext } from "./context.js";
import type { QueryOptions } from "./options.js";

/** Up to `count` places where units can stand without overlapping, in order of the cost to walk there from `centre`. */
export function spotsAround(context: QueryContext, centre: number, count: number, options: QueryOptions): Cell[] {
  const { footprint } = context.graph.filter;
  const covered = new Set<number>();
  const spots: Cell[] = [];
  context.flood(centre, options, (id, _, graph) => {
    if (spots.length >= count) return false;
    if (graph.isOpen(id) && options.mayEndAt(id) && !footprint.some((offset) => covered.has(id + offset))) {
      for (const offset of footprint) covered.add(id + offset);
      spots.push(graph.lattice.cellOf(id));
    }
    return true;
  });
  return spots;
}
