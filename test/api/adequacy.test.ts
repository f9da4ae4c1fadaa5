import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { adequacy, generate, readModel, readRecording, record, reduce, replay, rip } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { CRITERIA, required, uncovered } from '../criteria/brute-force.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, menu, panel, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const click = (name) => `click button "${name}"`;
const namesIn = ({ events }) => events.map((event) => /"(.*?)"/.exec(event)[1]).join(' ');

function performed({ tests }, { events }) {
  const structural = events.filter(({ kind }) => kind === 'structural').map(({ id }) => id);
  return tests.map(({ steps }) => steps.map(({ event }) => event).filter((event) => !structural.includes(event)));
}

/** `m` opens a menu, and `x` is in no model. Each event of a row may come after others that recording put in. */
const SYSTEM = [...'abcd'];
const recordings = fc
  .array(fc.array(fc.tuple(fc.constantFrom(...'abcdmx'), fc.boolean()), { maxLength: 7 }), { maxLength: 6 })
  .map((tests) => ({
    tests: tests.map((steps) => {
      const row = steps.filter(([event, isOwn]) => isOwn && event !== 'x').map(([event]) => event);
      return { row, ran: row, steps: steps.map(([event]) => ({ event, gesture: 'click' })), observations: [] };
    }),
  }));
const MODEL = {
  ...{ windows: [], initial: [], groups: [], skipped: [], background: [] },
  events: [...SYSTEM, 'm'].map((id) => ({
    ...{ id, gesture: 'click', window: '/', kind: id === 'm' ? 'structural' : 'system' },
    ...{ path: [], follows: [], enables: [], disables: [], changes: [], affects: [] },
  })),
};
const GROUPS = { one: [...'abc'], two: [...'bcd'] };

