import { refuse } from "../grid/misuse.js";
import type { Search } from "../queries/search.js";
import { distanceToNearest, SearchJob } from "./budget/search-job.js";
import { Path } from "./path.js";
import type { FindPathOptions, Query } from "./query.js";

export interface RequestPathOptions extends FindPathOptions {
  /** Aborting it drops the search, and rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Runs a query within the frame budget. If the map or the scene ends first, the path is "unreachable". */
export function request(query: Query, signal: AbortSignal | undefined): Promise<Path> {
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse("signal", signal, "an AbortSignal");
  const { board, kind, start, goals, options } = query;
  const search = (): Search => kind.finder.search(start, goals, options);
  // Misuse throws now, and not in a later frame.
  search().release();
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = new SearchJob(distanceToNearest(board.grid.lattice, start, goals), search, (route) => {
      close();
      resolve(Path.of(route, query));
    });
    const abort = (): void => {
      close();
      reject(signal!.reason);
    };
    const abandon = (): void => {
      close();
      resolve(Path.abandoned(query));
    };
    const close = (): void => {
      board.budget.cancel(job);
      board.endings.delete(abandon);
      signal?.removeEventListener("abort", abort);
    };
    board.budget.add(job);
    board.endings.add(abandon);
    signal?.addEventListener("abort", abort);
  });
}
