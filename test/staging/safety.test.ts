import { once } from 'node:events';
import { chmod } from 'node:fs/promises';
import { createServer } from 'node:https';
import { chromium, expect } from '@playwright/test';
import { browserCandidates } from '../../src/browser/chromium/executable.ts';
import { record, rip } from '../../src/index.ts';
import { guirip, write } from '../cli/run.ts';
import { selfSigned } from '../support/certificate.ts';
import { test, UNHURRIED } from '../support/product.ts';
import { socketThat } from '../support/socket.ts';

const post = (name, path = `/${name}`) =>
  `<button onclick="fetch('${path}', { method: 'POST' }).catch(String)">${name}</button>`;
const writesIn = (requests) => [...new Set(requests.filter((request) => !request.startsWith('GET')))];
const reasons = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ event, reason }) => [/"(.*?)"/.exec(event)?.[1] ?? event, reason]));

test('a host that is not loopback gets no writes unless they are allowed', async ({ serve }) => {
  const { url, requests } = await serve(`${post('Save')}<button>Stay</button>`);
  // The name leads to loopback inside the browser, and is never looked up.
  const server = await chromium.launchServer({ executablePath: browserCandidates(false).find(Boolean) });
  const browser = server.process().spawnfile;
  await server.close();
  await write('browser', `#!/bin/sh\nexec ${browser} "$@" '--host-resolver-rules=MAP staging.test 127.0.0.1'\n`);
  await chmod(test.info().outputPath('browser'), 0o755);
  const ripWith = (flags) =>
    guirip(`rip ${url.replace('127.0.0.1', 'staging.test')} --workers 1 --json ${flags}`, {
      GUIRIP_BROWSER: test.info().outputPath('browser'),
    });

  expect(reasons((await ripWith('')).json)).toEqual({ Save: expect.stringContaining('--writes allow') });
  expect(writesIn(requests)).toEqual([]);
  expect((await ripWith('--reset true')).json.skipped).toEqual([]);
  expect(writesIn(requests)).toEqual(['POST /Save']);
});

test('blocking stops beacons, socket messages and links with a token, but no allowed write or token refresh', async ({
  serve,
}) => {
  const messages = [];
  const { url, requests } = await serve(
    `${post('Save')}${post('Search', '/api/search?q=a')}${post('Renew', '/auth/refresh')}<a href="/revert?csrf=abc">Revert</a>
    <button onclick="navigator.sendBeacon('/count')">Beacon</button><button onclick="socket.send('x')">Chat</button>
    <script>const socket = new WebSocket('/socket'); onpagehide = () => fetch('/left', { method: 'POST', keepalive: true })</script>`,
    { '/socket': socketThat(() => messages.push('x')) },
  );
  const model = await rip(url, { ...UNHURRIED, writes: 'block', allowWrites: 'POST /api/search' });
  expect(writesIn(requests).sort()).toEqual(['POST /api/search?q=a', 'POST /auth/refresh']);
  expect(requests.join()).not.toContain('revert');
  expect(messages).toEqual([]);
  expect(Object.keys(reasons(model))).toEqual(expect.arrayContaining(['Save', 'Revert', 'Chat', 'send POST /count']));
  expect(model.events.map(({ id }) => id)).toEqual(expect.arrayContaining(['click button "Beacon"', 'reload']));
});

test('a write that every page sends as it loads is listed, and bars no link or route', async ({ serve }) => {
  const { url } = await serve(`<a href="/next">Next</a><button onclick="track()">Tab</button>
    <script>const track = () => fetch('/track', { method: 'POST' }).catch(String); track()</script>`);
  expect(Object.keys(reasons(await rip(url, { ...UNHURRIED, writes: 'block' })))).toEqual(['send POST /track']);
});

test('the account is neither deleted nor given another password, unless the config includes that', async ({
  serve,
}) => {
  const { url, requests } = await serve(`${post('Delete my account', '/one')}
    <button onclick="fetch('/api/me', { method: 'DELETE' }).catch(String)">Leave us</button>
    <form method="post" action="/two"><input type="password" aria-label="New password"><button>Apply</button></form>`);
  const { Apply, ...others } = reasons(await rip(url, UNHURRIED));
  expect([Apply, others['Leave us'], others['Delete my account']]).toEqual(
    Array(3).fill(expect.stringContaining('"allowEvents"')),
  );
  expect(writesIn(requests)).toEqual([]);
  await rip(url, { ...UNHURRIED, allowEvents: ['Apply', 'Leave us'] });
  expect(writesIn(requests).sort()).toEqual(['DELETE /api/me', 'POST /two']);
});

