import { expect } from '@playwright/test';
import { check, record, rip } from '../../src/index.ts';
import { filesIn, guirip, write } from '../cli/run.ts';
import { LOGIN, membersOnly, PASSWORD } from '../support/members.ts';
import { test, UNHURRIED } from '../support/product.ts';

const LOAD = `<button onclick="fetch('/api').then(({ status }) => (out.textContent = status))">Load</button><p id="out">-</p>`;
const EACH_EVENT = { ...UNHURRIED, criterion: 'events' };
const ids = ({ events }) => events.map(({ id }) => id);

test('each build is logged in to once, and no secret is in any output', async ({ serve }) => {
  const html = `<p>Key TOKEN</p><a href="/?csrf_token=TOKEN&amp;tab=2">Tab</a><p id="out">-</p>
    <button onclick="fetch('/api?auth=TOKEN', { method: 'POST', body: JSON.stringify({ note: '${PASSWORD}', head: 'side-Gate-9' }) });
      if (FAULTY) throw new Error('Bad key TOKEN')">Send</button>`;
  const [golden, faulty] = [membersOnly(html), membersOnly(html)];
  const urls = [(await serve('', golden.routes)).url, (await serve('', faulty.routes, true)).url];
  await write(
    'guirip.yaml',
    `
login:
  steps:
    - fill:
        Name: member
        password: \${SITE_PASSWORD}
    - click: sign in
http:
  headers: { x-gate: side-Gate-9 }`,
  );
  const { stdout, stderr, json } = await guirip(`check ${urls.join(' ')} --criterion events --workers 1 --json`, {
    SITE_PASSWORD: PASSWORD,
  });
  expect(json.findings.map(({ summary }) => summary)).toEqual(['exception: Error: Bad key _hidden_']);
  expect([golden.tokens.length, faulty.tokens.length]).toEqual([1, 1]);

  const files = await filesIn('.guirip');
  expect(Object.keys(files)).toEqual([
    'candidate.jsonl',
    'digests.json',
    `findings/${json.findings[0].id}.Spec.ts`,
    ...['junit.xml', 'model.yaml', 'recording.jsonl', 'report.html', 'result.json', 'suite.yaml', 'summary.md'],
  ]);
  // This name, in the report's script, happens to hold a word of the password.
  const outputs = [stdout, stderr, ...Object.values(files)].join().replaceAll('HTMLAnchorElement', '');
  for (const secret of [PASSWORD, 'Anchor', 'side-Gate-9', ...golden.tokens, ...faulty.tokens])
    expect(outputs).not.toContain(secret);
});

test('a value that the server keeps for one login is noise', async ({ serve }) => {
  const urls = [];
  for (const build of [1, 2]) {
    const { routes, tokens, tokenOf } = membersOnly(
      `<button onclick="fetch('/code').then(async (reply) => (out.textContent = await reply.text()))">Enrol</button><p id="out">-</p>`,
    );
    const code = (response, request) => response.end(`Enter ${build}40${tokens.indexOf(tokenOf(request))}`);
    urls.push((await serve('', { ...routes, '/code': code })).url);
  }
  const { result } = await check(...urls, { ...EACH_EVENT, login: LOGIN });
  expect([result.findings, result.flaky, result.masks.map(({ place }) => place)]).toEqual([[], [], ['#out']]);
});

test('a lost login is made again, and its test redone', async ({ serve }) => {
  const { routes, sessions, tokens } = membersOnly(LOAD);
  let calls = 0;
  const expiring = (...args) => {
    if (++calls === 2) sessions.clear();
    routes['/api'](...args);
  };
  const { url } = await serve('', { ...routes, '/api': expiring });
  const { recording } = await record(url, { ...EACH_EVENT, login: LOGIN });
  expect(tokens).toHaveLength(2);
  expect(recording.tests[0].observations[1].state.map(({ text }) => text)).toContain('200');
});

test('an event that logs out without saying so is found out, and left alone', async ({ serve }) => {
  const { routes, sessions } = membersOnly(`<a href="/finish">Finish</a>${LOAD}`);
  const finish = (response) => {
    sessions.clear();
    response.writeHead(303, { location: '/' }).end();
  };
  const { skipped } = await rip((await serve('', { ...routes, '/finish': finish })).url, {
    ...UNHURRIED,
    login: LOGIN,
  });
  expect(skipped).toEqual([{ event: 'click link "Finish" to /finish', reason: 'it would log out' }]);
});

test('a rip that sees only a login page is refused, and so is a wrong password', async ({ serve }) => {
  const { url } = await serve('', membersOnly(LOAD).routes);
  await expect(rip(url, UNHURRIED)).rejects.toThrow(/shows a login page.*--storage-state/);
  expect(ids(await rip(url, { ...UNHURRIED, login: { needed: false } }))).toContain('click button "Sign in"');
  const wrong = { steps: [{ fill: { Password: 'not this one' } }, { press: 'Enter' }] };
  await expect(rip(url, { ...UNHURRIED, login: wrong })).rejects.toThrow(/was refused/);
  const misspelt = { steps: [{ fill: { Pasword: PASSWORD } }] };
  await expect(rip(url, { ...UNHURRIED, login: misspelt })).rejects.toThrow(
    /step 1 failed: \/ shows no "Pasword"; the nearest is "Password"/,
  );
});

