import { expect } from '@playwright/test';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { check, record, replay, rip } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { write } from '../cli/run.ts';
import { copiesOf, foundIn, NO_KEYS, test, UNHURRIED } from '../support/product.ts';

const click = (name) => `click button "${name}"`;

/** Ends a check as soon as the walks have, and gives what they found. */
async function foundByWalks(urls, options = {}) {
  const stop = new AbortController();
  let findings = [];
  const onProgress = (progress) => {
    if (progress.stage === 'rip') findings = progress.findings;
    else stop.abort();
  };
  await expect(check(...urls, { ...UNHURRIED, ...options, onProgress, signal: stop.signal })).rejects.toThrow(/abort/);
  return foundIn({ findings });
}

const buildsOf = async (serve, html) => [(await serve(html)).url, (await serve(html, {}, true)).url];

test('each kind of page is reached before the lesser controls of any, and its records count as one', async ({
  serve,
}) => {
  const { url, requests } =
    await serve(`<nav><a href="/">Home</a> <a href="/orders">Orders</a> <a href="/team">Team</a></nav>
    <label><input type="checkbox" onclick="fetch('/lesser')">Dark</label><main id="main"></main><script>
      const links = [1, 2, 3].map((n) => '<li><a href="/orders/' + n + '?from=list">' + ['', 'Oak', 'Elm', 'Fir'][n] + '</a>');
      main.innerHTML = { '/orders': '<h1>Orders</h1><ul>' + links.join('') + '</ul>', '/team': '<h2>Team</h2>', '/': '' }[location.pathname] ?? '<h3>Order</h3><button>Ship</button>';
    </script>`);
  const model = await rip(url, UNHURRIED);
  expect(model.windows.map(({ name }) => name).sort()).toEqual(['/', '/orders', '/orders/#?from=list', '/team']);
  const before = requests.slice(0, requests.indexOf('GET /lesser'));
  expect(before).toEqual(expect.arrayContaining(['GET /orders', 'GET /team', 'GET /orders/1?from=list']));
  expect(before).not.toContain('GET /orders/2?from=list');
});

test('a walk goes on to the pager after a filter', async ({ serve }) => {
  const urls = await buildsOf(
    serve,
    `<p><button onclick="page = 1 - page; draw()">Turn</button></p>
    <div><label><input type="checkbox" id="odd" onclick="page = 0; draw()">Odd only</label></div>
    <p id="aa"></p><p id="bb"></p><p id="cc"></p><p id="dd"></p><script>let page = 0;
      const draw = () => [aa, bb, cc, dd].forEach((cell, n) => (cell.textContent = 1 + (page * 4 + n + 1) * (odd.checked && !(FAULTY && page) ? 10 : 1)));
      draw()</script>`,
  );
  const [found] = await foundByWalks(urls);
  expect(found.slice(0, -1)).toEqual(['click checkbox "Odd only"', click('Turn')]);
});

test('a walk looks at the other tabs of a form before it sends it', async ({ serve }) => {
  const urls = await buildsOf(
    serve,
    `<button role="tab" id="one" aria-selected="true" onclick="show(true)">Note</button>
    <button role="tab" id="two" aria-selected="false" onclick="show(false)">Help</button>
    <form id="form" onsubmit="event.preventDefault(); remove()"><input id="note" aria-label="Text"><button>Save</button></form><script>
      function show(isOne) { one.ariaSelected = isOne; two.ariaSelected = form.hidden = !isOne; if (FAULTY) note.value = '' }</script>`,
  );
  const found = await foundByWalks(urls, NO_KEYS);
  expect(found.map((steps) => steps.at(-1))).toContain('value of textbox "Text": expected "walnut", got nothing');
});

test('a reference is chosen from its list, a search word from the records, and neither is a blank', async ({
  serve,
}) => {
  const { url } = await serve(`<input type="search" aria-label="Suche">
    <ul><li>Oak desk<li>Elm lamp<li>Fir lamp<li>Ash mug</ul>
    <form onsubmit="event.preventDefault()"><input role="combobox" aria-label="Owner" id="owner" onclick="people.hidden = false"><button>Save</button></form>
    <div role="listbox" id="people" hidden onclick="owner.value = event.target.textContent; hidden = true">
    <div role="option" aria-selected="true">None</div><div role="option">Ada</div></div>`);
  const { recording } = await record(url, {
    ...UNHURRIED,
    ...NO_KEYS,
    suite: { rows: [['type into searchbox*', 'Save']] },
  });
  expect(recording.tests[0].steps.map(({ label }) => label)).toEqual([
    'type "lamp" into searchbox "Suche"',
    'click combobox "Owner"',
    'click option "Ada"',
    click('Save'),
  ]);
});

