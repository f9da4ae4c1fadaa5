import { expect } from '@playwright/test';
import { test } from '../support/product.ts';
import { socketThat } from '../support/socket.ts';

const page = (script, rest = '') =>
  `<button id="go">Go</button><p id="out">-</p>${rest}<script>go.onclick = async () => { ${script} }</script>`;
const after =
  (ms, body, type = 'text/plain') =>
  (response) =>
    setTimeout(() => response.setHeader('content-type', type).end(body), ms);
const PANE = `<div id="pane" style="height: 50px; overflow: auto">${'<div><button>Row</button></div>'.repeat(9)}</div>`;
const WORKER = 'onmessage = () => { const end = Date.now() + 200; while (Date.now() < end); postMessage("done") }';

const SETTLED_BY_THE_END = {
  'a debounce and chained requests': page(
    `setTimeout(async () => { await fetch('/slow'); out.textContent = await (await fetch('/slow')).text() }, 600)`,
  ),
  'an XMLHttpRequest': page(
    `const x = new XMLHttpRequest(); x.onload = () => (out.textContent = x.response); x.open('GET', '/slow'); x.send()`,
  ),
  'a module that is imported late': page(`out.textContent = (await import('/late.js')).default`),
  'a worker': page(
    `const w = new Worker('/worker.js'); w.onmessage = ({ data }) => (out.textContent = data); w.postMessage(1)`,
  ),
  'a transition': page(
    `out.ontransitionend = () => (out.textContent = 'done'); out.style.color = 'red'`,
    '<style>p { transition: color 1s }</style>',
  ),
  'a finite frame loop': page(
    `let n = 0; (function step() { n++ < 40 ? requestAnimationFrame(step) : (out.textContent = 'done') })()`,
  ),
  'an image': page(`Object.assign(new Image(), { src: '/slow', onerror: () => (out.textContent = 'done') })`),
  'an observer of what comes into view': page(
    `new IntersectionObserver(() => (out.textContent = 'done')).observe(out)`,
  ),
  'a pane that the app scrolls': page(
    `setTimeout(() => (pane.scrollTop = 50), 200)`,
    `${PANE}<script>pane.addEventListener('scroll', () => (out.textContent = 'done'))</script>`,
  ),
  'a pane that opens scrolled': page(
    `setTimeout(() => { box.hidden = false; pane.onscroll = () => (out.textContent = 'done'); pane.scrollTop = 50 }, 200)`,
    `<div id="box" hidden>${PANE}</div>`,
  ),
  'a loop that waits for the clock': page(
    `const end = Date.now() + 50; while (Date.now() < end); out.textContent = 'done'`,
  ),
  'a shared worker': page(
    `const { port } = new SharedWorker('/shared.js'); port.onmessage = ({ data }) => (out.textContent = data); port.postMessage(1)`,
  ),
  'a worker that answers through a port': page(
    `const { port1, port2 } = new MessageChannel(); port1.onmessage = ({ data }) => (out.textContent = data);
new Worker(URL.createObjectURL(new Blob(['onmessage = ({ ports }) => setTimeout(() => ports[0].postMessage("done"), 100)']))).postMessage(1, [port2])`,
  ),
  'a worker under Trusted Types': page(
    `const policy = trustedTypes.createPolicy('app', { createScriptURL: String });
new Worker(policy.createScriptURL(URL.createObjectURL(new Blob(['postMessage("done")'])))).onmessage = ({ data }) => (out.textContent = data)`,
    `<script>document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: "require-trusted-types-for 'script'; trusted-types app" }))</script>`,
  ),
  'a service worker': page(
    `navigator.serviceWorker.onmessage = ({ data }) => (out.textContent = data);
const { installing } = await navigator.serviceWorker.register('/service.js'); installing.postMessage(1)`,
  ),
  'a broadcast': page(
    `new BroadcastChannel('a').onmessage = ({ data }) => (out.textContent = data); new BroadcastChannel('a').postMessage('done')`,
  ),
  'a view transition to end': page(
    `await document.startViewTransition(() => (out.textContent = '…')).finished; out.textContent = 'done'`,
    '<style>::view-transition-group(root) { animation-duration: 20s }</style>',
  ),
  'tasks of the scheduler': page(
    `await scheduler.postTask(() => scheduler.yield(), { delay: 900, priority: 'background' }); out.textContent = 'done'`,
  ),
  'the file system': page(
    `const folder = await navigator.storage.getDirectory();
const writer = (await (await folder.getFileHandle('a', { create: true })).createWritable()).getWriter();
await writer.write('done'); await writer.close();
for await (const entry of folder.values())
  for await (const text of (await entry.getFile()).stream().pipeThrough(new TextDecoderStream())) out.textContent = text`,
  ),
  'a lock and the cookie store': page(
    `await navigator.locks.request('a', () => cookieStore.set('a', 'done')); out.textContent = (await cookieStore.get('a')).value`,
  ),
  'a module, with the clock standing still': page(
    `const limit = setTimeout(() => out.remove(), 500); out.textContent = (await import('/late.js')).default; clearTimeout(limit)`,
  ),
  'a database': page(`indexedDB.open('db').onsuccess = () => (out.textContent = 'done')`),
};

