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
}

export type StudyPlot =
  | (Channels & { kind: 'line' | 'bar' | 'dot' | 'cell' })
  /** A row is a whole box, and `y` is its median. */
  | (Channels & { kind: 'box'; min: string; q1: string; q3: string; max: string });

export interface Figures {
  table: Table;
  /** Absent where the data cannot carry the result. */
  plot?: StudyPlot;
  /** What the figures suggest, or why they can suggest nothing. It may quote names from the app under test. */
  advice: string;
}

export interface StudyResult extends Figures {
  /** Fit for a file name. */
  id: string;
  title: string;
  /** The paper that the experiment follows. */
  paper: string;
}

export interface Study {
  matrix: Matrix;
  /** Sentences that say what is smaller than in the papers. */
  scaledDown: readonly string[];
  results: readonly StudyResult[];
}
