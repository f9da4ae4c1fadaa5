import { expect, test } from '@playwright/test';
import { findingOf, judge } from '../../oracles/index.ts';
import { shownBy } from '../../replayer/approve/blame.ts';
import { revise } from '../../replayer/approve/revise.ts';
import { steadied } from '../../src/api/run/steady.ts';
import { click, rules, seen, text } from '../oracles/states.ts';

const field = (name) => ({ id: `textbox "${name}"`, place: 'input', role: 'textbox', name });

test("an approved rename reaches a field's values, and the step to its base value", () => {
  const base = { gesture: 'type', widget: 'textbox "Age"', event: 'type into textbox "Age"', label: 'type' };
  const row = ['type into textbox "Age" := max'];
  const [was, is] = [seen([field('Age')]), seen([field('Years')])];
  const golden = { row, ran: row, steps: [{ ...base, value: '99', base }], observations: [was, was] };
  const finding = findingOf([], judge(was, is, rules()).differences);
  const ruling = { finding, reach: { spots: [], knocksOn: false }, isApproved: true };
  expect(revise(golden, { ...golden, observations: [is, is] }, shownBy([ruling]), rules()).test).toMatchObject({
    ran: ['type into textbox "Years" := max'],
    steps: [{ widget: 'textbox "Years"', base: { widget: 'textbox "Years"' } }],
  });
});

test("where the golden build hung, the candidate's state is not taken in unasked", () => {
  const [start, hung] = [seen([text('Ready')]), seen([], { kind: 'hang', message: 'It hung' })];
  const golden = { row: ['click Go'], ran: ['click Go'], steps: [click('Go')], observations: [start, hung] };
  const actual = { ...golden, observations: [start, seen([text('Wrong')])] };
  expect(revise(golden, actual, shownBy([]), rules()).test.observations).toEqual([start, hung]);
});

test('recording again takes in a reply that has changed, although no widget shows it', () => {
  const recordingWith = (body) => {
    const replies = [{ request: 'GET /me', status: 200, headers: {}, body }];
    return { seed: 1, masks: [], tests: [{ row: [], ran: [], steps: [], observations: [seen([])], replies }] };
  };
  expect(steadied(recordingWith('new'), recordingWith('old'), {})).toEqual(recordingWith('new'));
});

test('recording again takes in a result outside the page that has changed', () => {
  const recordingWith = (total) => {
    const observations = [{ ...seen([]), results: { 'outside the page: log Total': total } }];
    return { seed: 1, masks: [], tests: [{ row: [], ran: [], steps: [], observations }] };
  };
  expect(steadied(recordingWith('1190'), recordingWith('1180'), {})).toEqual(recordingWith('1190'));
});
