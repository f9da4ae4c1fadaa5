import { expect } from '@playwright/test';
import { check, record, replay } from '../../src/index.ts';
import { foundIn, test as product, UNHURRIED } from '../support/product.ts';
import { API, pageOf, QUIET, SEEN } from './timing-cases.ts';

/** The default plan has nothing to add on these pages, and would take most of the time. */
const SEARCH = { criterion: undefined, aim: false, exclude: ['reload'] };

/** Trying keys in a field would take most of the time. */
const optionsFor = (html) => (html.includes('<input') ? { exclude: ['reload', 'press *', 'clear *'] } : {});

const test = product.extend({
  search: ({ compare }, use) =>
    use((html, options = {}) => compare(pageOf(html), { ...SEARCH, ...optionsFor(html), ...options }, API)),
});

const [DOUBLE_SUBMIT] = SEEN['a double submit with no sign on the page'];
const [SILENT_ERROR] = SEEN['an error that is no longer shown'];

for (const [name, [html, steps, summary]] of Object.entries(SEEN))
  test(`${name} is found`, async ({ search }) => {
    const { found, flaky } = await search(html);
    expect(found).toEqual([[...steps, summary instanceof RegExp ? expect.stringMatching(summary) : summary]]);
    expect(flaky).toEqual([]);
  });

for (const [name, html] of Object.entries(QUIET))
  test(`${name} raises nothing`, async ({ search }) => {
    const { found, flaky, masks, coverage } = await search(html);
    expect([found, flaky, masks]).toEqual([[], [], []]);
    expect(coverage.timing.total).toBeGreaterThan(0);
  });

test('where writes are blocked, a double submit is found and the server gets neither', async ({ search }) => {
  const { found, requests } = await search(`${DOUBLE_SUBMIT}<button onclick="out.append('!')">Other</button>`, {
    writes: 'block',
  });
  expect(found).toEqual([
    [
      'click button "Order" with POST /api left unanswered',
      'click button "Order"',
      'with POST /api left unanswered: unexpected request "POST /api"',
    ],
  ]);
  expect(requests.filter((request) => request.startsWith('POST'))).toEqual([]);
});

test('a failed request never reaches the server, and a held one does at once', async ({ drive }) => {
  let calls = 0;
  const run = await drive(pageOf(SILENT_ERROR), { '/a': (response) => response.end(`Reply ${++calls}`) });
  const load = (fate) => ({ gesture: 'click', widget: 'button "Load"', disruption: { request: 'GET /a', fate } });
  const { texts, last } = await run(load('server error'), load('lost connection'), load('held'), 'Load', {
    gesture: 'release',
  });
  expect(texts.flat()).toEqual(['Idle', 'Failed', 'Failed', 'Failed', 'Reply 2', 'Reply 1']);
  expect([calls, last.crashes]).toEqual([2, []]);
});

test('held replies are released in the order of their requests, whichever came first', async ({ drive }) => {
  const waiting = [];
  const routes = {
    '/api': (response, { url }) => {
      if (url.endsWith('1')) waiting.push(response);
      else response.end('2', () => waiting[0].end('1'));
    },
  };
  const html = `<button onclick="[1, 2].forEach((n) => get('/api?' + n).then((text) => out.append(text)))">Load</button>`;
  const run = await drive(pageOf(html), routes);
  const held = { gesture: 'click', widget: 'button "Load"', disruption: { request: 'GET /api?1', fate: 'held' } };
  expect((await run(held, { gesture: 'release' })).texts.flat()).toEqual(['Idle', 'Idle', 'Idle12']);
});

test("a request's time limit goes by the page's clock", async ({ drive }) => {
  const html = `<button onclick="get('/a', { signal: AbortSignal.timeout(3000) }).catch(({ name }) => (out.textContent = name))">Load</button>`;
  const run = await drive(pageOf(html), API);
  const held = { gesture: 'click', widget: 'button "Load"', disruption: { request: 'GET /a', fate: 'held' } };
  expect((await run(held, { gesture: 'wait' })).texts.flat()).toEqual(['Idle', 'Idle', 'TimeoutError']);
});

