import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { check, readRecording, record, replay } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';

const TICKET = `<button onclick="fetch('/ticket').then(async (r) => (out.textContent = 'Ticket ' + await r.text() + ' is booked and paid for, and costs, all told, ' + PRICE))">Buy</button><p id="out">-</p>`;
const ticket = { '/ticket': (response) => response.end(randomUUID()) };

test('other markup, ids, classes and listeners for the same GUI are no finding', async ({ compare }) => {
  const { found } = await compare(`<main id="app"></main><script>
    app.innerHTML = FAULTY ? '<div><button id=":r2:" class="x9"><span>Add</span></button></div><p><span>Sum <span>0</span></span></p>' : '<button id=":r1:" class="k3">Add</button><p>Sum 0</p>';
    (FAULTY ? document : app.firstChild).addEventListener('click', (e) => e.target.closest('button') && (app.lastChild.textContent = 'Sum 1'))</script>`);
  expect(found).toEqual([]);
});

test('a value that the server makes up is masked, and the number beside it is not', async ({ compare }) => {
  const same = await compare(TICKET.replace('PRICE', '12'), {}, ticket);
  expect(same).toMatchObject({ found: [], flaky: [], masks: [{ varies: 'code' }] });
  const { found } = await compare(TICKET.replace('PRICE', '(12 + FAULTY)'), {}, ticket);
  expect(found).toEqual([['click button "Buy"', expect.stringMatching(/all told, 12.*all told, 13/)]]);
});

test("today's date from the server is masked, although the golden build never varies it", async ({ compare }) => {
  const today = (response, _, later) =>
    response.end(new Date(Date.now() + (later ? 9e9 : 0)).toISOString().slice(0, 10));
  const html = `<button onclick="fetch('/today').then(async (r) => (out.textContent = 'Sent on ' + await r.text()))">Send</button><p id="out">-</p>`;
  expect((await compare(html, {}, { '/today': today })).found).toEqual([]);
});

test('an age that has grown since the recording is no finding, and a wrong one in a check is', async ({ serve }, {
  outputDir: out,
}) => {
  let minutes = 2;
  const html = `<button onclick="fetch('/age').then(async (r) => (out.textContent = 'Edited ' + await r.text()))">Show</button><p id="out">-</p>`;
  const routes = { '/age': (response, _, faulty) => response.end(faulty ? '54 years ago' : `${minutes} minutes ago`) };
  const [golden, faulty] = [await serve(html, routes), await serve(html, routes, true)];
  const options = { ...UNHURRIED, suite: { rows: [['Show']] } };
  const { recording } = await record(golden.url, options);
  const { result } = await check(golden.url, faulty.url, { ...options, out });
  expect(result.findings.map(({ summary }) => summary)).toEqual([
    'text: expected "Edited 2 minutes ago", got "Edited 54 years ago"',
  ]);
  minutes = 4;
  for (const stored of [recording, await readRecording(`${out}/recording.jsonl`)])
    expect(await replay(golden.url, stored, UNHURRIED)).toMatchObject({ findings: [], flaky: [] });
});

test('a build that draws one random number more shows no finding', async ({ compare }) => {
  const { found } = await compare(
    `<button onclick="FAULTY && Math.random(); out.textContent = 'Lucky number ' + Math.floor(Math.random() * 1e6)">Draw</button><p id="out">-</p>`,
  );
  expect(found).toEqual([]);
});

test('a difference that does not come again is flaky, and no finding', async ({ compare }) => {
  let calls = 0;
  const once = (response, _, faulty) => response.end(faulty && calls++ === 0 ? 'busy' : 'fine');
  const html = `<button onclick="fetch('/once').then(async (r) => (out.textContent = await r.text()))">Ask</button><p id="out">-</p>`;
  expect(await compare(html, {}, { '/once': once })).toMatchObject({
    found: [],
    flaky: [{ summary: 'text: expected "fine", got "busy"' }],
  });
});

test('each row of a list of numbers from the server gets its mask', async ({ serve }) => {
  let next = 1000;
  const html = `<button onclick="fetch('/id').then(async (r) => list.insertAdjacentHTML('beforeend', '<p>' + await r.text() + '</p>'))">New</button><div id="list"></div>`;
  const { url } = await serve(html, { '/id': (response) => response.end(String(next++)) });
  const { recording } = await record(url, { ...UNHURRIED, suite: { rows: [['New'], ['New', 'New', 'New']] } });
  expect(await replay(url, recording, UNHURRIED)).toMatchObject({ findings: [], flaky: [] });
});

test("a text or a request that holds the build's own address is no finding", async ({ compare }) => {
  const share = `out.textContent = location.href; fetch('/share?next=' + encodeURIComponent(location.href))`;
  expect(await compare(`<button onclick="${share}">Share</button><p id="out">-</p>`)).toMatchObject({
    found: [],
    masks: [],
  });
});

test('a page that is only slow is not hung, and what follows is still compared', async ({ compare }) => {
  const block = `const x = new XMLHttpRequest(); x.open('GET', '/slow', false); x.send(); out.textContent = FAULTY`;
  const slow = (response, _, faulty) => setTimeout(() => response.end(), faulty && slow.calls++ < 1 ? 4000 : 0);
  slow.calls = 0;
  const { found } = await compare(`<button onclick="${block}">Go</button><p id="out">-</p>`, {}, { '/slow': slow });
  expect(found).toEqual([['click button "Go"', 'text: expected "false", got "true"']]);
});

test('what was on the page before a step is no brief message of it', async ({ compare }) => {
  const { found } = await compare(
    `<div id="outer"><p id="inner">Draft</p><p><button>Notes</button><button>{ }</button></p></div>
    <button onclick="(FAULTY ? outer : inner).className = 'leaving'; setTimeout(() => (outer.hidden = true), 300)">Close</button>`,
  );
  expect(found).toEqual([]);
});

test('a value that comes by means that cannot be seen is waited for, and not masked', async ({ compare }) => {
  // No API that guirip watches ends this wait. The race with the end of the step goes one way, and then the other.
  let presses = 0;
  const { found, masks } = await compare(
    `<button id="go">Go</button><p id="out">-</p><script>go.onclick = async () => {
      const ms = await (await fetch('/delay')).json();
      if (ms) await Atomics.waitAsync(new Int32Array(new WebAssembly.Memory({ shared: true, initial: 1, maximum: 1 }).buffer), 0, 0, ms).value;
      out.textContent = FAULTY ? 'Wrong' : 'Right' }</script>`,
    {},
    { '/delay': (response, _request, faulty) => response.end(faulty || presses++ % 3 === 0 ? '0' : '150') },
  );
  expect(masks).toEqual([]);
  expect(found).toEqual([['click button "Go"', expect.stringMatching(/Wrong.*Right|Right.*Wrong/)]]);
});
