import { expect } from '@playwright/test';
import { check, rip } from '../../src/index.ts';
import { write } from '../cli/run.ts';
import { NO_KEYS, test, UNHURRIED } from '../support/product.ts';

const html = (body) => (response) => response.setHeader('content-type', 'text/html; charset=utf-8').end(body);
const form = (action, field) =>
  `<form action="${action}"><label>Ilmoitus ${field}</label><button>Ẹ tẹ̀síwájú</button></form>`;
const COOKIE = {
  name: 'sid',
  value: 'old',
  domain: '127.0.0.1',
  path: '/',
  expires: -1,
  httpOnly: true,
  secure: false,
  sameSite: 'Lax',
};

const WALLS = {
  'a redirect to a form in words that are not known': {
    '/': (response) => response.writeHead(302, { location: '/wo' }).end(),
    '/wo': html(form('/wo', '<input name="u">')),
  },
  'a name on one page and a password on the next': {
    '/': html(form('/2', '<input name="u">')),
    '/2': html(form('/2', '<input type="password">')),
  },
};

for (const [wall, routes] of Object.entries(WALLS)) {
  test(`an expired storage state is told by ${wall}`, async ({ serve }) => {
    await write('state.json', JSON.stringify({ cookies: [COOKIE], origins: [] }));
    const options = { ...UNHURRIED, storageState: test.info().outputPath('state.json') };
    await expect(rip((await serve('', routes)).url, options)).rejects.toMatchObject({ code: 'bad-login' });
  });
}

test('a login on two pages is made anew when it is lost', async ({ serve }) => {
  let [session, loads] = [0, 0];
  const { url } = await serve('', {
    '/': (response, { headers }) => {
      if (headers.cookie === `sid=${session}` && ++loads === 3) session++;
      if (headers.cookie === `sid=${session}`) html('<button>Orders</button><button>Stock</button>')(response);
      else html(form('/2', '<input name="u">'))(response);
    },
    '/2': html(form('/in', '<input type="password">')),
    '/in': (response) => response.writeHead(302, { location: '/', 'set-cookie': `sid=${session}` }).end(),
  });
  const steps = [
    { fill: { Ilmoitus: 'member' } },
    { press: 'Enter' },
    { fill: { Ilmoitus: 'plum-anchor' } },
    { press: 'Enter' },
  ];
  const { events } = await rip(url, { ...UNHURRIED, login: { steps } });
  expect(session).toBe(1);
  expect(events.map(({ id }) => id).sort()).toEqual(['click button "Orders"', 'click button "Stock"', 'reload']);
});

const orders = (body, rest = '') => `<button>Help</button>${rest}<p id="list">Loading</p><script>
  fetch('/api', { method: 'POST', body: '${body}' }).then((reply) => reply.json())
    .then(([name]) => (list.innerHTML = '<button>' + name + '</button>')).catch(${rest ? "() => (list.textContent = 'Failed')" : 'String'})</script>`;
const API = { '/api': (response) => response.end('["Ada"]') };

test('a GraphQL query is let through where writes are blocked', async ({ serve }) => {
  const { events } = await rip((await serve(orders('{"query":"{ orders }"}'), API)).url, {
    ...UNHURRIED,
    writes: 'block',
  });
  expect(events.map(({ id }) => id)).toContain('click button "Ada"');
});

for (const [page, rest] of [
  ['small', ''],
  ['large', [...'ABCDEFGHIJKL'].map((name) => `<a href="#${name}">${name}</a> `).join('')],
]) {
  test(`a blocked request that keeps a ${page} app from starting is named`, async ({ serve }) => {
    const { url } = await serve(orders('list orders', rest), API);
    await expect(rip(url, { ...UNHURRIED, writes: 'block' })).rejects.toThrow(/POST \/api.*"allowWrites"/);
  });
}

const framing = ({
  url,
}) => `<button>Help</button><p id="out">-</p><iframe title="Orders" src="${url}" style="margin: 900px 70px"></iframe>
  <script>onmessage = ({ data }) => setTimeout(() => (out.textContent = data), 300)</script>`;

test('a public page with a video, a newsletter box and a usage count is no dead end', async ({ serve }) => {
  const video = await serve('');
  const page = `<h1>Lehti</h1><p>Uutiset</p><iframe width="560" height="315" src="${video.url}"></iframe>
<form onsubmit="return false"><input type="email" aria-label="Posti"><button>Tilaa</button></form>
<script>fetch('/visit', { method: 'POST' }).then((reply) => reply.json()).catch(String)</script>`;
  const { url } = await serve('', {
    '/': (response) => response.writeHead(302, { location: '/fi/' }).end(),
    '/fi/': (response, { headers }) => html(page + (headers.cookie ? '<button>Muokkaa</button>' : ''))(response),
  });
  const idsWith = async (options) =>
    (await rip(url, { ...UNHURRIED, writes: 'block', ...options })).events.map(({ id }) => id);
  expect(await idsWith({})).toContain('click button "Tilaa"');
  expect(await idsWith({ storageState: { cookies: [COOKIE], origins: [] } })).toContain('click button "Muokkaa"');
});

test('an app that is mainly a frame out of scope is refused, also behind a redirect', async ({ serve }) => {
  const inner = await serve('<button>Pay</button>');
  const { url } = await serve(framing({ url: '/embed' }), {
    '/embed': (response) => response.writeHead(302, { location: inner.url }).end(),
  });
  await expect(rip(url, UNHURRIED)).rejects.toThrow(/"scope.origins"/);
  expect(inner.requests).toEqual([]);
});

test('a frame of another origin is tested where it is in scope', async ({ serve }) => {
  const till = `<input aria-label="Amount" id="amount"><button onclick="parent.postMessage(amount.value + (FAULTY ? ' owed' : ' paid'), '*')">Pay</button>`;
  const inner = [await serve(till), await serve(till, {}, true)];
  const [golden, faulty] = [await serve(framing(inner[0])), await serve(framing(inner[1]))];
  const scope = { origins: inner.map(({ url }) => url) };
  // Each load starts a process for the frame, so the test takes no more events than it needs.
  const exclude = [...NO_KEYS.exclude, 'reload'];
  const { result, model } = await check(golden.url, faulty.url, { ...UNHURRIED, criterion: 'events', scope, exclude });
  expect(model.events.map(({ id }) => id)).toContain('type into textbox "Amount" in frame "Orders"');
  expect(result.findings).toMatchObject([
    { steps: [{ event: 'click button "Pay" in frame "Orders"' }], differences: [{ expected: 'paid', actual: 'owed' }] },
  ]);
});
