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

test('a link to another page is no way to what an open sidebar still shows there', async ({ simulate }) => {
  const target = simulate(() => {
    let [url, depth] = ['/', 0];
    const to = (name, opens = 0) =>
      depth >= opens - 1 && link(name, () => ([url, depth] = [`/${name}`, Math.max(depth, opens)]), `/${name}`);
    return () => [page(url, url), to('settings'), to('reports', 1), to('sales', 2), to('regions', 3)];
  });
  const [settings, reports, sales, regions] = ['settings', 'reports', 'sales', 'regions'].map(
    (name) => `click link "${name}" to /${name}`,
  );
  const { model } = await record(target, { ...UNHURRIED, suite: { rows: [[reports, sales, settings]] } });
  expect(model.events.find(({ id }) => id === regions).path).toEqual([reports, sales]);
});

test('a link that filters the page brings back what another has hidden', async ({ simulate }) => {
  const target = simulate(() => {
    let [filter, count] = ['all', 0];
    const to = (name) => link(name, () => (filter = name), `/?show=${name}`);
    return () => [
      page(`/?show=${filter}`, 'Stock'),
      to('all'),
      to('none'),
      filter === 'all' && button('Count', () => count++),
      text('count', count),
    ];
  });
  const [all, none] = ['all', 'none'].map((name) => `click link "${name}" to /`);
  const { model } = await record(target, { ...UNHURRIED, suite: { rows: [[none, all]] } });
  const { recording } = await record(target, { ...UNHURRIED, model, suite: { rows: [[none, click('Count')]] } });
  expect(recording.tests.at(-1).steps.map(({ event }) => event)).toEqual([none, all, click('Count')]);
});
