import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import { sourcePathOf } from '../../src/api/folder/source-paths.ts';
import { coverageTotals, decodeHits, reachOf } from '../../src/instrument/hits.ts';
import { lcov } from '../../src/report/ci/lcov.ts';
import { instrumented, run } from './run.ts';

/** Statement, decision and modified condition coverage of the tests together. */
function fractions(source: string, ...tests: string[]): string {
  const script = instrumented(source);
  const { coverage } = reachOf(tests.flatMap((calls) => run(script.codeFor('measure'), calls).hits));
  const known = [
    ...script.statements.map(({ hit }) => hit),
    ...script.decisions.flatMap(({ outcomes, combinations }) => [...outcomes, ...combinations]),
  ];
  expect(known).toEqual(expect.arrayContaining(Object.values(coverage).flat()));
  return Object.entries(coverageTotals([script]))
    .map(([kind, total]) => `${coverage[kind].length}/${total}`)
    .join(' ');
}

test('each kind of coverage asks for more than the one before', () => {
  const source = 'function f(a, b, c) { if ((a || b) && !c) log() }';
  expect(fractions(source, 'f(1, 0, 0)')).toBe('2/2 1/2 1/5');
  expect(fractions(source, 'f(1, 0, 0)', 'f(1, 1, 0)', 'f(0, 0, 0)')).toBe('2/2 2/2 2/5');
  const all = Array.from({ length: 8 }, (_, row) => `f(${row & 1}, ${row & 2}, ${row & 4})`);
  expect(fractions(source, ...all)).toBe('2/2 2/2 5/5');
});

test('a decision that is interrupted by another keeps its own combination', () => {
  const source = 'async function f(a, b) { if (a && await b) log() }';
  expect(fractions(source, 'f(1, 1); f(0); f(1, 0)')).toBe('2/2 2/2 3/3');
});

test('minified branches, and the clauses of a switch, are decisions', () => {
  expect(fractions('function f(a, b) { a && b && log() }', 'f(1, 0)')).toBe('1/1 1/2 1/3');
  expect(fractions('function f(a) { switch (a) { case 1: break; case 2: } }', 'f(1); f(3)')).toBe('2/2 2/3 0/0');
});

test('text that is no report is not decoded', () => {
  expect(['', 'hello', '0123abcd x1', '0123abcd s'].map(decodeHits)).toEqual(Array(4).fill(undefined));
});

test('lcov has lines and branches for each test', () => {
  const script = instrumented('function f(a) {\n  if (a)\n    return a ? 1 : 2;\n}');
  const hits = new Set(run(script.codeFor('measure'), 'f(0)').hits);
  expect([...lcov([script], [{ name: 'click "Add"', hits }])].join('').replaceAll('\n', ' ')).toBe(
    'TN:click__Add_ SF:app.js BRDA:2,0,0,0 BRDA:2,0,1,1 BRDA:3,1,0,- BRDA:3,1,1,- BRF:4 BRH:1 ' +
      'DA:2,1 DA:3,0 LF:2 LH:1 end_of_record ',
  );
});

test('lcov names a file by its path from the working folder', () => {
  const script = instrumented('let a = 1;');
  const named = (file: string, target?: string) =>
    /SF:(.*)/.exec([...lcov([script], [{ name: 'a', hits: new Set() }], () => sourcePathOf(file, target))].join(''))[1];
  const folder = process.cwd();
  process.chdir(test.info().outputPath());
  try {
    for (const path of ['site/js/app.js', 'site/index.html', 'src/cart.ts', 'public/legacy.js', 'index.js']) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, '');
    }
    expect([
      named('js/app.js', 'site'),
      named('js/app.js', 'site/index.html'),
      named('shop/src/cart.ts', 'http://localhost:3000'),
      named('legacy.js'),
      named('assets/index.js'),
    ]).toEqual(['site/js/app.js', 'site/js/app.js', 'src/cart.ts', 'public/legacy.js', 'assets/index.js']);
  } finally {
    process.chdir(folder);
  }
});