test('with one target, only a crash counts', async ({ serve }) => {
  const html = `${SILENT_ERROR}<button onclick="get('/b').catch(() => null.x)">More</button>`;
  const { url } = await serve(pageOf(html), API);
  const saysFailed = ({ state }) =>
    state
      .filter(({ text }) => text === 'Failed')
      .map(({ place }) => ({ kind: 'state', widget: 'text', place, property: 'failed' }));
  const { result } = await check(url, undefined, { ...UNHURRIED, ...SEARCH, oracles: [saysFailed] });
  expect(foundIn(result)).toEqual([
    ['click button "More" with a server error for GET /b', expect.stringContaining('exception: TypeError')],
  ]);
});

test('a recording with its backend replays them with no server, unless timing is off', async ({ serve }) => {
  const html = pageOf(`${SILENT_ERROR}${DOUBLE_SUBMIT}`);
  const { recording, model } = await record((await serve(html, API)).url, {
    ...UNHURRIED,
    ...SEARCH,
    backend: 'recorded',
  });
  const candidate = await serve(html, {}, true);
  expect(model.timing).toContain('click button "Load" with a server error for GET /a');
  const summaries = async (options) =>
    (await replay(candidate.url, recording, { ...UNHURRIED, ...options })).findings
      .map(({ summary }) => summary)
      .sort();
  expect(await summaries({})).toEqual([
    'with a server error for GET /a: text: expected "Failed", got "Idle"',
    'with the reply to POST /api held back: unexpected request "POST /api"',
  ]);
  expect(candidate.requests.filter((request) => /\/a/.test(request))).toEqual([]);
  expect(await summaries({ timing: false })).toEqual([]);
});

test('recording again with the stored suite keeps the timing tests, unless timing is off', async ({ serve }) => {
  const { url } = await serve(pageOf(SILENT_ERROR), API);
  const timingTests = async (options = {}) => {
    const { recording } = await record(url, {
      ...UNHURRIED,
      ...SEARCH,
      out: test.info().outputPath('out'),
      ...options,
    });
    return recording.tests.map(({ steps }) => steps).filter((steps) => steps.some(({ disruption }) => disruption));
  };
  const first = await timingTests();
  expect(first).not.toEqual([]);
  expect(await timingTests()).toEqual(first);
  expect(await timingTests({ timing: false })).toEqual([]);
});

test('with timing off, no request is disrupted', async ({ search }) => {
  const { found, coverage } = await search(SILENT_ERROR, { timing: false });
  expect([found, coverage.timing]).toEqual([[], undefined]);
});

test('a held read is told from a write to the same address, and a redirect is no call of its own', async ({
  drive,
}) => {
  const writes = [];
  const routes = {
    '/old': (response) => response.writeHead(302, { location: '/a' }).end(),
    '/a': API['/a'],
    '/api': (response, { method }) => (method === 'POST' ? writes.push(response) : response.end('read')),
    '/b': (response) => response.end('', () => writes[0].end('written')),
  };
  const html = `<button onclick="[post(''), get('/api')].forEach((reply) => reply.then((text) => out.append(text))); get('/old'); get('/b')">Load</button>`;
  const run = await drive(pageOf(html), routes);
  const held = { gesture: 'click', widget: 'button "Load"', disruption: { request: 'GET /api', fate: 'held' } };
  const { texts, background, views } = await run(held, { gesture: 'release' });
  expect([texts.flat(), background]).toEqual([['Idle', 'Idlewritten', 'Idlewrittenread'], []]);
  expect(views[1].calls.sort()).toEqual(['GET /api', 'GET /b', 'GET /old', 'POST /api']);
});

test('a long wait runs a countdown to its end', async ({ drive }) => {
  const html = `<button onclick="let left = 300; const id = setInterval(() => (out.textContent = --left || (clearInterval(id), 'Over')), 1000)">Go</button>`;
  const run = await drive(pageOf(html));
  expect((await run('Go', { gesture: 'wait', value: '10m' })).texts.at(-1)).toEqual(['Over']);
});

test('an excluded wait is not taken, and no step follows one that ends a test', async ({ search }) => {
  const [html] = SEEN['an autosave that no longer fires'];
  const toast = `<button onclick="setTimeout(() => 0, 3000)">Toast</button>`;
  expect((await search(html + toast, { exclude: ['reload', 'wait'] })).found).toEqual([]);
  expect((await search(html, { constraints: { Edit: { ends: true } } })).found).toEqual([]);
});
