import { expect } from '@playwright/test';
import { adequacy, record } from '../../src/index.ts';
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

const ONCE = `<button onclick="out.textContent++">Count</button><button onclick="out.textContent--">Lower</button>
  <button onclick="disabled = true; localStorage.used = 1" id="once">Once</button><p id="out">0</p>
  <script>once.disabled = localStorage.used</script>`;

test('what an infeasible row loses is covered in new rows, or shown to be infeasible', async ({ serve }) => {
  const { url } = await serve(ONCE);
  const options = { ...UNHURRIED, exclude: 'reload', criterion: 't-cover', strength: 3 };
  const { recording, model, result } = await record(url, options);
  const { covered, missing } = adequacy(recording, { model, strength: 3 })['t-cover'];
  // Of the 27 triples, 7 hold "Once" twice or more.
  expect(covered).toBe(20);
  expect(missing.map(({ infeasible }) => infeasible)).toEqual(Array(7).fill(true));
  expect(result.coverage.tuples).toEqual({ covered: 20, total: 27, infeasible: 7 });
});

test('an event after which nothing can be done ends its tests, and follows every other', async ({ serve }) => {
  const { url } = await serve(`<button onclick="out.textContent++">Count</button><p id="out">0</p>
    <button onclick="document.body.replaceChildren()">Quit</button>`);
  const { model, recording } = await record(url, UNHURRIED);
  expect(model.events.find(({ id }) => id === click('Quit')).kind).toBe('terminal');
  expect(recording.tests.map(({ ran }) => ran)).toContainEqual([click('Count'), click('Quit')]);
  expect(recording.tests.filter(({ row, ran }) => ran.length < row.length)).toEqual([]);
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