for (const [cause, html] of Object.entries(SETTLED_BY_THE_END)) {
  test(`a step waits for ${cause}`, async ({ drive }) => {
    const script = 'text/javascript';
    const run = await drive(html, {
      '/slow': after(150, 'done'),
      '/late.js': after(150, 'export default "done"', script),
      '/worker.js': after(0, WORKER, script),
      '/shared.js': after(
        0,
        `onconnect = ({ ports: [port] }) => { port.onmessage = () => setTimeout(() => port.postMessage('done'), 100) }`,
        script,
      ),
      '/service.js': after(0, `onmessage = ({ source }) => setTimeout(() => source.postMessage('done'), 100)`, script),
    });
    expect(await run('Go')).toMatchObject({ texts: [['-'], ['done']], background: [] });
  });
}

test('racing replies reach the app in the order of their requests', async ({ drive }) => {
  const html = page(`for (const path of ['/slow', '/fast']) fetch(path).then(() => (out.textContent += path))`);
  const run = await drive(html, { '/slow': after(200, ''), '/fast': after(0, '') });
  expect((await run('Go')).texts[1]).toEqual(['-/slow/fast']);
});

test('clocks, polls and spinners stand still between steps', async ({ drive }) => {
  let polls = 0;
  const html = page(
    `out.textContent = 'done'`,
    `<p id="clock"></p><p id="polled"></p><style>#out { animation: pulse 1s infinite } @keyframes pulse { to { color: red } }</style>
    <script>setInterval(() => clock.textContent++, 100); setInterval(async () => (polled.textContent = await (await fetch('/poll')).text()), 300)</script>`,
  );
  const { texts, last } = await (await drive(html, { '/poll': (response) => response.end(String(++polls)) }))(
    'Go',
    'Go',
  );
  expect(texts[2]).toEqual(['done', ...texts[0].slice(1)]);
  expect(last.state.find(({ text }) => text === 'done').colour).toBe('rgb(0, 0, 0)');
});

test('a request that never answers is learned, and not waited for again', async ({ drive }) => {
  const run = await drive(page(`out.textContent = 'done'`, `<script>fetch('/hold')</script>`), {
    '/hold': () => undefined,
  });
  await run();
  expect(await run('Go')).toMatchObject({ texts: [['-'], ['done']], background: ['GET /hold'] });
});

test('long timers run only when the test waits, and idle time-outs never', async ({ drive }) => {
  const run = await drive(
    page(`setTimeout(() => (out.textContent = 'saved'), 4000); setTimeout(() => (out.textContent = 'idle'), 60000)`),
  );
  expect((await run('Go', { gesture: 'wait' }, { gesture: 'wait' })).texts).toEqual([
    ['-'],
    ['-'],
    ['saved'],
    ['saved'],
  ]);
});

test('the date and random numbers are the same in every test, and move on over a reload', async ({ drive }) => {
  const run = await drive(
    page(`out.textContent = new Date().toISOString() + ' ' + Math.random() + crypto.randomUUID()`),
  );
  const steps = ['Go', { gesture: 'reload' }, 'Go'];
  const { texts } = await run(...steps);
  expect((await run(...steps)).texts).toEqual(texts);
  const [first, second] = [texts[1][0].split(' '), texts[3][0].split(' ')];
  expect([first[0], second[0]]).toEqual(['2025-06-16T10:30:05.000Z', '2025-06-16T10:30:20.000Z']);
  expect(second[1]).not.toBe(first[1]);
});

