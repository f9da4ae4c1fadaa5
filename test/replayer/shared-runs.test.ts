import { expect } from '@playwright/test';
import fc from 'fast-check';
import { SharedRuns } from '../../replayer/triage/shared-runs.ts';
import { record, replay } from '../../src/index.ts';
import { foundIn, test, UNHURRIED } from '../support/product.ts';

/** Each state tells the steps so far, and the candidate cannot take a second "c". */
function traceOf(events, mark = '') {
  const observations = ['', ...events].map((_, taken) => ({ state: [mark + events.slice(0, taken)] }));
  return { steps: [...events].map((event) => ({ event })), observations };
}
const textOf = ({ steps }) => steps.map(({ event }) => event).join('');
const onCandidate = (one) => traceOf(textOf(one).replace(/(c.*?)c.*/, '$1'), 'new ');

async function played(batches, overrides = {}) {
  const [ran, traces] = [[], []];
  const runs = new SharedRuns({
    play: async (one) => ran.push(textOf(one)) && onCandidate(one),
    traceOf: (one) => (onCandidate(one).steps.length === one.steps.length ? onCandidate(one) : undefined),
    isServerUnchanged: () => true,
    mustRun: () => false,
    ...overrides,
  });
  for (const batch of batches) traces.push(await runs.playAll(batch));
  return { ran, traces };
}

test('each test gets the trace that its own run would give', async () => {
  const tests = fc.array(fc.string({ unit: fc.constantFrom(...'abc'), maxLength: 5 }).map((one) => traceOf(one)));
  const property = fc.asyncProperty(fc.array(tests), async (batches) => {
    expect((await played(batches)).traces).toEqual(batches.map((batch) => batch.map(onCandidate)));
  });
  await fc.assert(property, { seed: 1 });
});

test('a start of another test runs only if the server or the golden build may have been different', async () => {
  const batches = [['a', 'abb', 'ab', 'b', 'abb'].map((one) => traceOf(one)), [traceOf('ab'), traceOf('b', 'other ')]];
  expect((await played(batches)).ran).toEqual(['abb', 'b', 'b']);
  const all = batches.flat().map(textOf);
  expect((await played(batches, { isServerUnchanged: () => false })).ran).toEqual(all);
  expect((await played(batches, { mustRun: () => true })).ran).toEqual(all);
});

test('a replay leaves out the starts of other tests, and finds what they would', async ({ serve }) => {
  const html = '<button onclick="out.textContent += FAULTY && out.textContent ? 2 : 1">Add</button><p id="out"></p>';
  const rows = [1, 3, 2].map((length) => Array(length).fill('click button "Add"'));
  const golden = await serve(html);
  const { recording } = await record(golden.url, { ...UNHURRIED, suite: { rows } });
  expect((await replay(golden.url, recording, UNHURRIED)).stats).toMatchObject({ tests: 3, steps: 6, events: 3 });
  expect(foundIn(await replay((await serve(html, {}, true)).url, recording, UNHURRIED))).toEqual([
    [...rows[2], 'text: expected "11", got "12"'],
  ]);
});
