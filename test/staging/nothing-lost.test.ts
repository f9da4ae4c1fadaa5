import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, symlink, truncate } from 'node:fs/promises';
import { get } from 'node:http';
import { expect } from '@playwright/test';
import { ROUND } from '../../replayer/triage/symptoms.ts';
import { serve as serveFolder } from '../../src/browser/targets/serve.ts';
import { readRecording, writeRecording } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { start, write } from '../cli/run.ts';
import { copiesOf, test } from '../support/product.ts';

const PAGE = `${['A', 'B', 'C'].map((name) => `<button onclick="fetch('/press'); out.textContent += FAULTY && '${name}' === 'A' ? '?' : '${name}'">${name}</button>`).join('')}<p id="out">-</p>`;

/** 16 tests of two steps, which is two batches. */
const PAIRS = '--criterion smoke --workers 1';
const inOut = (name) => test.info().outputPath('.guirip', name);
const progressOf = async (command) =>
  existsSync(inOut(`unfinished-${command}.json`))
    ? JSON.parse(await readFile(inOut(`unfinished-${command}.json`), 'utf8'))
    : {};

/** A route that stops answering, until `release`, as soon as the condition holds. The run then cannot end by itself. */
function stallWhen(condition) {
  let released = false;
  let onStall = () => {};
  const stalled = new Promise((resolve) => {
    onStall = resolve;
  });
  const route = async (response) => (!released && (await condition()) ? onStall() : response.end());
  const release = () => {
    released = true;
  };
  return { routes: { '/press': route }, stalled, release };
}

for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`after ${signal} the earlier recording is whole, and the same command goes on`, async ({ serve }) => {
    const stall = stallWhen(async () => (await progressOf('check')).tests > 0);
    const [golden, faulty] = [await serve(PAGE, stall.routes), await serve(PAGE, {}, true)];
    await write('.guirip/recording.jsonl', '{"format":"guirip-recording"} as it was');
    const line = `check ${golden.url} ${faulty.url} ${PAIRS} --json`;
    const child = start(line);
    await stall.stalled;
    expect(await guirip(`rip ${golden.url}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`Another run (process ${child.pid}`),
    });
    child.kill(signal);
    await once(child, 'close');
    expect(await readFile(inOut('recording.jsonl'), 'utf8')).toContain('as it was');
    expect(JSON.parse(await readFile(inOut('result.json'), 'utf8'))).toMatchObject({
      complete: false,
      findings: [{ kind: 'state' }],
    });

    const { tests: done } = await progressOf('check');
    stall.release();
    golden.requests.length = 0;
    const { json, stderr } = await guirip(line);
    expect(stderr).toContain('Going on where the last run stopped');
    expect(stderr).not.toContain('Ripping');
    expect(json).toMatchObject({
      complete: true,
      stats: { tests: 16 },
      findings: [{ steps: [{ label: 'click button "A"' }] }],
    });
    expect(golden.requests.filter((request) => request === 'GET /press').length).toBeLessThan(2 * (16 - done) + 8);
    expect((await readdir(inOut('.'))).sort()).toEqual(
      'backups candidate.jsonl digests.json findings junit.xml model.yaml recording.jsonl report.html result.json suite.yaml summary.md'.split(
        ' ',
      ),
    );
  });
}

test('a candidate that has changed since the stop is tested in full', async ({ serve }) => {
  const stall = stallWhen(async () => (await progressOf('check')).tests > 0);
  const golden = await serve(PAGE, stall.routes);
  const build = (script) =>
    write('new/index.html', `<!doctype html><title>Fixture</title>${PAGE.replaceAll('FAULTY', script)}`);
  await build('false');
  await write('new/press', '');
  const line = `check ${golden.url} new ${PAIRS} --json`;
  const child = start(line);
  await stall.stalled;
  child.kill('SIGKILL');
  await once(child, 'close');
  stall.release();
  // Only the very first test, A and then A, shows this.
  await build("out.textContent === '-A'");
  expect((await guirip(line)).json.findings).toMatchObject([
    { steps: [{ label: 'click button "A"' }, { label: 'click button "A"' }] },
  ]);
});

test('a run that has got another oracle since the stop starts anew', async ({ serve }) => {
  const stall = stallWhen(async () => (await progressOf('check')).tests > 0);
  const line = `check ${(await serve(PAGE, stall.routes)).url} ${PAIRS}`;
  const child = start(line);
  await stall.stalled;
  child.kill('SIGKILL');
  await once(child, 'close');
  stall.release();
  await write('oracle.mjs', 'export default () => []');
  await write('guirip.yaml', 'oracles: [oracle.mjs]');
  expect(await guirip(line)).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Going on') });
});

test('a browser that crashes is started again, and its test redone', async ({ serve }) => {
  let presses = 0;
  const crashing = (response) => {
    // The command's only child is its browser, which leads a process group.
    if (++presses === 12)
      process.kill(-execFileSync('pgrep', ['-P', String(child.pid)], { encoding: 'utf8' }), 'SIGKILL');
    response.end();
  };
  const [golden, same] = [await serve(PAGE, { '/press': crashing }), await serve(PAGE)];
  const child = start(`check ${golden.url} ${same.url} ${PAIRS}`);
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(presses).toBeGreaterThan(12);
  expect(JSON.parse(await readFile(inOut('result.json'), 'utf8'))).toMatchObject({
    flaky: [],
    stats: { tests: 16 },
    coverage: { pairs: { covered: 16 } },
  });
});

for (const [how, fail] of Object.entries({
  'refuses connections': (_, { socket }) => socket.server.close().closeAllConnections(),
  'leaves only its gateway': (response) => response.writeHead(502).end('Bad gateway'),
})) {
  test(`a server that ${how} in mid-run is exit 2`, async ({ serve }) => {
    let presses = 0;
    const page = (response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<!doctype html><title>Fixture</title>${PAGE.replaceAll('FAULTY', 'false')}`);
    const routes = {
      '/': (...args) => (presses > 4 ? fail : page)(...args),
      '/press': (...args) => (++presses > 4 ? fail(...args) : args[0].end()),
    };
    const [golden, dying] = [await serve(PAGE), await serve('', routes)];
    const { status, json } = await guirip(`check ${golden.url} ${dying.url} ${PAIRS} --json`);
    expect([status, json.error.message]).toEqual([2, expect.stringContaining(`${dying.url} does not answer`)]);
  });
}

