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

test('a command in a closed menu that the test has disabled is enabled again', async ({ serve }) => {
  const { url } =
    await serve(`<form><input id="text" aria-label="Text" value="Words" onfocus="menu.hidden = true"></form>
    <button onclick="menu.hidden = false; cut.disabled = !text.value">Edit</button>
    <div id="menu" role="menu" hidden><button id="cut" onclick="text.value = ''; menu.hidden = true">Cut</button></div>`);
  const cut = `${click('Cut')} in menu`;
  const { recording, model } = await record(url, { ...UNHURRIED, suite: { rows: [[cut, cut]] } });
  expect(recording.tests[0].ran).toEqual([cut, cut]);
  expect(model.events.find(({ gesture }) => gesture === 'type').enables).toContain(cut);
});

test('an editor that closes while its neighbour is filled is opened again', async ({ serve }) => {
  const { url } =
    await serve(`<div><input aria-label="New"><button onclick="cell.hidden = false; cell.focus()">Edit</button>
    <input id="cell" aria-label="Cell" value="1" hidden onblur="hidden = true"></div>`);
  const enter = 'press Enter in textbox "Cell"';
  const event = (id, path) => ({
    id,
    path,
    gesture: 'click',
    window: '/',
    kind: 'system',
    follows: [],
    enables: [],
    disables: [],
    changes: [],
    affects: [],
  });
  const model = {
    windows: [{ name: '/', kind: 'page', routes: ['/'] }],
    initial: [],
    groups: [],
    skipped: [],
    background: [],
    events: [event(click('Edit'), []), event(enter, [click('Edit')])],
  };
  const { recording } = await record(url, { ...UNHURRIED, model, suite: { rows: [[enter]] } });
  expect(recording.tests[0].ran).toEqual([enter]);
});
