import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { judge } from '../../oracles/index.ts';
import type { Oracle } from '../../src/model/finding.ts';
import { type Crash, effectWidget, type Widget } from '../../src/model/state.ts';
import { state } from './arbitraries.ts';
import { button, compared, QUICK, rules, seen, text } from './states.ts';

const thrown = (message: string): Crash => ({ kind: 'exception', message });
const post = (body: string): Widget => effectWidget('request', 'POST /api', body);

test('reports each changed property at the golden place', () => {
  const actual = seen([text('1 item', { place: 'div', colour: 'red' })]);
  const about = { kind: 'state', widget: 'text "0 items"', place: 'p' };
  expect(judge(seen([text('0 items', { colour: 'blue' })]), actual, rules()).differences).toEqual([
    { ...about, property: 'text', expected: '0 items', actual: '1 item' },
    { ...about, property: 'colour', expected: 'blue', actual: 'red' },
  ]);
});

test('compares only the chosen properties', () => {
  const [before, after] = [[button('Go', { box: '0 0 9 9' })], [button('Go', { box: '5 0 9 9' })]];
  expect(compared(before, after)).toEqual([]);
  expect(compared(before, after, rules({ properties: ['box'] }))).toEqual([
    ['button "Go"', 'box', '0 0 9 9', '5 0 9 9'],
  ]);
});

test('ids and places are never compared', () => {
  fc.assert(
    fc.property(state, (widgets) => {
      const shown = widgets.filter((widget) => widget.name || widget.text);
      expect(
        compared(
          shown,
          shown.map((widget) => ({ ...widget, id: `${widget.id}!`, place: 'elsewhere' })),
        ),
      ).toEqual([]);
    }),
    QUICK,
  );
});

test('reports added and missing widgets, and the fewest moves', () => {
  const [a, b, c] = [button('A'), button('B'), button('C')];
  expect(compared([a, b], [b, text('Hi')])).toEqual([
    ['button "A"', 'presence', 'present', 'absent'],
    ['text "Hi"', 'presence', 'absent', 'present'],
  ]);
  expect(compared([a, b, c], [b, c, a])).toEqual([['button "A"', 'order', 'first', 'after button "C"']]);
});

test('a tick on the wrong row is no move', () => {
  const box = (checked?: string): Widget => ({ id: 'checkbox', place: 'li', role: 'checkbox', checked });
  expect(compared([box('true'), text('a'), box(), text('b')], [box(), text('a'), box('true'), text('b')])).toEqual([
    ['checkbox', 'checked', 'true', undefined],
    ['checkbox', 'checked', undefined, 'true'],
  ]);
});

test('a plain widget counts only for the looks that it lost or gained', () => {
  const plain = text('3', { plain: true, font: '400' });
  expect(compared([plain], [])).toEqual([]);
  expect(compared([plain], [{ ...plain, font: '700' }])).toEqual([]);
  expect(compared([text('2', { font: '700' })], [plain])).toEqual([['text "2"', 'font', '700', '400']]);
});

test('ignores what the patterns match', () => {
  const ignoring = rules({ ignorePatterns: ['v\\d+', 'GET /stats.*'] });
  expect(compared([text('App v1')], [text('App v22'), effectWidget('request', 'GET /stats?a')], ignoring)).toEqual([]);
  expect(compared([text('App v1')], [text('Map v1')], ignoring)).toHaveLength(1);
  expect(compared([], [text('App v1')], ignoring)).toHaveLength(1);
});

test('the tolerance holds for each number, but not in a colour or an address', () => {
  const near = rules({ tolerance: { absolute: 0.1, relative: 0.01 } });
  expect(compared([text('1 of 1,000')], [text('1.1 of 995')], near)).toEqual([]);
  expect(compared([text('1 of 1,000')], [text('1.2 of 1,000')], near)).toHaveLength(1);
  const link = (n: number): Widget => button('Go', { url: `/${n}`, colour: `rgb(${n}, 0, 0)` });
  expect(compared([link(200)], [link(201)], near).map(([, property]) => property)).toEqual(['url', 'colour']);
});

test('JSON bodies compare regardless of key order', () => {
  expect(compared([post('{"a":1,"b":{"c":2,"d":3}}')], [post('{"b": {"d":3,"c":2}, "a":1}')])).toEqual([]);
  expect(compared([post('[1,2]')], [post('[2,1]')])).toHaveLength(1);
  expect(compared([post('[9007199254740992]')], [post('[9007199254740993]')])).toHaveLength(1);
  expect(compared([post('{broken')], [post('{broke')])).toHaveLength(1);
});

test('a crash is new unless the golden build has it too', () => {
  const fresh = { ...thrown('Error: lost row 7'), stack: 'at f' };
  const verdict = judge(seen([], thrown('Error: no order 17')), seen([], thrown('Error: no order 18'), fresh), rules());
  expect(verdict.differences).toEqual([
    {
      kind: 'crash',
      widget: 'page',
      place: 'Error: lost row #',
      property: 'exception',
      actual: fresh.message,
      stack: 'at f',
    },
  ]);
  expect(verdict.alreadyThere.map(({ actual }) => actual)).toEqual(['Error: no order 17']);
});

test('an exception under other minified names is not new', () => {
  const newOnes = (golden: string, ...candidate: string[]): number =>
    judge(seen([], thrown(golden)), seen([], ...candidate.map(thrown)), rules()).differences.length;
  const golden = 'TypeError: e.sum is not a function';
  expect(newOnes(golden, 'TypeError: Xt.sum is not a function')).toBe(0);
  expect(newOnes(golden, 'TypeError: cart.sum is not a function')).toBe(0);
  expect(newOnes(golden, 'TypeError: e.save is not a function')).toBe(1);
  expect(newOnes(golden, 'RangeError: t.sum is not a function')).toBe(1);
  expect(newOnes(golden, golden, 'TypeError: t.sum is not a function')).toBe(1);
  expect(newOnes("TypeError: x (reading 'id')", "TypeError: x (reading 'name')")).toBe(1);
});

test('a page that hangs has no state to compare', () => {
  const [alive, hung] = [seen([button('Go')]), seen([], { kind: 'hang', message: 'no answer' })];
  expect(judge(alive, hung, rules()).differences.map(({ property }) => property)).toEqual(['hang']);
  expect(judge(hung, alive, rules()).differences).toEqual([]);
});

test("what a user's oracle objects to in the golden build is already there", () => {
  const noNaN: Oracle = ({ state }) =>
    state
      .filter((one) => one.text === 'NaN')
      .map(({ id, place }) => ({ kind: 'state', widget: id, place, property: 'NaN' }));
  const [old, fresh] = [text('NaN'), text('NaN', { place: 'td' })];
  const verdict = judge(seen([old, text('1', { place: 'td' })]), seen([old, fresh]), {
    ...rules({ properties: [] }),
    oracles: [noNaN],
  });
  expect(verdict.differences.map(({ place }) => place)).toEqual(['td']);
  expect(verdict.alreadyThere.map(({ place }) => place)).toEqual(['p']);
});
