import { expect, test } from '@playwright/test';
import { Chalk } from 'chalk';
import type { Cell, StudyResult } from '../../src/model/study.ts';
import { studyCsv } from '../../src/report/data/csv.ts';
import { formatStudy } from '../../src/report/terminal/study.ts';
import { figureInWords } from '../../src/study/index.ts';
import { matrixOf, oneEach } from './synthetic.ts';

const result = (columns: string[], ...rows: Cell[][]): StudyResult => ({
  id: 'size',
  title: 'Size',
  paper: 'A paper',
  table: { columns, rows },
  keyFigures: [],
  advice: 'Too few.',
});

test('CSV quotes texts, and leaves numbers and gaps as they are', () => {
  expect(studyCsv(result(['a', 'b', 'c'], ['say "x",\ny;=1', -0.5, null]))).toBe(
    '"a","b","c"\n"say ""x"",\ny;=1",-0.5,\n',
  );
  expect(studyCsv(result([]))).toBe('');
});

test('no name becomes a formula', () => {
  for (const name of ['=1+1', '+1', '-1', '@SUM(A1)', '\tx', '\rx', '  =1', '\uff1d1']) {
    expect(studyCsv(result([name], [name]))).toBe(`"'${name}"\n`.repeat(2));
  }
});

test('the terminal gets what was scaled down and the advice, with no control characters', () => {
  const matrix = matrixOf(['a', 'b'], [{ row: ['a', 'a'], kind: 'random walks' }], { faults: oneEach(['a', 'b']) });
  const plotted: StudyResult = { ...result([]), plot: { kind: 'bar', x: 'a', y: 'b' }, advice: 'Run \u001b[2J.' };
  const study = { matrix, scaledDown: ['Less.'], results: [plotted, result([])] };
  expect(formatStudy(study, { style: new Chalk({ level: 0 }) }).split('\n')).toEqual([
    'The pool of 1 test and 2 events found 1 of 2 faults.',
    '',
    'Scaled down',
    '  Less.',
    '',
    'After A paper',
    'Size',
    '  Run \\u001b[2J.',
    'Size (no result)',
    '  Too few.',
  ]);
});

test('a gain has the sign and the noun of its rounded points', () => {
  const gains = [0.004, 0.01, -0.12].map((value) => figureInWords({ value, low: -0.2, high: 0.2, unit: 'gain' }));
  expect(gains).toEqual(['0 points (-20 to 20)', '+1 point (-20 to 20)', '-12 points (-20 to 20)']);
});
