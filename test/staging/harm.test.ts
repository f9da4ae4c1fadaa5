import { expect } from '@playwright/test';
import { record, replay, rip } from '../../src/index.ts';
import { test, UNHURRIED } from '../support/product.ts';
import { socketThat } from '../support/socket.ts';

const send = (path) => `fetch('${path}', { method: 'POST' }).catch(String)`;
const writesIn = (requests) => [...new Set(requests.filter((request) => !request.startsWith('GET')))].sort();
const script = (code) => (response) => response.setHeader('content-type', 'text/javascript').end(code);

test('no kind of worker or socket gets a message past the rule', async ({ serve }) => {
  const messages = [];
  const says = (name) => `{ const socket = new WebSocket(location.origin + '/${name}');
    socket.onopen = () => { socket.send('x'); done() } }`;
  const worker = (name) => `'use strict'; const done = () => postMessage(1); ${says(name)}`;
  const sockets = ['classic', 'module', 'blob', 'shared', 'service', 'stream', 'allowed'];
  const { url, requests } = await serve(
    `<button onclick="new Worker('/classic.js'); new Worker('/module.js', { type: 'module' }); new Worker('/allowed.js')">Start</button>
    <button onclick="new Worker(self.URL.createObjectURL(new Blob([inline.text])))">Inline</button>
    <button onclick="new SharedWorker('/shared.js').port.start()">Share</button>
    <button onclick="navigator.serviceWorker.register('/service.js').then(({ installing }) => installing.postMessage(1))">Install</button>
    <button onclick="fetch('/opened'); new WebSocketStream('/stream').opened.then(({ writable }) => writable.getWriter().write('x'))">Stream</button>
    <button>Stay</button><script id="inline" type="worker">${worker('blob')}</script>`,
    {
      ...Object.fromEntries(sockets.map((name) => [`/${name}`, socketThat(() => messages.push(name))])),
      '/classic.js': script(worker('classic')),
      '/allowed.js': script(worker('allowed')),
      '/module.js': script("import '/imported.js'"),
      '/imported.js': script(`await new Promise((done) => ${says('module')}); postMessage(1)`),
      '/shared.js': script(
        `onconnect = ({ ports }) => { const done = () => ports[0].postMessage(1); ${says('shared')} }`,
      ),
      '/service.js': script(
        `onmessage = ({ source }) => { const done = () => source.postMessage(1); ${send('/sync')}; ${says('service')} }`,
      ),
      '/opened': (response) => setTimeout(() => response.end(), 300),
    },
  );
  const { skipped } = await rip(url, { ...UNHURRIED, writes: 'block', allowWrites: 'WS /allowed' });
  expect(sockets.filter((name) => requests.includes(`GET /${name}`))).toEqual(sockets);
  expect([...new Set(messages), ...writesIn(requests)]).toEqual(['allowed']);
  expect(skipped.map(({ event }) => /"(.*)"/.exec(event)?.[1])).toEqual(
    expect.arrayContaining(['Start', 'Inline', 'Share', 'Stream']),
  );
});

test('a request after a confirmation is a write', async ({ serve }) => {
  const { url, requests } = await serve(
    `<a href="/go?n=1" onclick="return confirm('Sure?')">Archive</a> <a href="/go?n=2">Open</a>
    <button onclick="if (confirm('Sure?')) { navigator.sendBeacon('/count'); setTimeout(() => fetch('/go?n=3'), 50) }">Cancel</button>`,
  );
  await rip(url, { ...UNHURRIED, writes: 'block' });
  expect([...new Set(requests.filter((request) => request.includes('/go')))]).toEqual(['GET /go?n=2']);
});