test('adequacy is a count over the steps that ran, of what each criterion asks for', () => {
  const property = fc.property(recordings, fc.constantFrom(2, 3), (recording, strength) => {
    const report = adequacy(recording, { model: MODEL, groups: GROUPS, strength, length: 4 });
    for (const criterion of CRITERIA) {
      const scopes = strength > 2 || criterion === 'covering-array' ? Object.values(GROUPS) : [SYSTEM];
      const request = { criterion, strength, length: 4 };
      const all = new Set(scopes.flatMap((events) => required(events, request)));
      const left = new Set(scopes.flatMap((events) => uncovered(events, performed(recording, MODEL), request)));
      const { covered, total, missing } = report[criterion];
      expect([covered, total, missing.length]).toEqual([all.size - left.size, all.size, left.size]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a reduced recording keeps the pairs that ran, with a model or without', () => {
  const left = (recording) =>
    uncovered(SYSTEM, performed(recording, MODEL), { criterion: 't-star-cover', strength: 2, length: 4 });
  const property = fc.property(recordings, (recording) => {
    expect(left(reduce(recording, { model: MODEL }))).toEqual(left(recording));
    expect(left(reduce({ ...recording, reaching: ['m'] }))).toEqual(left(recording));
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('a covering array of the groups scores in full', () => {
  const options = { model: MODEL, groups: GROUPS };
  const suite = generate(MODEL, { groups: GROUPS, criterion: 'covering-array', length: 4 });
  suite.rows.push([...'abcdabcd']);
  // The groups have 14 pairs between them, each at 6 sets of positions.
  expect(adequacy(suite, options)['covering-array']).toMatchObject({ covered: 84, total: 84 });
});

test('a recording of version 1 is counted by its steps', async () => {
  const path = (name) => new URL(`../store/version-1/out/${name}`, import.meta.url).pathname;
  const [recording, model] = [await readRecording(path('recording.jsonl')), await readModel(path('model.yaml'))];
  const events = model.events.filter(({ kind }) => kind === 'system').map(({ id }) => id);
  const left = uncovered(events, performed(recording, model), { criterion: 't-cover', strength: 2, length: 2 });
  // Each of its rows has one event, so its pairs are all with events that recording put in.
  expect(left.length).toBeLessThan(events.length ** 2);
  expect(adequacy(recording, { model })['t-cover'].covered).toBe(events.length ** 2 - left.length);
});

/** Paste needs a Copy at some time. Fire needs a Load, which Fire and Copy undo. Copy is in a menu. */
function enablingApp() {
  let [isOpen, isCopied, isLoaded, out] = [false, false, false, '-'];
  const command = (name, effect, disabled) =>
    button(
      name,
      () => {
        effect();
        [isOpen, out] = [false, out + name];
      },
      { disabled },
    );
  return () => [
    button('Edit', () => (isOpen = !isOpen)),
    ...(isOpen ? menu([command('Copy', () => ([isCopied, isLoaded] = [true, false]))]) : []),
    command('Paste', () => {}, !isCopied),
    command('Load', () => (isLoaded = true)),
    command('Fire', () => (isLoaded = false), !isLoaded),
    text('out', out),
  ];
}
const OPTIONS = { ...UNHURRIED, exclude: 'reload' };

test('the default plan runs each pair that can run, and all figures agree', async ({ simulate }) => {
  const url = simulate(enablingApp);
  const out = test.info().outputPath('out');
  const { recording, model, result } = await record(url, { ...OPTIONS, out });
  expect(model.events.find(({ id }) => id === click('Edit')).kind).toBe('structural');
  const pairs = { covered: 14, total: 16, infeasible: 2 };
  const report = adequacy(recording, { model });
  expect(report['t-cover'].missing.map(namesIn).sort()).toEqual(['Copy Fire', 'Fire Fire']);
  for (const tally of [result.coverage.pairs, report['t-cover'], adequacy(recording)['t-cover']])
    expect(tally).toMatchObject(pairs);
  expect(result.complete).toBe(true);
  expect((await replay(url, recording, OPTIONS)).coverage.pairs).toEqual({ covered: 14, total: 14, infeasible: 0 });
  expect((await guirip(`adequacy --out ${out}`)).stdout).toMatch(/\nt-cover +14 +16 +2 +100%\n/);
  expect(await readFile(`${out}/summary.md`, 'utf8')).toContain('14 of 16 pairs (100% of the feasible; 2 infeasible)');
});

/** All sequences of that length which the app allows. */
function allowedRows(length) {
  if (length === 0) return [[]];
  return allowedRows(length - 1).flatMap((row) => {
    const isLoaded = row.findLast((name) => name !== 'Paste') === 'Load';
    return ['Copy', 'Load', row.includes('Copy') && 'Paste', isLoaded && 'Fire']
      .filter(Boolean)
      .map((name) => [...row, name]);
  });
}

test('a covering array is recorded at each position where it can run', async ({ simulate }) => {
  const request = { criterion: 'covering-array', strength: 2, length: 5 };
  const { recording, model, suite, result } = await record(simulate(enablingApp), { ...OPTIONS, ...request });
  const infeasible = uncovered(['Copy', 'Paste', 'Load', 'Fire'], allowedRows(5), request).length;
  const tally = { covered: 160 - infeasible, total: 160, infeasible };
  expect(result.coverage.tuples).toEqual(tally);
  expect(adequacy(recording, { model, suite })['covering-array']).toMatchObject(tally);
});

test('a row of the user has set out to cover what it runs as', async ({ simulate }) => {
  const suite = { rows: [['Load', 'Paste'].map(click)] };
  const { recording, model, result } = await record(simulate(enablingApp), { ...OPTIONS, suite });
  expect(result.coverage.pairs).toEqual({ covered: 2, total: 2, infeasible: 0 });
  expect(adequacy(recording, { model })['t-cover'].missing.map(namesIn)).toContain('Load Paste');
});

test('prime paths are recorded, measured and kept', async ({ simulate }) => {
  const url = simulate(() => {
    let step = 'Cart';
    const ways = { Cart: { Order: 'Form' }, Form: { Cancel: 'Cart', Pay: 'Paid' }, Paid: { Print: 'Paid' } };
    let count = 0;
    return () => [
      ...Object.entries(ways[step]).map(([name, next]) => button(name, () => ([step, count] = [next, count + 1]))),
      text('out', `${step} ${count}`),
    ];
  });
  const { recording, model, suite, result } = await record(url, { ...OPTIONS, criterion: 'prime-paths' });
  expect(suite.rows.map((events) => namesIn({ events })).sort()).toEqual([
    'Cancel Order Cancel',
    'Cancel Order Pay Print',
    'Order Cancel Order',
    'Print Print',
  ]);
  const full = { covered: 4, total: 4, infeasible: 0 };
  expect(result.coverage.tuples).toEqual(full);
  const reduced = reduce(recording, { model, criterion: 'prime-paths' });
  expect(reduced.tests.length).toBeLessThan(4);
  expect(adequacy(reduced, { model, suite })['prime-paths']).toMatchObject(full);
});

test('a dense graph has its prime paths inside groups, or is refused', async ({ simulate }) => {
  const model = await rip(
    simulate(panel(Object.fromEntries([...'ABCDEFGH'].map((name) => [name, () => name])))),
    OPTIONS,
  );
  expect(() => generate(model, { criterion: 'prime-paths' })).toThrow(
    /limit is 10,000.*"all", with 8 events.*"groups"/,
  );
  const options = { criterion: 'prime-paths', groups: { first: [...'ABCD'], second: [...'DEFGH'] } };
  const suite = generate(model, options);
  // Four events have 64 and five 325. The groups share the loop of D.
  expect(adequacy(suite, { ...options, model })['prime-paths']).toMatchObject({ covered: 388, total: 388 });
});
