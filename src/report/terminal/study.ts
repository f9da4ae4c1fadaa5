import { groupBy } from '../../model/collections.ts';
import type { Study, StudyResult } from '../../model/study.ts';
import { poolInWords, sourceInWords } from '../study-words.ts';
import { indented, paragraphs, printable } from '../words.ts';
import type { Look } from './style.ts';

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
      style.dim(sourceInWords(paper)),
      ...own.flatMap(resultLines),
    ]),
  ]);
}
