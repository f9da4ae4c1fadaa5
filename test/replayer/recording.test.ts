import { expect } from '@playwright/test';
import { adequacy, generate, record, rip } from '../../src/index.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, panel, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const click = (name) => `click button "${name}"`;

test('an event whose enabling was used up is enabled again, and one that cannot be is passed over', async ({
  simulate,
}) => {
  const url = simulate(() => {
    let [isLoaded, isUsed] = [false, false];
    return () => [
      button('Load', () => (isLoaded = true)),
      button('Fire', () => (isLoaded = false), { disabled: !isLoaded }),
      button('Once', () => (isUsed = true), { disabled: isUsed }),
    ];
  });
  const row = ['Fire', 'Fire', 'Once', 'Once', 'Load'].map(click);
  const { recording } = await record(url, { ...UNHURRIED, suite: { rows: [row] } });
  expect(recording.tests[0].steps.slice(0, 4).map(({ event }) => event)).toEqual(
    ['Load', 'Fire', 'Load', 'Fire'].map(click),
  );
  expect(recording.tests[0].ran.filter((event) => event !== click('Once'))).toEqual(
    ['Fire', 'Fire', 'Load'].map(click),
  );
});

test('what an infeasible row loses is covered in new rows, or shown to be infeasible', async ({ simulate }) => {
  const url = simulate(({ storage }) => {
    let n = 0;
    return () => [
      button('Count', () => n++),
      button('Lower', () => n--),
      button('Once', () => (storage.used = '1'), { disabled: 'used' in storage }),
      text('out', n),
    ];
  });
  const options = { ...UNHURRIED, exclude: 'reload', criterion: 't-cover', strength: 3 };
  const { recording, model, result } = await record(url, options);
  const { covered, missing } = adequacy(recording, { model, strength: 3 })['t-cover'];
  // Of the 27 triples, 7 hold "Once" twice or more.
  expect(covered).toBe(20);
  expect(missing.map(({ infeasible }) => infeasible)).toEqual(Array(7).fill(true));
  expect(result.coverage.tuples).toEqual({ covered: 20, total: 27, infeasible: 7 });
});

test('an event after which nothing can be done ends its tests, and follows every other', async ({ simulate }) => {
  const url = simulate(() => {
    let [n, isOver] = [0, false];
    return () => (isOver ? [] : [button('Count', () => n++), text('out', n), button('Quit', () => (isOver = true))]);
  });
  const { model, recording } = await record(url, UNHURRIED);
  expect(model.events.find(({ id }) => id === click('Quit')).kind).toBe('terminal');
  expect(recording.tests.map(({ ran }) => ran)).toContainEqual([click('Count'), click('Quit')]);
  expect(recording.tests.filter(({ row, ran }) => ran.length < row.length)).toEqual([]);
});

const COMMANDS = panel(Object.fromEntries(['Copy', 'Paste', 'Lock', 'Quit', 'Wipe'].map((name) => [name, () => name])));

test('given groups and constraints shape the rows and their steps', async ({ simulate }) => {
  const url = simulate(COMMANDS);
  const options = {
    ...UNHURRIED,
    events: { insert: 'Paste' },
    groups: { clipboard: ['Copy', 'insert'], rest: ['Lock', 'Wipe'] },
    constraints: { insert: { needs: 'Copy' }, Lock: { disables: 'Wipe' }, Quit: { ends: true } },
  };
  const model = await rip(url, options);
  expect(model.groups.map(({ name }) => name)).toEqual(['clipboard', 'rest']);

  const pairs = generate(model, { ...options, criterion: 't-cover' });
  expect(pairs.rows.flat()).not.toContain(click('Quit'));
  const { recording } = await record(url, { ...options, model, suite: pairs });
  for (const walk of recording.tests.map(({ steps }) => steps.map(({ event }) => event).join())) {
    expect(walk).not.toMatch(/"Lock".*"Wipe"/);
    expect(walk.replace(/"Copy".*/, '')).not.toContain('Paste');
  }
  const named = await record(url, { ...options, model, suite: { rows: [['insert']] } });
  expect(named.recording.tests[0].steps.map(({ event }) => event)).toEqual([click('Copy'), click('Paste')]);
});

test('a name that matches no event is refused, with the nearest', async ({ simulate }) => {
  await expect(rip(simulate(COMMANDS), { ...UNHURRIED, groups: { clipboard: ['Copy', 'Pate'] } })).rejects.toThrow(
    /groups\.clipboard: 'Pate' matches no event.*\n {2}click button "Paste"\n/,
  );
});
