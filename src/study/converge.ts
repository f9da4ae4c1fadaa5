import { tabulate } from '../criteria/counting.ts';
import { fiveNumbers } from './statistics/summary.ts';

const DRAWS_IN_ROUND = 100;
/** The paper needed up to 14. */
const MOST_ROUNDS = 20;

export interface Observations {
  series: number[][];
  draws: number;
  converged: boolean;
}

/**
 * Draws in rounds, until one moves no quartile and no median. A draw gives a value for each series, or none for a
 * series whose suite had to be discarded.
 */
export function converge(seriesCount: number, draw: () => (number | undefined)[]): Observations {
  const series = tabulate(seriesCount, (): number[] => []);
  let before: string | undefined;
  for (let round = 1; ; round++) {
    for (const values of tabulate(DRAWS_IN_ROUND, draw)) {
      for (const [index, value] of values.entries()) if (value !== undefined) series[index]?.push(value);
    }
    const quartiles = JSON.stringify(series.map((values) => values.length > 0 && fiveNumbers(values).slice(1, 4)));
    const converged = quartiles === before;
    if (converged || round === MOST_ROUNDS) return { series, draws: round * DRAWS_IN_ROUND, converged };
    before = quartiles;
  }
}
