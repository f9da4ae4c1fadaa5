import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';
import { browserCandidates } from '../../src/browser/chromium/executable.ts';
import { record, replay } from '../../src/index.ts';
import { test as withInstance } from '../support/site.ts';

const CLI = createRequire(import.meta.url).resolve('@playwright/test/cli');
const PAGE = `<button onclick="fetch('/seen')">Look</button>
  <button onclick="Object.assign(document.createElement('a'), { href: 'data:,' + FAULTY, download: 'a.txt' }).click()">Get</button>`;

const test = withInstance.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  startServer: async ({}, use) => {
    const [before, installed] = [process.env.GUIRIP_BROWSER, browserCandidates(false).find(Boolean)];
    if (installed) process.env.GUIRIP_BROWSER = installed;
    const servers = [];
    await use(async () => {
      const server = spawn(process.execPath, [CLI, 'run-server', '--unsafe', '--host', '127.0.0.1', '--port', '0']);
      servers.push(server);
      const [url] = /ws:\S+/.exec(await once(server.stdout, 'data'));
      return { url, kill: () => server.kill('SIGKILL') };
    });
    for (const server of servers) server.kill();
    if (before === undefined) delete process.env.GUIRIP_BROWSER;
  },
});

test('tests run on Playwright servers, and those of one that dies are redone', async ({ serve, startServer }) => {
  const [doomed, other] = await Promise.all([startServer(), startServer()]);
  const options = { connect: [doomed.url, other.url], workers: 2, budget: '1h' };
  const suite = { rows: [...Array(8).fill(['Look', 'Look']), ['Get']] };
  const { recording } = await record((await serve(PAGE)).url, { ...options, suite });

  let seen = 0;
  const routes = { '/seen': (response) => response.end(++seen === 6 ? String(doomed.kill()) : '') };
  const candidate = await serve(PAGE, routes, true);
  const { findings, flaky, stats } = await replay(candidate.url, recording, options);
  expect([findings.map(({ summary }) => summary), flaky, stats.tests]).toEqual([
    ['text of download "a.txt": expected "false", got "true"'],
    [],
    9,
  ]);

  await expect(replay(candidate.url, recording, { connect: [`${doomed.url}secret`] })).rejects.toThrow(
    /^The Playwright server ws:\/\/127.0.0.1:\d+ gave no browser (?!.*secret)/,
  );
});

test('an API that goes down is no finding on a Playwright server either', async ({ serve, startServer }) => {
  const answer = (response) => response.setHeader('access-control-allow-origin', '*').end();
  const build = async (route) => {
    const { url } = await serve('', { '/seen': route });
    return (await serve(PAGE.replace('/seen', `${url}seen`))).url;
  };
  const options = { connect: [(await startServer()).url], workers: 1 };
  const { recording } = await record(await build(answer), { ...options, suite: { rows: [['Look', 'Look', 'Look']] } });

  let calls = 0;
  const dying = (response, { socket }) =>
    ++calls > 1 ? socket.server.close().closeAllConnections() : answer(response);
  await expect(replay(await build(dying), recording, options)).rejects.toMatchObject({
    code: 'bad-target',
    message: expect.stringContaining('ERR_SOCKS_CONNECTION'),
  });
});