test('a storage state holds in every test, and is refused once it has expired', async ({ serve }) => {
  const { routes, sessions } = membersOnly(
    `<button onclick="localStorage.theme = 'other'" id="b"></button><script>b.textContent = localStorage.theme</script>`,
  );
  const { url } = await serve('', routes);
  sessions.add('saved');
  const state = {
    cookies: [{ name: 'sid', value: 'saved', domain: '127.0.0.1', path: '/' }],
    origins: [{ origin: 'http://127.0.0.1:1', localStorage: [{ name: 'theme', value: 'dark' }] }],
  };
  await write('state.json', JSON.stringify(state));
  const options = { ...EACH_EVENT, storageState: test.info().outputPath('state.json') };
  const { recording } = await record(url, options);
  expect(new Set(recording.tests.map(({ observations }) => observations[0].state.at(-1).name))).toEqual(
    new Set(['dark']),
  );
  sessions.clear();
  await expect(record(url, options)).rejects.toThrow(/does not hold.*Save .*state.json anew/);
});

test('a module logs in through another origin, with writes blocked', async ({ serve }) => {
  const { routes, sessions, tokenOf } = membersOnly(LOAD);
  const provider = await serve(
    '<form method="post" action="/verify"><input type="password" name="code"><button>Go</button></form>',
    {
      '/verify': (response) => response.writeHead(303, { location: `${url}callback` }).end(),
    },
  );
  const { url } = await serve('', {
    ...routes,
    '/': (response, request) =>
      sessions.has(tokenOf(request))
        ? routes['/'](response, request)
        : response.writeHead(302, { location: provider.url }).end(),
    '/callback': (response) => {
      sessions.add('granted');
      response.writeHead(303, { 'set-cookie': 'sid=granted', location: '/' }).end();
    },
  });
  await write(
    'login.mjs',
    `export default async (page, url) => {
    await page.goto(url);
    await page.locator('input').fill('open sesame');
    await page.getByRole('button').click();
    await page.waitForURL(url);
  }`,
  );
  const model = await rip(url, {
    ...UNHURRIED,
    writes: 'block',
    login: { module: test.info().outputPath('login.mjs') },
  });
  expect(ids(model)).toEqual(['click button "Load"', 'reload']);
});

test('basic auth and extra headers go to the target alone', async ({ serve }) => {
  const seen = [];
  const other = await serve('', {
    '/pixel': (response, { headers }) => {
      seen.push([headers.authorization, headers['x-gate']]);
      response.end();
    },
  });
  const gated =
    (answer) =>
    (response, { headers }) =>
      headers.authorization === `Basic ${btoa('stage:gate word')}` && headers['x-gate'] === 'open-up'
        ? answer(response)
        : response.writeHead(401, { 'www-authenticate': 'Basic' }).end('No');
  const { url } = await serve('', {
    '/': gated((response) =>
      response.setHeader('content-type', 'text/html').end('<img src="/away"><body><script src="/app.js"></script>'),
    ),
    '/app.js': gated((response) => response.end('document.write("<button>Go</button>")')),
    '/away': gated((response) => response.writeHead(302, { location: `${other.url}pixel` }).end()),
  });
  await expect(rip(url, UNHURRIED)).rejects.toThrow(/answers 401.*http.credentials/);
  const headers = { 'x-gate': 'open-up' };
  expect(
    ids(await rip(url, { ...UNHURRIED, http: { headers, credentials: { username: 'stage', password: 'gate word' } } })),
  ).toContain('click button "Go"');
  expect(ids(await rip(url.replace('//', '//stage:gate%20word@'), { ...UNHURRIED, http: { headers } }))).toContain(
    'click button "Go"',
  );
  expect(new Set(seen.flat())).toEqual(new Set([undefined]));
});

test('entries and set-up steps give the start state', async ({ serve }) => {
  const html = `<input aria-label="Title"><button onclick="tools.hidden = false">Open</button><button id="tools" hidden>Print</button>`;
  const hidden = (response, _, faulty) =>
    response.setHeader('content-type', 'text/html').end(`<button onclick="textContent = ${faulty}">Audit</button>`);
  const [golden, faulty] = [await serve(html, { '/audit': hidden }), await serve(html, { '/audit': hidden }, true)];
  const setup = [{ fill: { Title: 'Plan' } }, { click: 'Open' }];
  const { model, result } = await check(golden.url, faulty.url, { ...EACH_EVENT, setup, entries: ['/audit'] });
  expect(model.initial).toContain('click button "Print"');
  expect(result.findings.map(({ steps }) => steps.map(({ label }) => label))).toEqual([
    ['go to /audit', 'click button "Audit"'],
  ]);
});

test("where the login outlives the server's session, each test gets a session of its own", async ({ serve }) => {
  const visits = new Map();
  const home = (response, { headers: { cookie = '' } }) => {
    const session = /session=(\d+)/.exec(cookie)?.[1] ?? String(visits.size);
    visits.set(session, (visits.get(session) ?? 0) + 1);
    const isMember = cookie.includes('member=');
    // As some servers do, it renews the login's cookie whenever that is used.
    const cookies = [`session=${session}`, ...(isMember ? [`member=${Math.random()}`] : [])];
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': cookies.map((one) => `${one}; HttpOnly`) });
    response.end(isMember ? `<button>Desk</button><p>Visit ${visits.get(session)}` : '<a href="/enter">Log in</a>');
  };
  const enter = (response) => response.writeHead(303, { 'set-cookie': 'member=1; HttpOnly', location: '/' }).end();
  const { url } = await serve('', { '/': home, '/enter': enter });
  const { recording } = await record(url, { ...EACH_EVENT, login: { steps: [{ click: 'Log in' }] } });
  expect(recording.tests.map(({ observations }) => observations[0].state.at(-1).text)).toEqual(['Visit 1', 'Visit 1']);
});
