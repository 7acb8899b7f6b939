import type { StepGraph } from "../grid/step-graph.js";
import type { ExplorerPool } from "../search/explorer-pool.js";
import type { Speedups } from "../speedups/speedups.js";

/** What the queries of one kind of unit work with. */
export interface Workshop {
  readonly graph: StepGraph;
  readonly pool: ExplorerPool;
  /** Undefined until the finder is asked to prepare. */
  speedups: Speedups | undefined;
}
