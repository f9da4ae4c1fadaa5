import { centred, dot, squaredDeviations, varies } from './summary.ts';

/** A predictor that keeps less of its variance than this is told by the others already. */
const COLLINEAR = 1e-12;

export interface Regression {
  /** The model's value for each observation. */
  fitted: number[];
  adjustedR2: number;
}

/** Least squares with an intercept, by Gram-Schmidt. Undefined where the response does not vary or is too short. */
export function regression(
  predictors: readonly (readonly number[])[],
  response: readonly number[],
): Regression | undefined {
  const basis: number[][] = [];
  for (const predictor of predictors.filter(varies)) {
    const rest = basis.reduce(withoutPartAlong, centred(predictor));
    if (dot(rest, rest) > COLLINEAR * squaredDeviations(predictor)) basis.push(rest);
  }
  const freedom = response.length - basis.length - 1;
  if (freedom < 1 || !varies(response)) return undefined;
  const residuals = basis.reduce(withoutPartAlong, centred(response));
  const unexplained = dot(residuals, residuals) / squaredDeviations(response);
  return {
    fitted: response.map((value, index) => value - (residuals[index] as number)),
    adjustedR2: 1 - (unexplained * (response.length - 1)) / freedom,
  };
}

function withoutPartAlong(vector: number[], direction: number[]): number[] {
  const scale = dot(vector, direction) / dot(direction, direction);
  return vector.map((value, index) => value - scale * (direction[index] as number));
}
