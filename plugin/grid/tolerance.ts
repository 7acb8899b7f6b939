/** Sums of the same steps in another order differ by rounding. Costs within this factor of each other are a tie. */
export const TIE_FACTOR = 1 + 1e-12;

/** Less than this is nothing, in a cost that was worked out by subtraction or from elapsed time. */
export const NEGLIGIBLE_COST = 1e-9;

/** Whether one such cost is below another by more than rounding. */
export function isCheaper(cost: number, other: number): boolean {
  return cost * (1 + NEGLIGIBLE_COST) + NEGLIGIBLE_COST < other;
}
