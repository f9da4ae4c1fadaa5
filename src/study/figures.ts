import type { Cell, Figures, StudyPlot } from '../model/study.ts';
import { ALPHA, type Anova } from './statistics/significance.ts';

/** The columns for `fiveNumbers`. The median's also titles the axis. */
export function boxColumns(median: string): string[] {
  return ['min', 'q1', median, 'q3', 'max'];
}

export function boxPlot(x: string, y: string): StudyPlot {
  return { kind: 'box', x, y, min: 'min', q1: 'q1', q3: 'q3', max: 'max' };
}

/** The data cannot carry the result. What figures there are stay, and are not plotted. */
export function inconclusive(reason: string, table: Figures['table'] = { columns: [], rows: [] }): Figures {
  return { table, advice: reason };
}

export function rounded(cell: Cell): Cell {
  // Adding zero turns -0 into 0, which JSON would do anyway.
  return typeof cell === 'number' ? Number(cell.toFixed(4)) + 0 : cell;
}

export function inWords(value: number, decimals = 1): string {
  return (Number(value.toFixed(decimals)) + 0).toLocaleString('en-US', { maximumFractionDigits: decimals });
}

export function shareInWords(share: number): string {
  return `${inWords(100 * share, share < 0.1 ? 1 : 0)}%`;
}

export function pInWords(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${inWords(p, 3)}`;
}

export function anovaInWords({ f, degrees, p, explained }: Anova, factor: string): string {
  const verdict = p < ALPHA ? `explains ${shareInWords(explained)} of the variance` : 'has no significant effect';
  return `${factor} ${verdict}: ANOVA F(${degrees.join(', ')}) = ${inWords(f)}, ${pInWords(p)}`;
}