test('so is an API on another port that goes down', async ({ serve }) => {
  let calls = 0;
  const answer = (response) => response.setHeader('access-control-allow-origin', '*').end();
  const dying = (response, { socket }) =>
    ++calls > 4 ? socket.server.close().closeAllConnections() : answer(response);
  const builds = [answer, dying].map(
    async (route) => (await serve(PAGE.replaceAll('/press', `${(await serve('', { '/press': route })).url}press`))).url,
  );
  const { status, json } = await guirip(`check ${(await Promise.all(builds)).join(' ')} ${PAIRS} --json`);
  expect([status, json.error.message]).toEqual([2, expect.stringContaining('ERR_CONNECTION_REFUSED')]);
});

test('a recording that is cut short, or of a newer version, is named', async () => {
  const header = (version) =>
    `${JSON.stringify({ format: 'guirip-recording', version, seed: 1, background: [], masks: [] })}\n{"tests":0}\n`;
  await write('.guirip/recording.jsonl', header(99));
  expect((await guirip('replay app')).stderr).toMatch(/recording.jsonl has format version 99.*Upgrade guirip/);
  await write('.guirip/recording.jsonl', header(1));
  await truncate(inOut('recording.jsonl'), header(1).length - 12);
  expect((await guirip('replay app')).stderr).toMatch(/recording.jsonl: it is cut short/);
});

test("a file that is not guirip's is not written over", async () => {
  await write('result.json', '{"mine": true}');
  await write('guirip.yaml', '');
  expect(await guirip('check app --out .')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("result.json is not guirip's"),
  });
  expect(await guirip('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('already exists') });
  expect((await readdir(test.info().outputPath())).sort()).toEqual(['guirip.yaml', 'result.json']);
});

test('a served folder gives out nothing outside itself', async () => {
  for (const path of ['app/index.html', 'app/sub/page.html']) await write(path, 'inside');
  for (const path of ['key.html', 'app.html', 'app-private/key.html']) await write(path, 'outside');
  await symlink('../key.html', test.info().outputPath('app/link.html'));
  await symlink('..', test.info().outputPath('app/up'));
  const { url, close } = await serveFolder(test.info().outputPath('app'));
  const bodyOf = async (path) => (await (await once(get(url, { path }), 'response'))[0].toArray()).join('');
  for (const path of [
    '/../key.html',
    '/%2e%2e/key.html',
    '/..%2fkey.html',
    '/../app-private/key.html',
    '/link.html',
    '/link',
    '/up/key.html',
  ])
    expect(await bodyOf(path)).not.toBe('outside');
  expect([await bodyOf('/'), await bodyOf('/sub/page')]).toEqual(['inside', 'inside']);
  close();
});

test('a replay goes over its passed tests again when a file that is loaded late has changed', async ({ serve }) => {
  let [word, isStalling] = ['A', false];
  const stall = stallWhen(async () => isStalling && (await progressOf('replay')).passed?.tests.length > 0);
  const late = (response) => response.setHeader('content-type', 'text/javascript').end(`export default '${word}'`);
  // Only the very first test, A and then A, loads it.
  const page = `${PAGE}<script>onclick = async () => out.textContent === '-AA' && (out.title = document.title = (await import('/late.js')).default)</script>`;
  const { url } = await serve(page, { ...stall.routes, '/late.js': late });
  await guirip(`rip ${url}`);
  await write('.guirip/suite.yaml', 'format: guirip-suite\nversion: 1\nrows: [[A, A], [B]]\n...\n');
  expect(await guirip(`record ${url} --workers 1`)).toMatchObject({ status: 0 });
  // A replay saves its progress after each round of tests.
  const recording = await readRecording(inOut('recording.jsonl'));
  const tests = [recording.tests[0], ...copiesOf(recording.tests[1], ROUND)];
  await writeRecording(inOut('recording.jsonl'), { ...recording, tests });
  isStalling = true;
  const child = start(`replay ${url} --workers 1`);
  await stall.stalled;
  child.kill('SIGKILL');
  await once(child, 'close');
  stall.release();
  word = 'B';
  expect(await guirip(`replay ${url} --workers 1`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Going on'),
  });
});
