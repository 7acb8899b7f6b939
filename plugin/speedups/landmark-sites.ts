import type { StepGraph } from "../grid/step-graph.js";

const SAMPLE_COUNT = 2048;
/** A region with a smaller share of the open cells gets no landmarks: searching all of it is quick anyway. */
const SMALLEST_SHARE = 1 / 64;

/** Cells spread evenly over each large region, among which landmarks are chosen. */
export function sampleRegions({ costs, regions, census }: StepGraph): number[][] {
  const byRegion = new Map<number, number[]>();
  const tries = Math.min(
    costs.length,
    Math.ceil((SAMPLE_COUNT * costs.length) / Math.max(1, census.openCells)),
    8 * SAMPLE_COUNT,
  );
  let total = 0;
  for (let index = 0; index < tries; index++) {
    // A fixed stride could line up with the rows, so each sample is shifted by the golden ratio.
    const id = Math.floor(((index + ((index * 0.618033988749895) % 1)) * costs.length) / tries);
    if (costs[id] === Infinity) continue;
    const region = regions.at(id);
    if (!byRegion.has(region)) byRegion.set(region, []);
    byRegion.get(region)!.push(id);
    total++;
  }
  return [...byRegion.values()].filter((samples) => samples.length >= total * SMALLEST_SHARE);
}

/** Picks landmarks one after another, each as far as can be from those before it. One table serves every region. */
export class LandmarkSites {
  private readonly samples: readonly (readonly number[])[];
  /** For each sample, the cost to the nearest landmark so far. */
  private readonly nearest: number[][];

  constructor(samples: readonly (readonly number[])[]) {
    this.samples = samples;
    this.nearest = samples.map((ids) => ids.map(() => Infinity));
  }

  /** Takes note of a finished table, and returns the sites of the next. */
  after(costAt: (id: number) => number): number[] {
    return this.samples.map((ids, region) => {
      const nearest = this.nearest[region];
      let farthest = 0;
      for (let index = 0; index < ids.length; index++) {
        nearest[index] = Math.min(nearest[index], costAt(ids[index]));
        if (nearest[index] > nearest[farthest]) farthest = index;
      }
      return ids[farthest];
    });
  }
}
