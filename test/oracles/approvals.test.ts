import { expect, test } from '@playwright/test';
import { Approvals, approvalOf, findingOf } from '../../oracles/index.ts';

const changed = (expected, actual, place = 'main > p[1]') => ({
  kind: 'state',
  widget: `text "${expected}"`,
  place,
  property: 'text',
  expected,
  actual,
});
const added = (words, place) => ({
  kind: 'state',
  widget: `text "${words}"`,
  place,
  property: 'presence',
  expected: 'absent',
  actual: 'present',
});
const covers = (approved, difference) =>
  new Approvals([approvalOf(findingOf([], approved))]).of(difference) !== undefined;

test('an approval holds for its own values, whatever was typed and whenever', () => {
  const approved = [changed('walnut costs 10 at 10:30', 'walnut costs 12 at 10:30')];
  expect([
    covers(approved, changed('quince costs 10 at 10:31', 'quince costs 12 at 10:31', 'main > p[2]')),
    covers(approved, changed('walnut costs 10 at 10:30', 'walnut costs 13 at 10:30')),
    covers(approved, changed('walnut costs 10 at 10:30', 'walnut costs 12 at 10:30', 'footer > p[1]')),
  ]).toEqual([true, false, false]);
});

test('a new column holds for its other cells, and new rows hold only for themselves', () => {
  const cells = (place) => ['Oslo', 'Lyon', 'Graz'].map((words) => added(words, place));
  expect([
    covers(cells('td[3]'), added('Porto', 'td[3]')),
    covers(cells('td[3]'), added('Porto', 'td[2]')),
    covers([...cells('td[1]'), ...cells('td[2]')], added('Porto', 'td[2]')),
  ]).toEqual([true, false, false]);
});

test('a step on a widget that is approved as gone is covered, and one on another is not', () => {
  const gone = { ...added('Help', 'nav > a'), expected: 'present', actual: 'absent' };
  const step = (widget) => ({ kind: 'unreachable', widget, place: 'nav > a', property: 'step', actual: 'is missing' });
  expect([covers([gone], step('text "Help"')), covers([gone], step('text "Shop"'))]).toEqual([true, false]);
});
