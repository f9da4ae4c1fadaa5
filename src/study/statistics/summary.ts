export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function centred(values: readonly number[]): number[] {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

export function dot(xs: readonly number[], ys: readonly number[]): number {
  return xs.reduce((total, x, index) => total + x * (ys[index] as number), 0);
}

export function squaredDeviations(values: readonly number[]): number {
  const deviations = centred(values);
  return dot(deviations, deviations);
}

/** Asked of the values themselves, since rounding leaves equal fractions a tiny variance. */
export function varies(values: readonly number[]): boolean {
  return values.some((value) => value !== values[0]);
}

export type FiveNumbers = [min: number, q1: number, median: number, q3: number, max: number];

/** Quartiles are interpolated, as in R and NumPy. There must be a value. */
export function fiveNumbers(values: readonly number[]): FiveNumbers {
  const sorted = Float64Array.from(values).sort();
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)] as number;
    return below + (place % 1) * ((sorted[Math.ceil(place)] as number) - below);
  };
  return [quantile(0), quantile(0.25), quantile(0.5), quantile(0.75), quantile(1)];
}

export function median(values: readonly number[]): number {
  return fiveNumbers(values)[2];
}