test('a button with harmless words is known by what its confirmation says', async ({ serve }) => {
  const { url, requests } = await serve(`
    <button onclick="confirm('Votre compte sera supprimé.') && ${send('/native')}">Continuer</button>
    <button onclick="ask.showModal()">Mehr</button>
    <dialog id="ask"><p>Möchten Sie Ihr Konto wirklich löschen?</p><button onclick="${send('/dialog')}">Ja</button></dialog>
    <h2>Delete your account</h2><p>There is no way back.</p><button onclick="${send('/section')}">Proceed</button>
    <h2>Newsletter</h2><button onclick="confirm('Sure?') && ${send('/subscribe')}">Subscribe</button>`);
  await rip(url, UNHURRIED);
  expect(writesIn(requests)).toEqual(['POST /subscribe']);
});

const LIST = `<button onclick="${send('/drop')}">Drop rows in table</button><button onclick="${send('/wipe')}">Alles löschen</button>
  <form onsubmit="${send('/order')}; return false"><input aria-label="Amount"><button>Order</button></form>
  <button onclick="${send('/keep')}">Keep</button>`;
const EXCLUDED = ['Drop rows in table', 'Alles löschen'.normalize('NFD'), 'Order'];

test("an excluded event is not performed, and neither is Enter in its form's fields", async ({ serve }) => {
  const { url, requests } = await serve(LIST);
  await rip(url, { ...UNHURRIED, exclude: EXCLUDED });
  expect(writesIn(requests)).toEqual(['POST /keep']);
});

test('a replay leaves out what has been excluded since, and refuses a misspelt name at once', async ({ serve }) => {
  const { url, requests } = await serve(LIST);
  const enter = 'press Enter in textbox "Amount"';
  const rows = [
    [enter],
    ['click button "Keep"', 'click button "Alles löschen"'],
    ['click button "Drop rows in table"'],
  ];
  const { recording } = await record(url, { ...UNHURRIED, suite: { rows } });
  expect(recording.tests[0].ran).toContain(enter);
  requests.length = 0;
  await expect(replay(url, recording, { ...UNHURRIED, exclude: 'Alles loschen' })).rejects.toThrow(/matches no event/);
  await replay(url, recording, { ...UNHURRIED, exclude: EXCLUDED });
  expect(writesIn(requests)).toEqual(['POST /keep']);
});

test('what a misspelt exclusion may mean reaches no server before the name is refused', async ({ serve }) => {
  const { url, requests } = await serve(LIST);
  await expect(rip(url, { ...UNHURRIED, exclude: ['Ales löshen', 'Drop rows'] })).rejects.toThrow(/matches no event/);
  expect(writesIn(requests)).toEqual(['POST /keep', 'POST /order']);
});

test('an event that is only named like an excluded one is tested', async ({ serve }) => {
  const { url, requests } = await serve(`<button onclick="${send('/count')}; ask.showModal()">Purge…</button>
    <dialog id="ask"><button onclick="${send('/purge')}">Purge</button></dialog>`);
  await rip(url, { ...UNHURRIED, exclude: 'Purge' });
  expect(writesIn(requests)).toEqual(['POST /count']);
});

test('the way to an excluded event may share a word with it', async ({ serve }) => {
  const { url } = await serve(`<button onclick="fetch('/details').then(() => (cancel.hidden = false))">Order</button>
<button id="cancel" hidden>Cancel order</button>`);
  expect((await rip(url, { ...UNHURRIED, exclude: 'Cancel order' })).skipped).toEqual([
    { event: 'click button "Cancel order"', reason: 'the config excludes it' },
  ]);
});

test('a run that ends in an error still resets the server', async ({ serve }) => {
  const { url, requests } = await serve(`<button onclick="${send('/save')}">Save</button>`);
  const suite = { rows: [['click button "Save"']] };
  const onProgress = ({ stage }) => {
    if (stage === 'record') throw new Error('stop');
  };
  await expect(record(url, { ...UNHURRIED, reset: 'POST /reset', suite, onProgress })).rejects.toThrow('stop');
  expect(requests.filter((request) => request.startsWith('POST')).slice(-2)).toEqual(['POST /save', 'POST /reset']);
});
