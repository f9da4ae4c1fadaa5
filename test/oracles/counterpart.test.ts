import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { counterpart } from '../../oracles/index.ts';
import type { State } from '../../src/model/state.ts';
import { relatedStates } from './arbitraries.ts';
import { button, compared, QUICK, text } from './states.ts';

const [cut, copy, paste] = [button('Cut'), button('Copy'), button('Paste')];
const all = (expected: State, actual: State): number[] =>
  expected.map((_, index) => counterpart(expected, actual, index));
const row = (title: string): State => [text(title, { id: 'text in a row' }), button('Delete')];

test('follows a widget that was shifted, renamed or moved', () => {
  expect(all([cut, copy], [text('New'), cut, copy])).toEqual([1, 2]);
  expect(all([cut, copy, paste], [cut, button('Duplicate'), paste])).toEqual([0, 1, 2]);
  expect(all([cut, copy, paste], [paste, cut, copy])).toEqual([1, 2, 0]);
});

test('follows a widget that was both renamed and rewrapped', () => {
  const wrapper = { id: 'box', place: 'div', role: 'box', plain: true } as const;
  expect(all([cut, copy, paste], [cut, wrapper, button('Duplicate', { place: 'div > button' }), paste])).toEqual([
    0, 2, 3,
  ]);
});

const control = (role: string, name: string, place = role) => ({ id: `${role} "${name}"`, place, role, name });

test('follows a control that took another role, also with another name or in another place', () => {
  const [link, note] = [control('link', 'Details'), text('Note')];
  expect(all([link, cut, note], [cut, note, button('Details')])).toEqual([2, 0, 1]);
  expect(all([link, cut, note], [cut, note, button('Show details')])).toEqual([2, 0, 1]);
  expect(all([cut, link, note], [cut, text('New'), button('More'), note])).toEqual([0, 2, 3]);
  expect(all([text('Details'), cut, note], [cut, note, button('Details')])).toEqual([2, 0, 1]);
  expect(all([control('checkbox', 'Dark'), cut], [control('switch', 'Night'), cut])).toEqual([0, 1]);
  expect(all([control('checkbox', 'Dark mode'), cut], [button('Go dark'), cut])).toEqual([0, 1]);
  expect(all([control('link', 'Help', '#help'), cut], [cut, control('tab', 'Support', '#help')])).toEqual([1, 0]);
});

test('controls that have nothing in common stay apart', () => {
  const [link, note] = [control('link', 'Delete row'), text('Note')];
  expect(all([link, note], [control('checkbox', 'Night'), note])).toEqual([-1, 1]);
  expect(all([link, note], [note, button('Delete account')])).toEqual([-1, 0]);
  expect(all([link, note], [cut, copy, note])).toEqual([-1, 2]);
});

test('a removed button is not taken for the one that moved to its spot', () => {
  const [title, note] = [text('Title'), text('Note')];
  expect(all([cut, copy], [copy])).toEqual([-1, 0]);
  expect(all([cut, title, note, paste], [paste, title, note])).toEqual([-1, 1, 2, 0]);
});

test('repeated rows keep their own buttons', () => {
  expect(all(['a', 'b', 'c'].flatMap(row), ['b', 'c'].flatMap(row))).toEqual([-1, -1, 0, 1, 2, 3]);
});

test('an index outside the state has no counterpart', () => {
  expect([-1, 1].map((index) => counterpart([cut], [cut], index))).toEqual([-1, -1]);
});

test('no two widgets have the same counterpart', () => {
  fc.assert(
    fc.property(relatedStates, ([expected, actual]) => {
      const found = all(expected, actual).filter((index) => index >= 0);
      expect(new Set(found).size).toBe(found.length);
      expect(Math.max(-1, ...found)).toBeLessThan(actual.length);
    }),
    QUICK,
  );
});

test('aligns 20,000 widgets that differ at both ends', () => {
  const rows = Array.from({ length: 10_000 }, (_, n) => row(`Row ${n}`)).flat();
  expect(compared([cut, ...rows, copy], [...rows, paste])).toEqual([
    ['button "Copy"', 'name', 'Copy', 'Paste'],
    ['button "Cut"', 'presence', 'present', 'absent'],
  ]);
  expect(
    compared(
      rows,
      rows.map((widget) => ({ ...widget, colour: 'red' })),
    ),
  ).toHaveLength(20_000);
});
