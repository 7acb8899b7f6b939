import { DIRECTIONS, type Lattice } from "./lattice.js";
import type { FullRules } from "./unit-rules.js";

/** The lengths of steps, and of the shortest walk over open ground, for one way of moving on one lattice. */
export class Metric {
  /** Bits of the directions that the unit may take. */
  readonly directions: number;
  /** The length of a step in each direction. */
  readonly lengths: Float64Array;
  private readonly perX: number;
  private readonly perY: number;
  private readonly perSkew: number;

  constructor(lattice: Lattice, rules: Pick<FullRules, "diagonal" | "diagonalCost">) {
    const straightOnly = rules.diagonal === "never";
    const diagonal = straightOnly ? 2 : rules.diagonalCost;
    this.directions = straightOnly ? lattice.edgeDirections : lattice.directions;
    this.lengths = Float64Array.from({ length: DIRECTIONS }, (_, direction) =>
      lattice.edgeDirections & (1 << direction) ? 1 : diagonal,
    );
    [this.perX, this.perY, this.perSkew] = {
      square: [diagonal / 2, diagonal / 2, 1 - diagonal / 2],
      staggered: [1 / 2, 1 / 2, (diagonal - 1) / 2],
      hex: [1 / 4, 3 / 4, 1 / 4],
    }[lattice.shape.kind];
  }

  /** Manhattan, octile and hex distance are all this one formula, which has no branch to mispredict. */
  distance(dx: number, dy: number): number {
    const across = Math.abs(dx);
    const down = Math.abs(dy);
    return this.perX * across + this.perY * down + this.perSkew * Math.abs(across - down);
  }
}
