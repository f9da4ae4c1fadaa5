import { expect } from '@playwright/test';
import { collapse, record, rip } from '../../src/index.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, link, menu, page, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const click = (name) => `click button "${name}"`;

/** Its menu closes after each command. Each of Pack, Pay and Ship enables the next, and nothing enables Refund. */
function orders() {
  let [isOpen, stage] = [false, 0];
  const command = (name, needs) =>
    button(
      name,
      () => {
        isOpen = false;
        stage = Math.max(stage, needs + 1);
      },
      { disabled: stage < needs },
    );
  return () => [
    button('Order', () => (isOpen = true)),
    ...menu(isOpen ? [command('Pack', 0), command('Pay', 1), command('Ship', 2), command('Refund', 9)] : []),
    text('stage', stage),
  ];
}

test('an event that only opens a menu is structural, and reaches the events in it', async ({ simulate }) => {
  const model = await rip(simulate(orders), UNHURRIED);
  expect(model.events.filter(({ kind }) => kind === 'structural').map(({ id }) => id)).toEqual([click('Order')]);
  expect(collapse(model).events.find(({ id }) => id === `${click('Pack')} in menu`)).toMatchObject({
    reaching: [click('Order')],
    needs: [],
  });
});

test('an event behind others keeps the chain that enables it, and one that is never enabled is listed', async ({
  simulate,
}) => {
  const model = await rip(simulate(orders), UNHURRIED);
  const [pack, pay, ship, refund] = ['Pack', 'Pay', 'Ship', 'Refund'].map((name) => `${click(name)} in menu`);
  expect(collapse(model).events.find(({ id }) => id === ship).needs).toEqual([pack, pay]);
  expect(model.skipped).toEqual([{ event: refund, reason: 'it was never enabled' }]);
});

test('an event that only a longer test uncovers joins the model, and gets a test', async ({ simulate }) => {
  const target = simulate(() => {
    let count = 0;
    return () => [button('Add', () => count++), count >= 2 && button('Reset', () => (count = 0)), text('count', count)];
  });
  expect((await rip(target, UNHURRIED)).events.map(({ id }) => id)).not.toContain(click('Reset'));
  const { model, recording } = await record(target, UNHURRIED);
  expect(model.events.find(({ id }) => id === click('Reset')).path).toEqual([click('Add'), click('Add')]);
  expect(recording.tests.flatMap(({ ran }) => ran)).toContain(click('Reset'));
});

/** Its links only change the query, and the last sheet has a button of its own. */
function sheets() {
  let [sheet, count] = [1, 0];
  const to = (name, next) => link(name, () => (sheet = next), `/?sheet=${next}`);
  return () => [
    page(`/?sheet=${sheet}`, 'Stock'),
    button('Count', () => count++),
    to('Second', 2),
    sheet > 1 && to('Third', 3),
    sheet > 2 && button('Zero', () => (count = 0)),
    text('count', count),
  ];
}
const TO_LAST_SHEET = ['click link "Second" to /', 'click link "Third" to /'];

test('a step that only leaves an event on show is no way to it', async ({ simulate }) => {
  const { model } = await record(simulate(sheets), {
    ...UNHURRIED,
    suite: { rows: [[...TO_LAST_SHEET, click('Count')]] },
  });
  expect(model.events.find(({ id }) => id === click('Zero')).path).toEqual(TO_LAST_SHEET);
});

test('the links that bring up an event are followed, although they stay on its page', async ({ simulate }) => {
  const { recording } = await record(simulate(sheets), { ...UNHURRIED, suite: { rows: [[click('Zero')]] } });
  expect(recording.tests[0].steps.map(({ event }) => event)).toEqual([...TO_LAST_SHEET, click('Zero')]);
});
