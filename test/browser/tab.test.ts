import { mock } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { ChromiumMouse } from '../../src/browser/chromium/mouse.ts';
import { test } from '../support/product.ts';

test('a warm tab is as clean as a new context', async ({ drive }) => {
  const run = await drive(`<button id="soil">Soil</button><p id="out"></p><script type="module">
    const kept = [document.cookie, localStorage.length, sessionStorage.length, name, history.length, history.state,
      (await indexedDB.databases()).length, (await caches.keys()).length, await navigator.clipboard.readText()];
    out.textContent = JSON.stringify(kept);
    soil.onclick = () => {
      document.cookie = 'a=1'; localStorage.a = sessionStorage.a = window.name = 'a';
      history.pushState('a', ''); indexedDB.open('a'); caches.open('a'); navigator.clipboard.writeText('a');
      onpagehide = () => (localStorage.late = 'a');
    };</script>`);
  const first = await run('Soil');
  expect(JSON.parse(first.texts[0][0]).slice(0, 4)).toEqual(['', 0, 0, '']);
  expect((await run('Soil')).texts).toEqual(first.texts);
});

test('the pointer leaves after a click, so nothing is hovered by chance', async ({ drive }) => {
  const run = await drive(
    `<style>p { display: none } div:hover p { display: block }</style><div><button>Go</button><p>tip</p></div>`,
  );
  expect((await run('Go', { gesture: 'hover', widget: 'button "Go"' })).texts).toEqual([[], [], ['tip']]);
  expect((await run()).texts).toEqual([[]]);
});

for (const [html, reason] of [
  ['<button>Go</button><div style="position: fixed; inset: 0"></div>', 'is covered'],
  ['<button disabled>Go</button>', 'is disabled'],
  ['<button hidden>Go</button>', 'is missing'],
]) {
  test(`a widget that ${reason} is not acted on`, async ({ drive }) => {
    expect((await (await drive(html))('Go')).stuck).toBe(reason);
  });
}

test('a widget far down a pane is scrolled to, and gets a trusted click', async ({ drive }) => {
  const run = await drive(
    `<p id="out">-</p><div style="height: 80px; overflow: auto"><button style="margin-top: 900px" onclick="out.textContent = event.isTrusted">Go</button></div>`,
  );
  expect((await run('Go')).texts[1]).toEqual(['true']);
});

test('a row that was hidden under the pointer is not hovered when it shows again', async ({ drive }) => {
  const run = await drive(`<style>p { display: none } li:hover p { display: block }</style>
    <button onclick="row.hidden = false">Show</button><ul><li id="row"><div><button>Hide</button><p>tip</p></div></li></ul>
    <script>row.onclick = () => { row.innerHTML = row.innerHTML; row.hidden = true; row.offsetTop }</script>`);
  const { texts } = await run(...Array(10).fill(['Hide', 'Show']).flat());
  expect(texts).toEqual(Array(21).fill([]));
});

test('what a click brings under the pointer hears of no hover, however late the pointer leaves', async ({ drive }) => {
  const { click } = ChromiumMouse.prototype;
  const late = mock.method(ChromiumMouse.prototype, 'click', async function (point) {
    await click.call(this, point, { stay: true });
    await setTimeout(200);
    await this.leave();
  });
  const run = await drive(`<button onclick="veil.hidden = false">Go</button><p id="out">0</p>
    <div id="veil" hidden style="position: fixed; inset: 0 0 auto; height: 60px" onmouseover="out.textContent = 1"></div>`);
  const { texts } = await run('Go').finally(() => late.mock.restore());
  expect(texts).toEqual([['0'], ['0']]);
});

test('a warm tab that has sent many requests gives way to a new one', async ({ drive }) => {
  let loads = 0;
  const cached = (response) => {
    loads++;
    response.writeHead(200, { 'cache-control': 'max-age=3600' }).end();
  };
  const scripts = Array.from({ length: 80 }, (_, n) => `<script src="/part.js?${n}"></script>`);
  const run = await drive(scripts.join(''), { '/part.js': cached });
  for (let count = 0; count < 20; count++) await run();
  expect(loads).toBe(80);
  await run();
  expect(loads).toBe(160);
});

test('a reply in the HTTP cache does not outlive its test', async ({ drive }) => {
  let asked = 0;
  const run = await drive(
    `<button onclick="fetch('/count').then((reply) => reply.text()).then((text) => (out.textContent = text))">Go</button><p id="out">-</p>`,
    {
      '/count': (response) => response.setHeader('cache-control', 'max-age=600').end(String(++asked)),
    },
  );
  expect([(await run('Go', 'Go')).texts, (await run('Go')).texts]).toEqual([
    [['-'], ['1'], ['1']],
    [['-'], ['2']],
  ]);
});
