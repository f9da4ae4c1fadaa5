import type { Matrix } from './matrix.ts';

/** `null` is a figure that the data leaves undefined. */
export type Cell = string | number | null;

export interface Table {
  columns: string[];
  rows: Cell[][];
}

/** Each text names a column of the table. */
interface Channels {
  x: string;
  y: string;
  /** Gives the colour. In a `cell` plot it is the number that fills the cell. */
  series?: string;
  logX?: true;
  /** The ends of the interval around `y`. */
  low?: string;
  high?: string;
}

export type StudyPlot =
  | (Channels & { kind: 'line' | 'bar' | 'dot' | 'cell' })
  /** A row is a whole box, and `y` is its median. */
  | (Channels & { kind: 'box'; min: string; q1: string; q3: string; max: string });

/** A figure with the ends of its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** A `gain` is the difference between two shares. */
export interface KeyFigure extends Estimate {
  name: string;
  unit: 'share' | 'gain' | 'number';
}

export interface Figures {
  table: Table;
  /** The figures that the advice rests on. */
  keyFigures: KeyFigure[];
  /** Absent where the data cannot carry the result. */
  plot?: StudyPlot;
  /** What the figures suggest, or why they can suggest nothing. It may quote names from the app under test. */
  advice: string;
}

export interface StudyResult extends Figures {
  /** Fit for a file name. */
  id: string;
  title: string;
  /** The paper that the experiment follows, if any. */
  paper?: string;
}

export interface Study {
  matrix: Matrix;
  /** The tests of the `COVER_KINDS` alone, on faults of their own. They reach too few of the whole app's. */
  coverMatrix: Matrix;
  /** Sentences that say what the pool and the sample of faults leave out. */
  scaledDown: readonly string[];
  results: readonly StudyResult[];
}