test('an idle handler and a hidden field are no events, and a drawn list keeps its name', async ({ ripped }) => {
  const model = await ripped(`<h1 id="title">Shop</h1><input aria-hidden="true" tabindex="-1" style="opacity: 0">
    <p><span id="label">Size</span></p><div role="combobox" id="size" aria-labelledby="label size" onclick="textContent = 'Large'">Small</div>
    <script>title.onclick = function noop() {}</script>`);
  expect(model.events.map(({ id }) => id)).toEqual(['click combobox "Size"', 'reload']);
});

test('a step that did nothing on a wrapper is passed over where the wrapper is gone', async ({ serve }) => {
  const urls = await buildsOf(
    serve,
    `<div id="gap" style="height: 30px"></div><p>Words</p><script>if (FAULTY) gap.remove(); onclick = ({ target }) => target.id</script><button>Go</button>`,
  );
  const { result, recording } = await check(...urls, { ...UNHURRIED, exclude: ['reload'], length: 2 });
  expect(recording.tests.flatMap(({ steps }) => steps)).toContainEqual(
    expect.objectContaining({ widget: 'box [gap]', optional: true }),
  );
  expect([result.findings, result.flaky]).toEqual([[], []]);
});

test("check runs the user's rows first and as written, and lists one that names no event", async ({ serve }) => {
  const page = ['One', 'Two'].map((name) => `<button onclick="fetch('/${name}')">${name}</button>`).join('');
  const { url, requests } = await serve(page);
  await write('.guirip/suite.yaml', 'format: guirip-suite\nversion: 1\nrows:\n  - [Two, Two, One]\n  - [Three]\n');
  const { json } = await guirip(`check ${url} --workers 1 --criterion events --json`);
  expect(requests.filter((request) => /One|Two/.test(request)).slice(0, 3)).toEqual([
    'GET /Two',
    'GET /Two',
    'GET /One',
  ]);
  expect(json.skipped).toEqual([
    { event: 'Three', reason: 'a name in this row of the suite fits no event, or several' },
  ]);
});

for (const [name, guidance, rows] of [
  [
    'an entry',
    { entries: ['/deep'] },
    [
      ['go to /deep', 'Go'],
      ['go to /deep', 'go back'],
    ],
  ],
  ['a setup that goes elsewhere', { setup: [{ goto: '/deep' }] }, [['Go'], ['Go', 'reload']]],
])
  for (const stores of [false, true])
    test(`with ${name}, the start page is ${stores ? 'loaded if it stores a value' : 'not loaded for each test'}`, async ({
      serve,
    }) => {
      const { url, requests } = await serve(`<p id="home">Home</p><button id="go">Go</button><script>
        if (location.pathname === '/' && ${stores}) localStorage.pass = 'Open';
        (location.pathname === '/' ? go : home).remove();
        onclick = () => (go.textContent = localStorage.pass ?? 'Shut');
      </script>`);
      const options = { ...UNHURRIED, ...guidance, workers: 1 };
      const { recording } = await record(url, { ...options, suite: { rows } });
      const [first, second] = recording.tests;
      requests.length = 0;
      const tests = [...copiesOf(first, 8), second];
      const { findings, flaky, stats } = await replay(url, { ...recording, tests }, options);
      expect([findings, flaky, stats.tests, second.ran.length]).toEqual([[], [], 9, 2]);
      expect(requests.filter((request) => request === 'GET /').length > 8).toBe(stores);
    });

test('a test that was to begin at an entry gets the real start page if it acts there', async ({ serve }) => {
  const build = await openBuild((await serve(`<button onclick="textContent = 'Done'">Go</button>`)).url);
  await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
  const nameAfterClick = () =>
    workers.run(build, { goesTo: '/deep' }, async (session) => {
      await session.take({ gesture: 'click', widget: 'button "Go"' });
      return session.view.observation.state.at(-1).name;
    });
  expect([await nameAfterClick(), await nameAfterClick()]).toEqual(['Done', 'Done']);
});

test("a user's row in a menu runs as soon as the menu is found", async ({ serve }) => {
  const others = Array.from(
    { length: 40 },
    (_, n) => `<div id="p${n}"><button onclick="fetch('/other')">Tool ${'x'.repeat(n)}</button></div>`,
  );
  const { url, requests } = await serve(`<button aria-haspopup="menu" onclick="items.hidden = false">Edit</button>
    <div role="menu" id="items" hidden onclick="hidden = true; fetch('/copy')"><div role="menuitem">Copy</div></div>${others.join('')}`);
  await write('.guirip/suite.yaml', 'format: guirip-suite\nversion: 1\nrows:\n  - [Copy, Copy, Copy, Copy]\n');
  await foundByWalks([url, undefined], { out: test.info().outputPath('.guirip'), workers: 1 });
  const calls = requests.filter((request) => /copy|other/.test(request)).join();
  const [, after] = calls.split(Array(4).fill('GET /copy').join());
  expect(after).toContain('GET /other');
});

