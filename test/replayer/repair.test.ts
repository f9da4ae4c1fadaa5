import { expect } from '@playwright/test';
import { record } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const click = (name) => `click button "${name}"`;

test('a row goes on past a dialog that one of its events left open', async ({ serve }) => {
  const { url } =
    await serve(`<button onclick="box.showModal()">About</button><button onclick="out.textContent++">Count</button>
    <p id="out">0</p><dialog id="box"><button onclick="thanks.textContent++">Thank</button><p id="thanks">0</p></dialog>`);
  const row = [`${click('Thank')} in dialog`, click('Count')];
  const { recording } = await record(url, { ...UNHURRIED, suite: { rows: [row] } });
  expect(recording.tests[0].steps.map(({ event }) => event)).toEqual([click('About'), row[0], 'press Escape', row[1]]);
});

test('an event whose enabling was used up is enabled again, and one that cannot be is passed over', async ({
  serve,
}) => {
  const { url } = await serve(`<button onclick="fire.disabled = false">Load</button>
    <button id="fire" disabled onclick="disabled = true">Fire</button><button onclick="disabled = true">Once</button>`);
  const row = ['Fire', 'Fire', 'Once', 'Once', 'Load'].map(click);
  const { recording } = await record(url, { ...UNHURRIED, suite: { rows: [row] } });
  expect(recording.tests[0].steps.slice(0, 4).map(({ event }) => event)).toEqual(
    ['Load', 'Fire', 'Load', 'Fire'].map(click),
  );
  expect(recording.tests[0].ran.filter((event) => event !== click('Once'))).toEqual(
    ['Fire', 'Fire', 'Load'].map(click),
  );
});
