const Z_95 = 1.959963984540054;

export interface Interval {
  low: number;
  high: number;
}

/** Wilson's 95% interval for the share of successes in a population, from a sample drawn without replacement. */
export function proportionInterval(successes: number, sample: number, population: number): Interval {
  if (sample === 0) return { low: 0, high: 1 };
  const share = successes / sample;
  if (sample >= population) return { low: share, high: share };
  const finiteCorrection = 1 - (sample - 1) / (population - 1);
  const spread = (Z_95 ** 2 * finiteCorrection) / sample;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  // Rounding must not move an end that is exact.
  return { low: successes === 0 ? 0 : centre - half, high: successes === sample ? 1 : centre + half };
}
