import { expect, test } from '@playwright/test';
import { describeDifference, findingOf, isCosmetic } from '../../oracles/index.ts';
import type { Difference } from '../../src/model/finding.ts';
import { click } from './states.ts';

function changed(property: string, expected?: string, actual?: string, widget = 'button "Go"'): Difference {
  return { kind: 'state', widget, place: 'p', property, expected, actual };
}

const count = changed('text', '0 items', '1 item', 'text "0 items"');
const colour = changed('colour', 'red', 'blue');
const crash: Difference = { ...changed('exception', undefined, 'Error: a\n\u001b[2J'), kind: 'crash' };
const stuck: Difference = { ...changed('step', 'click button "Go"', 'is covered'), kind: 'unreachable' };

for (const [difference, words] of [
  [count, 'text: expected "0 items", got "1 item"'],
  [colour, 'colour of button "Go": expected "red", got "blue"'],
  [changed('name', 'Go', 'Run'), 'name of button: expected "Go", got "Run"'],
  [changed('value', undefined, 'x', 'textbox "Name"'), 'value of textbox "Name": expected nothing, got "x"'],
  [changed('enabled', undefined, 'false'), 'button "Go": expected enabled, got not enabled'],
  [changed('presence', 'present', 'absent'), 'button "Go" is missing'],
  [changed('presence', 'absent', 'present'), 'unexpected button "Go"'],
  [changed('shows NaN', undefined, 'NaN kg'), 'button "Go": shows NaN, got "NaN kg"'],
  [crash, 'exception: Error: a\\n\\u001b[2J'],
  [stuck, 'cannot click button "Go": it is covered'],
] as const)
  test(`says ${words}`, () => {
    expect(describeDifference(difference)).toBe(words);
  });

test('cuts a long value around the part that differs', () => {
  const long = (middle: string): string => `${'a'.repeat(500)} ${middle} ${'z'.repeat(500)}`;
  expect(describeDifference(changed('value', long('59'), long('60')))).toMatch(
    /^value of button "Go": expected "…a{19} 59 z{37}…", got "…a{19} 60 z{37}…"$/,
  );
});

test('the most telling difference leads', () => {
  const finding = findingOf([], [colour, changed('presence'), count]);
  expect(finding.differences.map(({ property }) => property)).toEqual(['text', 'presence', 'colour']);
  expect(finding.summary).toBe('text: expected "0 items", got "1 item" (and 2 more)');
  expect([[count, stuck, crash], [count, stuck], [count]].map((all) => findingOf([], all).kind)).toEqual([
    'crash',
    'unreachable',
    'state',
  ]);
});

test('the id depends on the events and the place, and not on the values', () => {
  const { id } = findingOf([click('Add')], [count]);
  expect(findingOf([click('Add')], [colour, { ...count, actual: '2 items' }]).id).toBe(id);
  expect(findingOf([click('Undo')], [count]).id).not.toBe(id);
  expect(findingOf([click('Add')], [{ ...count, place: 'h' }]).id).not.toBe(id);
});

test('looks, labels and order are cosmetic', () => {
  expect([colour, changed('name'), changed('picture'), changed('order')].filter((one) => !isCosmetic(one))).toEqual([]);
  const outputs = [changed('name', 'a', 'b', 'request "a"'), changed('picture', 'a', 'b', 'canvas')];
  expect([count, crash, stuck, changed('presence'), ...outputs].filter(isCosmetic)).toEqual([]);
});
