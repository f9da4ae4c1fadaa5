import { expect, test } from '@playwright/test';
import { titleOf } from '../../replayer/triage/concern.ts';
import { click } from '../oracles/states.ts';

test("a finding's title names the device that it needs, however many steps follow", () => {
  const phone = { gesture: 'device', label: 'switch to a phone (390×844)' };
  const differences = [{ kind: 'state', widget: 'text', place: 'p', property: 'text', expected: '1', actual: '2' }];
  const titleAfter = (...steps) => titleOf({ kind: 'state', steps, differences }, '"Shop" at /');
  expect([titleAfter(phone), titleAfter(phone, click('Menu'), click('Add'))]).toEqual([
    'On "Shop" at /, after switch to a phone (390×844): text: expected "1", got "2"',
    `On "Shop" at /, after switch to a phone (390×844), then ${click('Add').label}: text: expected "1", got "2"`,
  ]);
});