test('the config widens and narrows the scope', async ({ serve }) => {
  const [docs, tracker] = [await serve('<button>Read</button>'), await serve('')];
  const { url, requests } = await serve(
    `<a href="${docs.url}">Docs</a> <a href="/admin/users">Admin</a><script src="${tracker.url}t.js"></script>`,
  );
  const scope = { origins: [docs.url], excludeUrls: ['/admin*'], blockThirdParties: true };
  const model = await rip(url, { ...UNHURRIED, scope });
  expect(model.events.map(({ widget }) => widget)).toContain('button "Read"');
  expect(reasons(model)).toEqual({ Admin: 'the config excludes its address' });
  expect([tracker.requests, requests.filter((request) => request.includes('admin'))]).toEqual([[], []]);
});

test('a 429 is waited out, and its test redone', async ({ serve }) => {
  const times = [];
  const limited = (response) =>
    (times.push(Date.now()) === 2 ? response.writeHead(429, { 'retry-after': '2' }) : response).end();
  const { url } = await serve(
    `<button onclick="fetch('/api').then(({ status }) => (out.textContent = status))">Load</button><p id="out">-</p>`,
    { '/api': limited },
  );
  const { recording } = await record(url, { ...UNHURRIED, criterion: 'events' });
  expect(recording.tests[0].observations[1].state.map(({ text }) => text)).toContain('200');
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(2000);
});

test('the rate of requests is capped', async ({ serve }) => {
  const times = [];
  const counted = (response) => response.end(String(times.push(Date.now())));
  const { url } = await serve(`<button onclick="for (let n = 0; n < 6; n++) fetch('/api?' + n)">Load</button>`, {
    '/api': counted,
  });
  await rip(url, { ...UNHURRIED, http: { requestsPerSecond: 4 } });
  // Five gaps of 250 ms, less what a late first arrival takes from them.
  expect(times[5] - times[0]).toBeGreaterThan(900);
});

test('a self-signed certificate is refused, with the way to accept it', async () => {
  const server = createServer(await selfSigned(), (_, response) =>
    response.setHeader('content-type', 'text/html').end('<button>Go</button>'),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `https://127.0.0.1:${server.address().port}/`;
  await expect(rip(url, UNHURRIED)).rejects.toThrow(/ERR_CERT_AUTHORITY_INVALID.*ignoreCertificateErrors/);
  expect((await rip(url, { ...UNHURRIED, http: { ignoreCertificateErrors: true } })).events).toHaveLength(2);
  server.close();
});

test('builds may differ in their prefix, and redirect to their canonical address', async ({ serve }) => {
  const page = (response) => response.setHeader('content-type', 'text/html').end('<a href="help">Help</a>');
  const to = (location) => (response) => response.writeHead(301, { location }).end();
  const under = (prefix) => serve('Help', { [prefix]: to(`${prefix}/`), [`${prefix}/`]: page });
  const [golden, moved] = [await under('/v1'), await under('/next/app')];
  const front = await serve('', { '/': to(`${moved.url}next/app`) });
  const targets = `${golden.url.replace('http://', '')}v1 ${front.url}`;
  expect((await guirip(`check ${targets} --criterion events --workers 1 --json`)).json).toMatchObject({
    findings: [],
    coverage: { events: { covered: 3 } },
  });
});

test('an access key is left alone with its widget', async ({ serve }) => {
  const { url, requests } = await serve(
    `<a href="/wipe" accesskey="w">Wipe</a> <a href="/help" accesskey="h">Help</a>`,
  );
  const { events } = await rip(url, { ...UNHURRIED, exclude: 'Wipe' });
  expect(events.map(({ id }) => id)).toContain('press Alt+h in link "Help" to /help');
  expect(requests).not.toContain('GET /wipe');
});