test('Temporal and Intl tell the same date', async ({ drive }) => {
  const run = await drive(
    page(`const format = new Intl.DateTimeFormat('sv', { year: 'numeric', month: 'numeric' });
out.textContent = [Temporal.Now.instant(), Temporal.Now.plainDateISO('UTC'), format.format(), format.formatToParts()[0].value]`),
  );
  expect((await run('Go')).texts[1]).toEqual(['2025-06-16T10:30:05Z,2025-06-16,2025-06,2025']);
});

test('a placeholder that is shown while code loads is no message, and a toast is one', async ({ compare }) => {
  const { found } = await compare(
    page(
      `if (!FAULTY) {
  out.textContent = 'Loading';
  toast.textContent = 'Opened';
  setTimeout(() => (toast.textContent = ''), 1200);
  await import('/late.js');
  await new Promise((resolve) => setTimeout(resolve, 300));
}
out.textContent = 'done'`,
      '<p id="toast"></p>',
    ),
    {},
    { '/late.js': after(50, '', 'text/javascript') },
  );
  expect(found).toEqual([['click button "Go"', 'brief message "Opened" is missing']]);
});

test('a cookie that expires by the fixed date is still kept', async ({ drive }) => {
  const run = await drive(
    page(
      `document.cookie = 'a=1; expires=' + new Date(Date.now() + 3.6e6).toUTCString(); out.textContent = document.cookie`,
    ),
  );
  expect((await run('Go')).texts[1]).toEqual(['a=1']);
});

test('a timer is not taken for a poll because a library wraps both in the same code', async ({ drive }) => {
  const library = `<script>later = (run) => setTimeout(() => run(), 100); (function poll() { later(() => fetch('/').then(poll)) })()</script>`;
  const run = await drive(page(`later(() => (out.textContent = 'done'))`, library));
  expect((await run('Go')).texts[1]).toEqual(['done']);
});

test('a step waits for a font that it brings into use', async ({ drive }) => {
  const html = page(
    `out.style.fontFamily = 'Late'`,
    `<style>@font-face { font-family: Late; src: url(/late.woff2) }</style>
    <script>document.fonts.onloadingdone = () => (out.textContent = 'done')</script>`,
  );
  const run = await drive(html, { '/late.woff2': after(200, '', 'font/woff2') });
  expect((await run('Go')).texts).toEqual([['-'], ['done']]);
});

test("a stream's answer to a write is awaited, and its chatter is not", async ({ drive }) => {
  const streams = [];
  const html = page(
    `fetch('/say', { method: 'POST' })`,
    `<button>Idle</button><script>new EventSource('/stream').onmessage = ({ data }) => (out.textContent = data)</script>`,
  );
  const run = await drive(html, {
    '/stream': (response) => {
      streams.push(response);
      response.setHeader('content-type', 'text/event-stream').write('data: hello\n\n');
    },
    '/say': (response) => streams.at(-1).write('data: said\n\n', () => after(100, '')(response)),
  });
  expect((await run('Idle', 'Go')).texts).toEqual([['hello'], ['hello'], ['said']]);
});

test("a socket's answer is awaited", async ({ drive }) => {
  const html = page(
    `socket.send('ping')`,
    `<script>const socket = new WebSocket('/socket'); socket.onmessage = ({ data }) => (out.textContent = data)</script>`,
  );
  const run = await drive(html, { '/socket': socketThat((send) => setTimeout(() => send('done'), 200)) });
  expect((await run('Go')).texts).toEqual([['-'], ['done']]);
});

test("the length of a shared worker's greeting is learned, and its messages still arrive", async ({ drive }) => {
  const run = await drive(
    `<p id="out"></p><script>new SharedWorker('/greeter.js').port.onmessage = ({ data }) => (out.textContent += data)</script>`,
    {
      '/greeter.js': after(
        0,
        `onconnect = ({ ports: [port] }) => ['a', 'b'].forEach((word) => port.postMessage(word))`,
        'text/javascript',
      ),
    },
  );
  expect((await run()).texts).toEqual([['ab']]);
  expect(await run()).toMatchObject({
    background: [expect.stringMatching(/greeter\.js on starting ends after 2$/)],
    texts: [['ab']],
  });
});
