import { groupBy } from '../../model/collections.ts';
import type { Study, StudyResult } from '../../model/study.ts';
import { counted, indented, paragraphs, printable } from '../words.ts';
import type { Look } from './style.ts';

export interface ShownStudy extends Omit<Study, 'matrix'> {
  target: string;
  summary: string;
}

export function poolInWords({ matrix: { tests, faults } }: Study): string {
  const events = tests.reduce((total, { ran }) => total + ran.length, 0);
  const found = faults.filter(({ id }) => tests.some(({ killed }) => Object.hasOwn(killed, id))).length;
  return `The pool of ${counted(tests.length, 'test')} and ${counted(events, 'event')} found ${found} of ${counted(faults.length, 'fault')}.`;
}

/** The advice of each result, under its paper. The tables are left to the report and the CSV files. */
export function formatStudy(study: Study, { style }: Pick<Look, 'style'>): string {
  const { scaledDown, results } = study;
  const resultLines = ({ title, plot, advice }: StudyResult): string[] => [
    plot ? style.bold(title) : `${style.bold(title)} ${style.yellow('(no result)')}`,
    ...indented([printable(advice)]),
  ];
  return paragraphs([
    [poolInWords(study)],
    scaledDown.length > 0 ? [style.bold('Scaled down'), ...indented(scaledDown.map(printable))] : [],
    ...[...groupBy(results, ({ paper }) => paper)].map(([paper, own]) => [
      style.dim(`After ${paper}`),
      ...own.flatMap(resultLines),
    ]),
  ]);
}
