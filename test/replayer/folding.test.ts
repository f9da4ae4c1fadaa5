import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { judge } from '../../oracles/index.ts';
import { shownBy } from '../../replayer/approve/blame.ts';
import { revise } from '../../replayer/approve/revise.ts';
import { Causes } from '../../replayer/triage/folding.ts';
import { casesIn } from '../../replayer/triage/recorded-causes.ts';
import { button, click, QUICK, rules, seen, text } from '../oracles/states.ts';

/** An app is its start values and what each button makes of them. It shows each value in a place of its own. */
function run({ start, ...buttons }, row) {
  const states = [start];
  for (const name of row) states.push({ ...states.at(-1), ...buttons[name](states.at(-1)) });
  const widgetsOf = (values) => Object.entries(values).filter(([key]) => !key.startsWith('_'));
  const observations = states.map((values) =>
    seen([
      ...Object.keys(buttons).map((name) => button(name, { place: `#${name}` })),
      ...widgetsOf(values).map(([key, value]) => text(String(value), { id: `text [${key}]`, place: `#${key}` })),
    ]),
  );
  return { row, ran: row, steps: row.map(click), observations };
}

const trials = (golden, changes, rows) =>
  rows.map((row) => ({ expected: run(golden, row), actual: run({ ...golden, ...changes }, row), rules: rules() }));
const words = ({ steps, differences }) =>
  `${steps.map(({ event }) => event.slice('click '.length)).join(' ')}: ${differences.map(({ actual }) => actual)}`;
/** Each finding, followed by what is folded into it. */
const found = (...given) =>
  casesIn(trials(...given)).map(({ finding }) => [finding, ...(finding.folded ?? [])].map(words));

const say = (status) => () => ({ status });
const shop = { start: { status: 'Ready' }, Save: say('Saved'), Copy: say('Copied'), Pay: say('Paid') };
const reworded = { Save: say('All saved'), Copy: say('Copied it'), Pay: say('Declined') };
const alone = [['Save'], ['Copy'], ['Pay']];

test('changes on one widget after different events are separate, however many and in whichever tests', () => {
  expect(found(shop, reworded, alone)).toEqual([['Save: All saved'], ['Copy: Copied it'], ['Pay: Declined']]);
  expect(found(shop, reworded, [['Save', 'Copy', 'Pay']])).toEqual([
    ['Save: All saved'],
    ['Save Copy: Copied it'],
    ['Save Copy Pay: Declined'],
  ]);
});

test('other words at the load hide nothing that later shows in their place', () => {
  expect(found(shop, { start: { status: 'Idle' }, Pay: say('Declined') }, alone)).toEqual([
    [': Idle'],
    ['Pay: Declined'],
  ]);
});

test('a rewording does not hide a wrong number in the same text', () => {
  const summing = (label, sum) => ({
    start: { status: `${label} 0` },
    Add: say(`${label} ${sum}`),
    Clear: say(`${label} 0`),
  });
  expect(found(summing('Sum', 5), summing('Total', 7), [['Add', 'Clear']])).toEqual([
    ['Add: Total 7'],
    [': Total 0', 'Add Clear: Total 0'],
  ]);
});

const WRONG_ALIKE = {
  'the same words': [
    ['1 item', '2 items', '3 items'],
    ['1 item!', '2 items!', '3 items!'],
  ],
  'the same amount': [
    ['1', '20', '300'],
    ['2', '21', '301'],
  ],
  'the same rate': [
    ['$12.00', '$4.00', '$83.99'],
    ['$12.50', '$4.17', '$87.49'],
  ],
  'the same format': [
    ['5.00', '7.00', '9.50'],
    ['5', '7', '9.5'],
  ],
  'the same value': [
    ['Saved', 'Copied', 'Paid'],
    ['undefined', 'undefined', 'undefined'],
  ],
};

for (const [way, [right, wrong]] of Object.entries(WRONG_ALIKE))
  test(`a widget that is wrong by ${way} after several events is one finding, which lists them all`, () => {
    const saying = ([a, b, c]) => ({ ...shop, Save: say(a), Copy: say(b), Pay: say(c) });
    expect(found(saying(right), saying(wrong), alone)).toEqual([
      [`Save: ${wrong[0]}`, `Copy: ${wrong[1]}`, `Pay: ${wrong[2]}`],
    ]);
  });

const counter = {
  start: { count: 0, sum: '-', note: '-' },
  Add: ({ count }) => ({ count: count + 1 }),
  Sum: ({ count }) => ({ sum: `Sum ${count * 10}` }),
  Note: () => ({ note: 'Noted 1' }),
};
const broken = { Add: ({ count }) => ({ count: count + 2 }), Note: () => ({ note: 'Noted 5' }) };

