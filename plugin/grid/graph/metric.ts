import { DIRECTIONS, type Lattice } from "../lattice.js";
import { divisorWith } from "./common-divisor.js";
import type { FullRules } from "./unit-rules.js";

/** A shortest walk over open ground with one turn at most: so many steps in one direction, and so many in another. */
export interface Bend {
  readonly first: number;
  readonly firstCount: number;
  readonly second: number;
  readonly secondCount: number;
}

/** Two adjacent directions, with their step vectors divided by their determinant, so that `split` can solve for step counts. */
interface Wedge {
  readonly first: number;
  readonly second: number;
  readonly firstX: number;
  readonly firstY: number;
  readonly secondX: number;
  readonly secondY: number;
}

/** The lengths of steps, and of the shortest walk over open ground, for one way of moving on one lattice. */
export class Metric {
  /** Bits of the directions that the unit may take. */
  readonly directions: number;
  /** The same directions, in order round the cell. */
  readonly ring: readonly number[];
  /** False on hexes too, where every step crosses an edge. */
  readonly hasDiagonals: boolean;
  /** The length of a step in each direction. */
  readonly lengths: Float64Array;
  /** Whether a turn can be as cheap as going straight on, which happens where a diagonal costs 1 or 2. */
  readonly hasIdleTurns: boolean;
  private readonly diagonal: number;
  /** For each eighth of the plane, the wedge that holds it. */
  private readonly wedges: Wedge[];
  private readonly perX: number;
  private readonly perY: number;
  private readonly perSkew: number;

  constructor(lattice: Lattice, rules: Pick<FullRules, "diagonal" | "diagonalCost">) {
    const straightOnly = rules.diagonal === "never";
    const diagonal = straightOnly ? 2 : rules.diagonalCost;
    this.directions = straightOnly ? lattice.edgeDirections : lattice.directions;
    this.hasDiagonals = this.directions !== lattice.edgeDirections;
    this.diagonal = this.hasDiagonals ? diagonal : 2;
    this.hasIdleTurns = this.hasDiagonals && Number.isInteger(diagonal);
    this.lengths = Float64Array.from({ length: DIRECTIONS }, (_, direction) =>
      lattice.edgeDirections & (1 << direction) ? 1 : diagonal,
    );
    [this.perX, this.perY, this.perSkew] = {
      square: [diagonal / 2, diagonal / 2, 1 - diagonal / 2],
      staggered: [1 / 2, 1 / 2, (diagonal - 1) / 2],
      hex: [1 / 4, 3 / 4, 1 / 4],
    }[lattice.shape.kind];

    const { stepX, stepY } = lattice;
    const ring = [...this.lengths.keys()].filter((direction) => this.directions & (1 << direction));
    this.ring = ring;
    const wedges = ring.map((first, index) => {
      const second = ring[(index + 1) % ring.length];
      const area = stepX[first] * stepY[second] - stepY[first] * stepX[second];
      const [firstX, firstY, secondX, secondY] = [stepX[first], stepY[first], stepX[second], stepY[second]].map(
        (step) => step / area,
      );
      return { first, second, firstX, firstY, secondX, secondY };
    });
    this.wedges = Array.from({ length: 8 }, (_, eighth) => {
      const [x, y] = eighth & 4 ? [2, 4] : [4, 2];
      const bends = wedges.map((wedge) => split(wedge, eighth & 1 ? -x : x, eighth & 2 ? -y : y));
      return wedges[bends.findIndex((bend) => bend.firstCount > 0 && bend.secondCount > 0)];
    });
  }

  /** Splits a change in x and y between the two directions on either side of it. Either count may be 0. */
  bendFor(dx: number, dy: number): Bend {
    return split(this.wedges[+(dx < 0) | (+(dy < 0) << 1) | (+(Math.abs(dx) < Math.abs(dy)) << 2)], dx, dy);
  }

  /**
   * The least by which two routes that cost up to `cost` can differ, when cells cost whole multiples of `unit`.
   * With √2 that follows from |a + b√2| ≥ 1 / |a − b√2|, for whole a and b.
   */
  leastGap(unit: number, cost: number): number {
    const gap =
      this.diagonal === Math.SQRT2 ? (unit * unit) / (2 * cost) : (unit * divisorWith(100, this.diagonal)) / 100;
    return gap || 0;
  }

  /** Manhattan, octile and hex distance are all this one formula, which has no branch to mispredict. */
  distance(dx: number, dy: number): number {
    const across = Math.abs(dx);
    const down = Math.abs(dy);
    return this.perX * across + this.perY * down + this.perSkew * Math.abs(across - down);
  }
}

function split(wedge: Wedge, dx: number, dy: number): Bend {
  const firstCount = (dx * wedge.secondY - dy * wedge.secondX) | 0;
  const secondCount = (dy * wedge.firstX - dx * wedge.firstY) | 0;
  return { first: wedge.first, firstCount, second: wedge.second, secondCount };
}
