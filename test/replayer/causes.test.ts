import { expect, test } from '@playwright/test';
import { familySpotOf, mayHide } from '../../replayer/triage/causes.ts';
import { Causes } from '../../replayer/triage/folding.ts';
import { click } from '../oracles/states.ts';

const difference = { kind: 'state', widget: 'total', place: 'p', property: 'text', expected: '1', actual: '2' };
const after = (...names) => ({ steps: names.map(click), differences: [difference], survivable: false, turn: 0 });

test('a shorter way to a known cause takes the place of the longer one', () => {
  const causes = new Causes();
  causes.add(after('A', 'B', 'Sum'));
  expect(causes.absorb(after('C', 'A', 'B', 'Sum'))).toBeUndefined();
  expect(causes.absorb(after('C', 'Sum'))).toEqual(after('C', 'Sum'));
  causes.add(after('C', 'Sum'));
  expect(causes.cases().map(({ finding }) => finding.steps)).toEqual([[click('C'), click('Sum')]]);
});

test('a mask on a request may hide a difference in that request, and in no widget', () => {
  const mask = { place: 'request POST /save', property: 'text' };
  expect(mayHide(mask, familySpotOf({ ...difference, place: 'request', widget: 'request "POST /save"' }))).toBe(true);
  expect(mayHide(mask, familySpotOf(difference))).toBe(false);
  expect(mayHide({ ...mask, place: 'p[2]' }, familySpotOf(difference))).toBe(true);
});

test('one button that is disabled from the start says nothing of another', () => {
  const disabled = (widget) => ({
    kind: 'state',
    widget,
    place: widget,
    property: 'enabled',
    expected: 'true',
    actual: 'false',
  });
  const causes = new Causes();
  causes.add({ steps: [], differences: [disabled('Export')], survivable: true, turn: 0 });
  const isKnown = (name) => !causes.absorb({ ...after('Edit'), differences: [disabled(name)] });
  expect(['Export', 'Save'].map(isKnown)).toEqual([true, false]);
});
