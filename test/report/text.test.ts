import { PassThrough } from 'node:stream';
import { expect, test } from '@playwright/test';
import { Chalk } from 'chalk';
import fc from 'fast-check';
import type { Progress } from '../../src/config/options.ts';
import type { Difference, Finding, Result } from '../../src/model/finding.ts';
import { findingLines } from '../../src/report/terminal/finding.ts';
import { progressDisplay } from '../../src/report/terminal/progress.ts';
import { progressLine } from '../../src/report/terminal/progress-line.ts';
import { formatResult } from '../../src/report/terminal/result.ts';
import { results } from '../store/arbitraries.ts';

const look = {
  style: new Chalk({ level: 0 }),
  describe: ({ widget, actual }: Difference) => `${widget} shows ${actual}`,
  replayCommand: (id: string) => `guirip replay new --finding ${id}`,
};
const changed: Difference = {
  kind: 'state',
  widget: 'status',
  place: 'footer',
  property: 'text',
  expected: '2',
  actual: '1',
};
const finding: Finding = {
  id: 'ab12',
  kind: 'state',
  summary: 'The count is wrong',
  steps: ['Copy', 'Paste'].map((event) => ({ gesture: 'click', event, label: `click ${event}` })),
  differences: [changed],
};

test('a result tells the findings, then what limits them, then the verdict', () => {
  const result: Result = {
    findings: [finding],
    flaky: [{ ...finding, id: 'cd34' }],
    unconfirmed: [],
    alreadyThere: [{ ...finding, id: 'ef56', summary: 'It throws', steps: [] }],
    masks: [{ place: 'footer', property: 'text', between: ['Order', ''], varies: 'code', example: 'Order «17»' }],
    stats: { tests: 1200, steps: 1, events: 82, seconds: 75 },
    coverage: { events: { covered: 4, total: 4, infeasible: 0 }, pairs: { covered: 999, total: 1000, infeasible: 0 } },
    skipped: [...'abcdefgh'].map((event) => ({ event, reason: 'it would log out' })),
    complete: false,
  };
  expect(formatResult(result, look)).toBe(`✗ The count is wrong [ab12]
  1. click Copy
  2. click Paste
  → status shows 1
  Replay: guirip replay new --finding ab12

Flaky: seen once, but not again from a clean start
  The count is wrong (step 2: click Paste) [cd34]

Already there: the golden build has it too
  It throws (on loading) [ef56]

Not tested
  8 events: it would log out
    a
    b
    c
    d
    e
    … and 3 more

Masked: varies in the golden build itself
  text of footer: Order «17»

Add --headed to watch a replay. If a change is intended, run "guirip approve <id>".

Ran 1,200 tests with 1 step (82 gestures in all, 1m 15s).
Covered 4 of 4 events (100%) and 999 of 1,000 pairs (99%).
The plan left out 8 more events.
The budget ran out before all planned tests had run. A larger --budget tests more.
1 finding: ran 4 of 12 events (33%) and 99% of planned pairs before the budget ran out.`);
});

test('a finding lists what is folded into it, with a line for each event before a second for any', () => {
  const after = (event: string, count: number) => ({
    steps: [{ gesture: 'click', event, label: `click ${event}` }],
    differences: Array.from({ length: count }, (_, n) => ({ ...changed, actual: `${n}` })),
  });
  const lines = findingLines({ ...finding, folded: [after('Undo', 20), after('Redo', 1)] }, look);
  expect(lines.slice(4, 7)).toEqual([
    '  Put down to the same cause:',
    '    status shows 0 (after click Undo)',
    '    status shows 0 (after click Redo)',
  ]);
  expect(lines.at(-2)).toBe('    … and 13 more');
});

test("no control character of an app's reaches the terminal", () => {
  const withEscapes = results.map(
    (result): Result => JSON.parse(JSON.stringify(result).replaceAll('#', '\\u001b[2J\\u009b')),
  );
  fc.assert(
    fc.property(withEscapes, (result) => {
      expect(formatResult(result, look).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    }),
  );
});

const progress: Progress = { stage: 'check', done: 10, queued: 40, budgetLeftMs: 60_000, findings: [finding] };

test('the time left comes from the rate, and never exceeds the budget', () => {
  expect(progressLine(progress, 2 / 1000)).toBe('Running tests: 10 tests, 40 to go, 1 finding, about 20s left');
  expect(progressLine(progress, 0.1 / 1000)).toContain('at most 1m 0s left');
  expect(progressLine({ ...progress, budgetLeftMs: Infinity }, 0)).not.toContain('left');
});

test('off a terminal, each stage gets one plain line, and findings are only counted', () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const display = progressDisplay(stream);
  for (const each of [{ ...progress, stage: 'rip' as const, findings: [] }, progress, progress]) display.show(each);
  display.close();
  expect(stream.read()).toBe('Ripping the GUI…\nRunning tests…\n1 finding so far.\n');
});

test('on a terminal, a finding is printed once, as soon as it is known', () => {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY: true });
  const display = progressDisplay(stream);
  for (const each of [progress, progress]) display.show(each);
  expect(stream.read().match(/The count is wrong/g)).toHaveLength(1);
});