test('a knock-on is listed in its cause, until it shows without it', () => {
  expect(found(counter, broken, [['Add', 'Sum', 'Note']])).toEqual([
    ['Add: 2', 'Add Sum: Sum 20', 'Add Sum Note: Noted 5'],
  ]);
  expect(
    found(counter, broken, [
      ['Add', 'Sum', 'Note'],
      ['Sum', 'Note'],
    ]),
  ).toEqual([['Add: 2', 'Add Sum: Sum 20'], ['Sum Note: Noted 5']]);
});

test('what follows two faults is listed in the later one', () => {
  const golden = {
    start: { page: 1, note: 'none', shown: 'nothing' },
    Next: () => ({ page: 2 }),
    Write: () => ({ note: 'kept' }),
    Show: ({ note }) => ({ shown: note === 'kept' ? 7 : 0 }),
  };
  const faults = { Next: () => ({ page: 3 }), Write: () => ({ note: 0 }) };
  expect(found(golden, faults, [['Next'], ['Write'], ['Next', 'Write', 'Show']])).toEqual([
    ['Next: 3'],
    ['Write: 0', 'Next Write Show: 0'],
  ]);
});

test('the faults behind a step that shows only other words are one finding', () => {
  const pricing = (currency, prices) => ({
    start: { _on: false, mode: '-', a: '-', b: '-' },
    Euro: () => ({ _on: true, mode: currency }),
    A: ({ _on }) => ({ a: _on ? prices[0] : 1 }),
    B: ({ _on }) => ({ b: _on ? prices[1] : 1 }),
  });
  expect(
    found(pricing('EUR', [2, 3]), pricing('USD', [7, 5]), [
      ['Euro', 'A'],
      ['Euro', 'B'],
    ]),
  ).toEqual([['Euro: USD'], ['Euro A: 7', 'Euro B: 5']]);
});

test('wrong words that come up again later are listed where they first showed', () => {
  const picking = (fruit) => ({
    start: { picked: '-', status: '-' },
    Pick: () => ({ picked: fruit }),
    Buy: ({ picked }) => ({ status: `Bought ${picked}` }),
  });
  expect(found(picking('apple'), picking('pear'), [['Pick', 'Buy']])).toEqual([
    ['Pick: pear', 'Pick Buy: Bought pear'],
  ]);
});

test('a text that grows from a wrong one is the same finding', () => {
  const add = (letter) => (now) => ({ log: now.log + letter });
  const typing = { start: { log: '-' }, A: add('a'), B: add('b'), C: add('c') };
  expect(found(typing, { A: add('x') }, [['A', 'B', 'C']])).toEqual([['A: -x', 'A B: -xb', 'A B C: -xbc']]);
});

const app = { ...shop, ...counter, start: { ...shop.start, ...counter.start } };
const faults = { ...reworded, ...broken, start: { ...app.start, status: 'Idle' } };
const someFaults = fc.subarray(Object.entries(faults)).map(Object.fromEntries);
const someRows = fc.array(fc.array(fc.constantFrom('Save', 'Copy', 'Pay', 'Add', 'Sum', 'Note'), { maxLength: 5 }), {
  minLength: 1,
  maxLength: 6,
});
const rulingsOf = (all) => casesIn(all).map(({ finding, reach }) => ({ finding, reach, isApproved: true }));
const listedIn = (cases) =>
  new Set(
    cases
      .flatMap(({ finding }) => [finding, ...(finding.folded ?? [])])
      .flatMap(({ differences }) => differences.map(({ place, actual }) => `${place} ${actual}`)),
  );

test('every difference is listed in a finding, also after merging shards', () => {
  fc.assert(
    fc.property(someFaults, someRows, (changes, rows) => {
      const all = trials(app, changes, rows);
      const differences = all.flatMap(({ expected, actual }) =>
        expected.observations.flatMap((one, index) => judge(one, actual.observations[index], rules()).differences),
      );
      const wanted = listedIn([{ finding: { differences } }]);
      expect(listedIn(casesIn(all))).toEqual(wanted);
      const merged = new Causes();
      for (const { symptom } of all.flatMap((trial) => casesIn([trial]))) merged.settle(symptom);
      expect(listedIn(merged.cases())).toEqual(wanted);
    }),
    QUICK,
  );
});

test('approving all findings takes in the build that was reported, and of another only what they list', () => {
  fc.assert(
    fc.property(someFaults, someFaults, someRows, (changes, rebuilt, rows) => {
      const all = trials(app, changes, rows);
      const rulings = rulingsOf(all);
      const revised = ({ expected, actual }) => revise(expected, actual, shownBy(rulings), rules()).test;
      for (const trial of all) expect(revised(trial).observations).toEqual(trial.actual.observations);
      const other = trials(app, { ...rebuilt, Save: say('Lost') }, rows);
      const taken = listedIn(casesIn(other.map((trial) => ({ ...trial, actual: revised(trial) }))));
      expect([...listedIn(rulings)]).toEqual(expect.arrayContaining([...taken]));
    }),
    QUICK,
  );
});
