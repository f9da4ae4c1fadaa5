import { expect } from '@playwright/test';
import { collapse, generate, record, rip } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const ids = (model, kind = 'system') =>
  model.events.filter((event) => event.kind === kind && event.id !== 'reload').map(({ id }) => id);

const EDIT_MENU = `<button onclick="menu.hidden = false">Edit</button>
  <div id="menu" role="menu" hidden onclick="log.textContent = event.target.textContent; menu.hidden = true">
    <div role="menuitem">Cut</div><div role="menuitem">Copy</div><div role="menuitem">Paste</div></div><p id="log">-</p>`;

test("the paper's Edit menu gives nine smoke tests, and <Copy, Cut> expands to <Edit, Copy, Edit, Cut>", async ({
  serve,
}) => {
  const { url } = await serve(EDIT_MENU);
  const model = await rip(url, UNHURRIED);
  const [cut, copy, paste] = ['Cut', 'Copy', 'Paste'].map((name) => `click menuitem "${name}" in menu`);
  const edit = 'click button "Edit"';
  expect(ids(model, 'structural')).toEqual([edit]);
  expect(collapse(model).events.find(({ id }) => id === copy)).toMatchObject({ reaching: [edit], needs: [] });

  const smoke = generate(model, { criterion: 'smoke' }).rows.filter((row) => !row.includes('reload'));
  expect(smoke).toEqual([cut, copy, paste].flatMap((first) => [cut, copy, paste].map((second) => [first, second])));

  const { recording } = await record(url, { ...UNHURRIED, model, suite: { rows: [[copy, cut]] } });
  expect(recording.tests[0].steps.map(({ event }) => event)).toEqual([edit, copy, edit, cut]);
});

test('finds a chain of events that enable each other inside a closed menu', async ({ ripped }) => {
  const model =
    await ripped(`<details id="menu" onclick="if (event.target.localName === 'button') menu.open = false"><summary>Order</summary>
    <button onclick="pay.disabled = false">Pack</button><button id="pay" disabled onclick="ship.disabled = false">Pay</button>
    <button id="ship" disabled>Ship</button><button disabled>Refund</button></details>`);
  expect(collapse(model).events.find(({ id }) => id === 'click button "Ship"')).toMatchObject({
    needs: ['click button "Pack"', 'click button "Pay"'],
    reaching: ['click button "Order"'],
  });
  expect(model.skipped).toEqual([{ event: 'click button "Refund"', reason: 'it was never enabled' }]);
});

test('repeated rows are one event, and siblings with different effects are not', async ({ ripped }) => {
  const rows = ['Ada', 'Grace', 'Edsger'].map(
    (name) => `<tr><td>${name}<td><button aria-label="Invite ${name}">+</button>`,
  );
  const model = await ripped(`<table>${rows.join('')}</table><ul><li><button>Day</button><li><button>Week</button></ul>
    <p><button>1</button><button>2</button></p><button></button><button></button>`);
  expect(ids(model)).toEqual(
    ['"Invite …"', '"Day"', '"Week"', '"1"', '"2"', '', '(2)'].map((name) => `click button ${name}`.trim()),
  );
  expect(model.events[0].rows).toBe(3);
});

test('a control whose count changes as it is used stays one event', async ({ ripped }) => {
  const model = await ripped(
    `<button onclick="textContent = 'Votes: ' + ++this.dataset.n" data-n="0">Votes: 0</button>`,
  );
  expect(ids(model)).toEqual(['click button "Votes: #"']);
});

test('under a delegated listener, only what has an effect is an event', async ({ ripped }) => {
  const model = await ripped(`<h1>Lamp</h1><p><i>On</i> <i>Off</i> <i>Decoration</i></p><p id="lamp">?</p>
    <script>addEventListener('click', ({ target }) => /^O/.test(target.textContent) && (lamp.textContent = 'is ' + target.textContent))</script>`);
  expect(ids(model)).toEqual(['click text "On"', 'click text "Off"']);
});

test('pages of one template are one window, so endless paging ends', async ({ ripped }) => {
  const model = await ripped(`<h1>Archive</h1><a id="older">Older</a><button>Print</button>
    <script>older.href = '/page/' + (+(location.pathname.split('/')[2] ?? 1) + 1)</script>`);
  expect(model.windows).toEqual([{ name: '/', kind: 'page', routes: ['/', '/page/#'] }]);
  expect(ids(model)).toEqual(['click link "Older" to /page/#', 'click button "Print"', 'go back']);
});

test('buttons of one name on different pages are different events', async ({ ripped }) => {
  const model =
    await ripped(`<nav><a href="/">Users</a> <a href="/teams">Teams</a></nav><h1 id="title"></h1><button>Add</button>
    <script>title.textContent = location.pathname === '/' ? 'Users' : 'Teams'</script>`);
  expect(ids(model).filter((id) => id.includes('Add'))).toEqual(['click button "Add"', 'click button "Add" on /teams']);
});

