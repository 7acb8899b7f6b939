// The grain of some costs is the largest amount of which each is a whole multiple, counted in hundredths.
// It tells how far apart the costs of two routes must be, if they differ at all.

/** The grain of no cost yet. */
export const ANY_GRAIN = 0;

/** NaN once a cost is not a whole number of hundredths. */
export function grainWith(grain: number, cost: number): number {
  if (cost === Infinity) return grain;
  let hundredths = Math.round(cost * 100);
  if (Number.isNaN(grain) || Math.abs(hundredths - cost * 100) > 1e-12 * hundredths) return NaN;
  while (hundredths > 0) [grain, hundredths] = [hundredths, grain % hundredths];
  return grain;
}
