import { expect } from '@playwright/test';
import { collapse, record, rip } from '../../src/index.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, menu, text } from '../support/simulated-widgets.ts';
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
