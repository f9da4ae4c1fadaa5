import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { Approvals, approvalOf, findingOf } from '../../oracles/index.ts';
import { addApprovals, readApprovals } from '../../src/store/approvals.ts';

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

test('entries that leave a list are no column, and two new columns are', () => {
  const gone = (words) => ({ ...added(words, 'nav > li > a'), expected: 'present', actual: 'absent' });
  const cells = (place) => ['Oslo', 'Lyon', 'Graz'].map((words) => added(words, place));
  expect([
    covers(['Blog', 'Jobs', 'Press'].map(gone), gone('Checkout')),
    covers([...cells('tr > td'), ...cells('tr > td[2]')], added('Porto', 'tr > td[2]')),
    covers([...cells('tr > td[3]'), ...cells('tr > td[4]')], added('Porto', 'tr > td[4]')),
    covers(cells('tr > td > a'), added('Porto', 'tr > td > a')),
  ]).toEqual([false, false, true, true]);
});

test('an approved change of a time does not hold for another time', () => {
  const approved = [changed('Opens at 9:00', 'Opens at 10:00')];
  expect(['10:00', '23:00'].map((time) => covers(approved, changed('Opens at 9:00', `Opens at ${time}`)))).toEqual([
    true,
    false,
  ]);
});

test('values in the file stay as they are written when their quotes are gone', async () => {
  const path = test.info().outputPath('guirip-approvals.yaml');
  const difference = '{ widget: text, place: p, property: text, expected: 1.50, actual: 007 }';
  await writeFile(
    path,
    `format: guirip-approvals\nversion: 1\napproved: [{ id: 12345e67, differences: [${difference}] }]`,
  );
  await addApprovals(path, [{ id: '00000001', title: '', differences: [] }]);
  expect(await readApprovals(path)).toMatchObject([
    { id: '12345e67', differences: [{ expected: '1.50', actual: '007' }] },
    { id: '00000001' },
  ]);
});

test('a step on a widget that is approved as gone is covered, and one on another is not', () => {
  const gone = { ...added('Help', 'nav > a'), expected: 'present', actual: 'absent' };
  const step = (widget) => ({ kind: 'unreachable', widget, place: 'nav > a', property: 'step', actual: 'is missing' });
  expect([covers([gone], step('text "Help"')), covers([gone], step('text "Shop"'))]).toEqual([true, false]);
});
