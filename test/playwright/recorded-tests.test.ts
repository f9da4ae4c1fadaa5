import { once } from 'node:events';
import { createServer } from 'node:https';
import { expect } from '@playwright/test';
import { guirip, write } from '../cli/run.ts';
import { selfSigned } from '../support/certificate.ts';
import { outcomesOf, playwright } from '../support/playwright.ts';
import { test } from '../support/site.ts';

const PAGE = `<button onclick="out.textContent = FAULTY ? 'Lost' : 'Saved'">Save</button>
  <button onclick="out.textContent = 'Empty'">Wipe</button><p id="out"></p>`;

const ENTRY = new URL('../../dist/src/playwright.js', import.meta.url);

const SPEC = `import { expect, test } from '@playwright/test';
  import { recordedTests } from '${ENTRY}';
  recordedTests(test);
  test('the project has tests of its own', async ({ page }) => {
    await page.goto('/');
    await expect(page.getByText('Save')).toBeVisible();
  });`;

test("a recording runs as tests of the user's own Playwright project, in shards too", async ({ serve }) => {
  const [golden, candidate] = [(await serve(PAGE)).url, (await serve(PAGE, {}, true)).url];
  await guirip(`record ${golden} --criterion events --workers 1`);
  await write('tests/gui.spec.mjs', SPEC);

  for (const shard of ['1/2', '2/2']) {
    const flags = ['--trace', 'retain-on-failure', '--reporter', 'json,blob', '--shard', shard];
    expect(await playwright('tests', { golden, candidate }, ...flags)).toHaveLength(4);
  }
  const outcomes = await outcomesOf('merge-reports', '--reporter', 'json', 'blobs');
  expect(
    outcomes
      .filter(({ build }) => build === 'golden')
      .map(({ title, status }) => [title, status])
      .sort(),
  ).toEqual([
    ['click button "Save"', 'passed'],
    ['click button "Wipe"', 'passed'],
    ['reload', 'passed'],
    ['the project has tests of its own', 'passed'],
  ]);
  expect(outcomes.filter(({ status }) => status !== 'passed')).toEqual([
    expect.objectContaining({
      title: 'click button "Save"',
      build: 'candidate',
      error: expect.stringContaining('text: expected "Saved", got "Lost"'),
      attachments: expect.arrayContaining(['image/webp', 'application/zip']),
    }),
  ]);
});

test("the project's ways into the app apply, and its looks do not", async () => {
  const page = `<style>@media (prefers-color-scheme: dark) or (pointer: coarse) { button { color: red } }</style>
    <button onclick="remove()">Go</button>`;
  const server = createServer(await selfSigned(), ({ headers }, response) => {
    if (headers.authorization !== `Basic ${btoa('ada:lovelace')}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const isMember = headers['x-gate'] === 'open' && headers.cookie === 'sid=saved';
    response.setHeader('content-type', 'text/html').end(isMember ? page : 'Members only');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const golden = `https://127.0.0.1:${server.address().port}/`;
  const credentials = { username: 'ada', password: 'lovelace' };
  const storageState = { cookies: [{ name: 'sid', value: 'saved', domain: '127.0.0.1', path: '/' }], origins: [] };
  const http = { credentials, headers: { 'x-gate': 'open' }, ignoreCertificateErrors: true };
  await write('recording.yaml', JSON.stringify({ http, storageState, exclude: ['reload'], workers: 1 }));
  await guirip(`record ${golden} --criterion events --config recording.yaml`);

  const use = {
    httpCredentials: credentials,
    extraHTTPHeaders: http.headers,
    ignoreHTTPSErrors: true,
    storageState,
    colorScheme: 'dark',
    hasTouch: true,
  };
  await write(
    'tests/gui.spec.mjs',
    `import { test } from '@playwright/test';
    import { recordedTests } from '${ENTRY}';
    test.use(${JSON.stringify(use)});
    recordedTests(test);`,
  );
  expect(await playwright('tests', { golden })).toMatchObject([
    { title: 'click button "Go"', status: 'passed', error: undefined },
  ]);
  server.close();
});