test('the model and the tests do not depend on the number of workers', async ({ serve }) => {
  const { url } = await serve(EDIT_MENU);
  const one = await record(url, { ...UNHURRIED, criterion: 't-cover' });
  const three = await record(url, { ...UNHURRIED, criterion: 't-cover', workers: 3 });
  expect(three.model).toEqual(one.model);
  expect(three.recording).toEqual(one.recording);
});

test("an app's own globals, odd selectors and broken patterns do not trouble the rip", async ({ ripped }) => {
  const model = await ripped(`<style>:is(.a, .b:not(.c)):hover .menu { display: block }</style>
    <input aria-label="Name" pattern="[\\p{L}\\_ ]+"><button onclick="fetch(URL)">Load</button>
    <script>const URL = '/api'; let history = []; class Node {}</script>`);
  expect(ids(model)).toEqual(['type into textbox "Name"', 'clear textbox "Name"', 'click button "Load"']);
});

test('a label, a column header and a titled wrapper name their controls', async ({ ripped }) => {
  const radio = (name) => `<label><input type="radio" name="ship"><span style="cursor: pointer">${name}</span></label>`;
  const tool = (name) => `<div title="${name}"><img alt="icon" width="9" height="9" onclick="alert(1)"></div>`;
  const model = await ripped(
    `${radio('Post')}${radio('Van')}${tool('Pen')}${tool('Brush')}
    <table><thead><tr><th>Item</th><th><button aria-label="Sort by Item">^</button></th></tr></thead></table>`,
  );
  expect(ids(model)).toEqual([
    'click radio "Post"',
    'click radio "Van"',
    'click image "Pen"',
    'click image "Brush"',
    'click button "Sort by Item"',
  ]);
});

test('a press that only closes a popup is no event of what was pressed', async ({ ripped }) => {
  const model = await ripped(
    `<p>Words</p><button onclick="tip.hidden = false; document.oncontextmenu = () => (tip.hidden = true)">Help</button>
    <div id="tip" hidden><button>More</button></div>`,
  );
  expect(model.events.map(({ id }) => id).filter((id) => id.startsWith('right-click'))).toEqual([]);
});

for (const [sign, days] of [
  ['a pointer cursor', `<style>.open { cursor: pointer }</style><script>days.onclick = pick</script>`],
  ['a listener', `<script>for (const day of days.querySelectorAll('.open')) day.onclick = pick</script>`],
])
  test(`a calendar is clicked on the days that have ${sign}, though its first and last have none`, async ({
    serve,
  }) => {
    const day = (_, index) => `<span class="${index >= 9 && index < 28 ? 'open' : 'gone'}">${index + 1}</span>`;
    const { url } =
      await serve(`<p id="out">No day</p><div id="days" style="display: flex; gap: 9px">${Array.from({ length: 31 }, day).join(' ')}</div>
      <script>const pick = ({ target }) => target.matches('.open') && (out.textContent = 'Day ' + target.textContent)</script>${days}`);
    const model = await rip(url, UNHURRIED);
    expect(ids(model)).toEqual(['click text "#"']);
    const suite = { rows: [['click text "#"']] };
    const { recording } = await record(url, { ...UNHURRIED, model, suite });
    expect(recording.tests[0].steps.map(({ label }) => label)).toEqual(['click text "10" (number 10)']);
  });

test("of a picker's many values, three are combined", async ({ ripped }) => {
  const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep'.split(' ');
  const model = await ripped(
    `<button onclick="list.hidden = false">Month</button><p id="out">-</p>
    <div id="list" role="listbox" hidden onclick="out.textContent = event.target.textContent; hidden = true">
    ${months.map((month) => `<div role="option">${month}</div>`).join('')}</div>`,
  );
  const options = months.map((month) => `click option "${month}" in listbox`);
  expect([ids(model), ids(model, 'alike')]).toEqual([options.slice(0, 3), options.slice(3)]);
});

test('an address that only says which panel is open is no other page', async ({ ripped }) => {
  const model = await ripped(
    `<h1>API</h1><p>One</p><p>Two</p><button>Authorize</button>
    <button onclick="more.hidden = false; location.hash = '/pets'">Pets</button><button id="more" hidden>Try</button>`,
  );
  expect(model.windows).toEqual([{ name: '/', kind: 'page', routes: ['/', '/#/pets'] }]);
  expect(ids(model).filter((id) => id.includes('Authorize'))).toEqual(['click button "Authorize"']);
});

test('a walk tries an event on a record among several records', async ({ serve }) => {
  const { url } = await serve(`<form onsubmit="event.preventDefault(); add()"><input aria-label="Task" id="task"></form>
    <ul id="list"></ul><script>function add() {
      list.insertAdjacentHTML('beforeend', '<li><input type="checkbox"><span></span></li>');
      list.lastChild.lastChild.textContent = task.value;
    }</script>`);
  const { recording } = await record(url, { ...UNHURRIED, exclude: ['reload', 'clear *'], length: 2 });
  const [type, add] = ['type into textbox "Task"', 'press Enter in textbox "Task"'];
  expect(recording.tests[0].row.slice(0, 7)).toEqual([type, add, type, add, type, add, 'click checkbox in a row']);
});
