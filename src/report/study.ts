import { groupBy } from '../model/collections.ts';
import type { Matrix } from '../model/matrix.ts';
import type { StudyResult } from '../model/study.ts';
import type { Look } from './finding.ts';
import { counted, indented, paragraphs, printable } from './words.ts';

export interface Study {
  matrix: Matrix;
  /** Sentences that say what is smaller than in the papers. */
  scaledDown: readonly string[];
  results: readonly StudyResult[];
}

/** The advice of each result, under its paper. The tables are left to the report and the CSV files. */
export function formatStudy({ matrix, scaledDown, results }: Study, { style }: Pick<Look, 'style'>): string {
  const { tests, faults } = matrix;
  const events = tests.reduce((total, { ran }) => total + ran.length, 0);
  const found = faults.filter(({ id }) => tests.some(({ killed }) => Object.hasOwn(killed, id))).length;
  const resultLines = ({ title, plot, advice }: StudyResult): string[] => [
    plot ? style.bold(title) : `${style.bold(title)} ${style.yellow('(no result)')}`,
    ...indented([printable(advice)]),
  ];
  return paragraphs([
    [
      `The pool of ${counted(tests.length, 'test')} and ${counted(events, 'event')} found ${found} of ${counted(faults.length, 'fault')}.`,
    ],
    scaledDown.length > 0 ? [style.bold('Scaled down'), ...indented(scaledDown.map(printable))] : [],
    ...[...groupBy(results, ({ paper }) => paper)].map(([paper, own]) => [
      style.dim(`After ${paper}`),
      ...own.flatMap(resultLines),
    ]),
  ]);
}
