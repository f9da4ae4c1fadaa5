import type { Estimate, Figures, KeyFigure, StudyPlot } from '../model/study.ts';

/** The columns for `fiveNumbers`. The median's also titles the axis. */
export function boxColumns(median: string): string[] {
  return ['min', 'q1', median, 'q3', 'max'];
}

export function boxPlot(x: string, y: string): StudyPlot {
  return { kind: 'box', x, y, min: 'min', q1: 'q1', q3: 'q3', max: 'max' };
}

/** The names of the two columns that follow an estimate's own. */
export const ENDS = ['low', 'high'] as const;

export function plotWithEnds(kind: 'bar' | 'line', x: string, y: string): StudyPlot {
  return { kind, x, y, low: 'low', high: 'high' };
}

export function cellsOf(estimate: Estimate | undefined): (number | null)[] {
  return estimate ? [estimate.value, estimate.low, estimate.high] : [null, null, null];
}

/** The data cannot carry the result. What figures there are stay, and are not plotted. */
export function inconclusive(reason: string, table: Figures['table'] = { columns: [], rows: [] }): Figures {
  return { table, keyFigures: [], advice: reason };
}

export function rounded(value: number, decimals = 4): number {
  // Adding zero turns -0 into 0, which JSON would do anyway.
  return Number(value.toFixed(decimals)) + 0;
}

export function inWords(value: number, decimals = 0): string {
  return rounded(value, decimals).toLocaleString('en-US', { maximumFractionDigits: decimals });
}

/** Such as "62% (48 to 76)", "+12 points (-3 to 27)" or "0.53 (0.4 to 0.66)". */
export function figureInWords({ value, low, high, unit }: Omit<KeyFigure, 'name'>): string {
  const figure = (one: number): string => (unit === 'number' ? inWords(one, 2) : inWords(100 * one));
  const points = Math.round(100 * value);
  const words = {
    share: `${figure(value)}%`,
    gain: `${points > 0 ? '+' : ''}${figure(value)} ${Math.abs(points) === 1 ? 'point' : 'points'}`,
    number: figure(value),
  };
  return `${words[unit]} (${figure(low)} to ${figure(high)})`;
}