test('a control that takes no pointer, or lies before the page, is not on offer from afar', async ({ ripped }) => {
  const { events, skipped } = await ripped(
    `<button>Near</button><p style="height: 3000px"></p><button style="pointer-events: none">Far</button>
    <button style="position: absolute; top: -900px">Skip</button>`,
  );
  expect([events.map(({ id }) => id), skipped]).toEqual([[click('Near'), 'reload'], []]);
});

test('a form that refuses its samples is sent with other values, which later tests keep to', async ({ serve }) => {
  const { url } = await serve(`<form id="form"><input id="tag" aria-label="Tag"><input id="code" aria-label="Kennung">
    <input id="note" aria-label="Notiz"><button>Senden</button></form><button id="next" hidden>Weiter</button><script>
      form.onsubmit = (event) => {
        event.preventDefault();
        tag.ariaInvalid = !/^\\d{4}-/.test(tag.value);
        code.ariaInvalid = !/^(\\d{9})?$/.test(code.value);
        if (!form.querySelector('[aria-invalid=true]')) [form.hidden, next.hidden] = [true, false];
      }</script>`);
  const options = { ...UNHURRIED, exclude: ['press *'] };
  const model = await rip(url, options);
  const { recording } = await record(url, { ...options, model, suite: { rows: [['Weiter']] } });
  expect(recording.tests[0].steps.map(({ label }) => label)).toEqual([
    'type "2024-03-12" into textbox "Tag"',
    'type "quince" into textbox "Notiz"',
    click('Senden'),
    click('Weiter'),
  ]);
});

test('a row of another kind has its menu opened too, and the items that only it has are tried', async ({ serve }) => {
  const row = (name, more) =>
    `<li>${more}${name} <button aria-haspopup="menu" onclick="show(${Boolean(more)})">Actions</button></li>`;
  const urls = await buildsOf(
    serve,
    `<ul>${row('Notes', '')}${row('Plans', '')}${row('Photos', '<input type="checkbox" aria-label="Shared">')}</ul>
    <div id="place"></div><p id="out"></p><script>onkeydown = () => (place.innerHTML = '');
      const show = (isFolder) => (place.innerHTML = '<div role="menu"><button onclick="done(this)">' + (isFolder ? 'Empty' : 'Print') + '</button></div>');
      const done = ({ textContent }) => { out.textContent = FAULTY && textContent === 'Empty' ? 'Failed' : 'Done'; place.innerHTML = '' }</script>`,
  );
  expect(await foundByWalks(urls)).toEqual([
    [`${click('Actions')} (number 3)`, click('Empty'), 'text: expected "Done", got "Failed"'],
  ]);
});

test('a search in a rich text is for something that recurs there, and what replaces it is another word', async ({
  serve,
}) => {
  const urls = await buildsOf(
    serve,
    `<div contenteditable id="doc" aria-label="Text">Papaya</div><form onsubmit="doc.textContent = doc.textContent[FAULTY ? 'replace' : 'replaceAll'](a.value, b.value); return false">
    <input type="search" id="a" aria-label="Was" required><input type="search" id="b" aria-label="Wodurch" required><button>Los</button></form>`,
  );
  const [[first, second]] = await foundByWalks(urls, { exclude: [...NO_KEYS.exclude, '* "Text"'] });
  expect([first, second]).toEqual(['type "a" into searchbox "Was"', expect.stringMatching(/^type "\w{4,}" into/)]);
});

test('a menu that also selects its row is opened on a kind of row that an earlier step had shown', async ({
  serve,
}) => {
  const html = `<button onclick="empty.hidden = !empty.hidden">Unfold</button><p id="path">-</p>
    <ul><li>Name <button class="more">More</button><input type="checkbox"></li><li>Size <button class="more">More</button><input type="checkbox"></li>
    <li id="empty" hidden>Empty <button class="more">More</button></li></ul><div id="menu"></div><script>
      for (const more of document.querySelectorAll('.more')) more.onclick = () => {
        path.textContent = more.parentNode.firstChild.data;
        if (FAULTY && more.parentNode === empty) throw new Error('no template');
        menu.innerHTML = '<button>Copy</button><button>Move</button>';
      };
      menu.onclick = () => menu.replaceChildren();
    </script>`;
  const stop = new AbortController();
  const found = [];
  const onEvent = ({ type, finding, progress }) => {
    if (type === 'finding') found.push(finding.steps.map(({ label }) => label));
    if (type === 'finding' || progress?.stage === 'check') stop.abort();
  };
  const options = { ...UNHURRIED, aim: false, onEvent, signal: stop.signal };
  await expect(check(...(await buildsOf(serve, html)), options)).rejects.toThrow(/abort/);
  expect(found).toEqual([['click button "Unfold"', 'click button "More" (number 3)']]);
});
