import type { Cell } from "../grid/cell.js";
import { patched } from "../grid/patch.js";
import type { Workshop } from "./workshop.js";
import type { Query } from "./options.js";

/** Up to `count` places where units can stand without overlapping, in order of the cost to walk there from `centre`. */
export function spotsAround({ graph, pool }: Workshop, centre: number, count: number, query: Query): Cell[] {
  const { footprint } = graph.body;
  const covered = new Set<number>();
  const spots: Cell[] = [];
  const onTake = (id: number): boolean => {
    if (spots.length >= count) return false;
    if (graph.costs[id] < Infinity && query.mayEndAt(id) && !footprint.some((offset) => covered.has(id + offset))) {
      for (const offset of footprint) covered.add(id + offset);
      spots.push(graph.lattice.cellOf(id));
    }
    return true;
  };
  pool.use((explorer) => {
    explorer.begin({ ways: graph, onTake });
    explorer.seed(centre, 0);
    patched(query.patch, () => explorer.run(Infinity));
  });
  return spots;
}
