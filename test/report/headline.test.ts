import { expect, test } from '@playwright/test';
import { Chalk } from 'chalk';
import fc from 'fast-check';
import { junitOf } from '../../src/report/ci/junit.ts';
import { markdownOf } from '../../src/report/ci/markdown.ts';
import { headlineOf } from '../../src/report/headline.ts';
import { shortfallOf } from '../../src/report/min-coverage.ts';
import { formatResult } from '../../src/report/terminal/result.ts';
import { finding, reportDataOf } from './samples.ts';

/** `leftOut` events are not among the `total`, as one that logs out is not. */
function runOf({ covered = 46, total = 46, infeasible = 0, leftOut = 0, tests = 7, ...rest }) {
  return {
    ...reportDataOf([]).run,
    stats: { tests, events: 30, seconds: 4 },
    coverage: { events: { covered, total, infeasible }, pairs: { covered: 3, total: 100, infeasible: 0 } },
    skipped: Array.from({ length: total - covered + leftOut }, (_, n) => ({ event: `event ${n}`, reason: 'why' })),
    ...rest,
  };
}

const PARTLY = 'No findings, but only partly tested:';

test('the headline says what was found and how much was tested', () => {
  const cases = [
    [{ leftOut: 1 }, 'passed', 'No findings: ran 46 of 47 events (97%)'],
    [{ covered: 9, total: 10 }, 'passed', 'No findings: ran 9 of 10 events (90%)'],
    [{ covered: 12 }, 'partial', `${PARTLY} ran 12 of 46 events (26%)`],
    [{ covered: 12, infeasible: 34 }, 'partial', `${PARTLY} ran 12 of 46 events (26%)`],
    [{ leftOut: 46 }, 'partial', `${PARTLY} ran 46 of 92 events (50%)`],
    [
      { complete: false },
      'partial',
      `${PARTLY} ran 46 of 46 events (100%) and 3% of planned pairs before the budget ran out`,
    ],
    [{ covered: 0, total: 0 }, 'partial', `${PARTLY} only the start page was loaded`],
    [{ covered: 0, tests: 0 }, 'partial', 'No test ran'],
    [{ onlyFinding: 'ab12' }, 'partial', `${PARTLY} ran the steps of finding ab12`],
    [{ isRecording: true }, 'passed', 'Recorded: ran 46 of 46 events (100%)'],
    [{ shortfall: 'Too few pairs.' }, 'failed', '--min-coverage not met: ran 46 of 46 events (100%)'],
  ];
  for (const [run, state, text] of cases)
    expect(headlineOf({ findings: [], run: runOf(run) })).toMatchObject({ state, text });
  expect(headlineOf({ findings: [1, 2], run: runOf({ covered: 12, shortfall: 'Too few.' }) }).text).toBe(
    '2 findings, and --min-coverage not met: ran 12 of 46 events (26%)',
  );
});

test('a diff is partial if only one recording has some of the tests', () => {
  expect(markdownOf({ findings: [], overlap: { tests: 1, leftOut: 8 } })).toContain(
    `⚠️ ${PARTLY} compared 1 of 9 recorded tests\n\n- Compared 1 test, and left out 8`,
  );
  expect(headlineOf({ findings: [], overlap: { tests: 9, leftOut: 0 } }).state).toBe('passed');
});

test('all reports give one headline, and look clean only if nearly all ran and nothing failed', () => {
  const runs = fc.record({
    covered: fc.nat(40),
    missed: fc.nat(3),
    leftOut: fc.nat(3),
    tests: fc.nat(5),
    complete: fc.boolean(),
    shortfall: fc.constantFrom(undefined, undefined, 'Too few.'),
  });
  const look = { style: new Chalk({ level: 1 }), describe: () => '' };
  const property = fc.property(runs, fc.subarray([finding('a1')]), (given, findings) => {
    const { covered, missed, leftOut, tests, complete, shortfall } = given;
    const run = runOf({ ...given, total: covered + missed });
    const isEnough = tests > 0 && complete && covered > 0 && covered >= 9 * (missed + leftOut);
    const isClean = isEnough && !shortfall && findings.length === 0;
    const { text } = headlineOf({ findings, run });
    const [terminal, markdown] = [formatResult({ ...run, findings }, look), markdownOf({ findings, run })];
    expect(terminal.split('\n').at(-1)).toContain(text);
    expect(markdown.split('\n')[1]).toContain(text);
    expect([terminal.includes('\u001b[32m'), markdown.includes('✅')]).toEqual([isClean, isClean]);
    const outcome = shortfall ? '<error' : isEnough ? '</testcase>' : '<skipped';
    expect(junitOf({ findings, run })).toContain(`name="${text}" time="0">${outcome}`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a run with no result is an error in JUnit and Markdown, and its message stays text', () => {
  const data = { findings: [], error: 'Only <b>@octocat</b> was seen' };
  expect(junitOf(data)).toContain('<error message="Only &#60;b&#62;@octocat');
  expect(markdownOf(data)).toContain('❌ No verdict: too little was tested\n\n`Only <b>@octocat</b> was seen`');
});

test('--min-coverage is not met where no event ran', () => {
  for (const total of [0, 3]) {
    const none = { covered: 0, total, infeasible: total };
    const result = { findings: [], complete: true, coverage: { events: none, pairs: none } };
    expect(shortfallOf(result, { minCoverage: 0.01 })).toContain('performed no event');
    expect(shortfallOf(result, {})).toBeUndefined();
  }
});
