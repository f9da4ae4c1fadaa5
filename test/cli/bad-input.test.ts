import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '@playwright/test';
import { guirip } from './in-process.ts';
import { guirip as spawned, write } from './run.ts';

async function expectRefusal(line: string, code: string, words: RegExp, env?: NodeJS.ProcessEnv) {
  const { status, json, stderr } = await (env ? spawned : guirip)(`${line} --json`, env);
  expect(json).toEqual({ error: { code, message: expect.stringMatching(words) } });
  expect(stderr.split('\n').filter((line) => !line.endsWith('…'))).toEqual([`guirip: ${json.error.message}`, '']);
  expect(status).toBe(2);
}

test('a target that answers 404, and one that is down', async () => {
  const server = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    await expectRefusal(`check ${url}`, 'bad-target', /answers 404/);
  } finally {
    await once(server.close(), 'close');
  }
  await expectRefusal(`check ${url}`, 'bad-target', /does not answer.*Start the app's server/);
});

test('a page with no events', async () => {
  await write('app/index.html', '<p>Nothing to do here');
  await expectRefusal('check app app --workers 1', 'no-events', /app/);
});

test('a missing browser', async () => {
  await write('app/index.html', '<button>Go</button>');
  await expectRefusal('check app', 'no-browser', /GUIRIP_BROWSER/, { GUIRIP_BROWSER: 'no-such-browser' });
});

test('an --out that is a file', async () => {
  await write('taken', '');
  await expectRefusal('check app --out taken', 'bad-option', /"taken".*--out/);
});

test('a mistake in the config', async () => {
  await write('guirip.yaml', 'sead: 2');
  await expectRefusal('check app', 'bad-config', /guirip\.yaml:1.*"seed"/);
});

const MISTAKES = [
  ['check missing', 'bad-target', /no folder "missing"/],
  ['check app --criterion pairs', 'bad-option', /'pairs' is invalid.*t-cover/],
  ['check app --budget 90', 'bad-option', /such as 90s/],
  ['check app --workers 0', 'bad-option', /from 1 to 64/],
  ['check app --bugdet 9s', 'bad-option', /Did you mean --budget/],
  ['check', 'bad-config', /guirip init.*guirip check <golden>/],
  ['chek app', 'bad-option', /Did you mean check/],
  ['generate --events a,b,a', 'bad-option', /"a" only once/],
  ['generate', 'bad-file', /model\.yaml.*guirip rip/],
  ['replay app', 'bad-file', /recording\.jsonl.*guirip record/],
  ['diff a b', 'bad-file', /no snapshot or recording at "a"/],
] as const;

for (const [line, code, words] of MISTAKES) {
  test(`guirip ${line}`, () => expectRefusal(line, code, words));
}

test('help that was asked for is a success, and no command is not', async () => {
  expect(await spawned('check --help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--budget'),
    stderr: '',
  });
  expect(await spawned('')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('Commands:') });
});
