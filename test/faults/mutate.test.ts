import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { mutate } from '../../src/api/mutate.ts';
import { Job } from '../../src/api/run/job.ts';
import { measuredPool, mutantRunnerFor } from '../../src/api/run/seeding.ts';
import { record } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { write } from '../cli/run.ts';
import { UNHURRIED } from '../support/product.ts';
import { test } from '../support/site.ts';

const script = (text: string) => (response) => response.setHeader('content-type', 'text/javascript').end(text);
const sha = (text: string) => `sha256-${createHash('sha256').update(text).digest('base64')}`;
const EVENTS = { ...UNHURRIED, criterion: 'events' };

const APP = `let n = 0;
up.onclick = () => (out.textContent = n < 5 ? n + 2 : n);
tag.onclick = () => (out.textContent = 'tagged');
function unused() { return 7 }`;
const PAGE = '<button id="up">Up</button><button id="tag">Tag</button><p id="out"></p><script src="/app.js"></script>';

const lines = ({ mutants }) =>
  mutants.map(({ place, replacement, status }) => `${place.file}:${place.start.line} ${replacement} ${status}`);

test('pruning gives the verdicts of running every test on every mutant, and no mutant kills nothing', async ({
  serve,
}) => {
  const { url } = await serve(PAGE, { '/app.js': script(APP) });
  const { recording } = await record(url, EVENTS);
  const { mutation } = await mutate(url, { ...UNHURRIED, recording, matrix: true });
  expect(new Set(mutation.mutants.map(({ status }) => status))).toEqual(new Set(['Killed', 'Survived', 'NoCoverage']));
  expect(mutation.counts.uninfected).toBeGreaterThan(0);

  await using job = await Job.replaying(recording, UNHURRIED);
  const mutantRunner = mutantRunnerFor(job, await job.open(url), {});
  await measuredPool(job, mutantRunner, recording.tests, {});
  const killersOf = async (mutant) => {
    const kills = await Promise.all(recording.tests.map((one) => mutantRunner.tryMutant(one, mutant)));
    return kills.flatMap((kill, index) => (kill ? String(index + 1) : []));
  };
  expect(await killersOf(undefined)).toEqual([]);
  for (const mutant of mutation.mutants)
    expect([mutant.id, await killersOf(mutant)]).toEqual([mutant.id, mutant.killedBy.toSorted()]);
});

test('inline scripts, modules, workers and later pages are mutated, whatever the policy and the hashes', async ({
  serve,
}) => {
  const [inline, module] = ["a.textContent = 'inline'", "b.textContent = 'module'"];
  const policy = `script-src '${sha(inline)}' '${sha(module)}' 'self'`;
  const html = (body: string) => (response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy }).end(body);
  const { url } = await serve('', {
    '/': html(`<p id="a"></p><p id="b"></p><a href="/next">Next</a><script>${inline}</script>
      <script type="module" src="/module.js" integrity="${sha(module)}"></script><script src="/odd.js"></script><script src="/latin.js"></script><script src="/vendor/lib.js"></script>`),
    '/next': html('<p id="c"></p><script src="/next.js"></script>'),
    '/module.js': script(module),
    '/next.js': script(
      'const w = new Worker(`/work.js`); w.onmessage = (e) => (c.textContent = e.data); w.postMessage(0)',
    ),
    '/work.js': script("onmessage = () => postMessage('work')"),
    '/odd.js': script('let let'),
    '/latin.js': script(Buffer.from("document.title = 'Größe'", 'latin1')),
    '/vendor/lib.js': script("window.lib = 'x'"),
  });
  const { mutation } = await mutate(url, { ...EVENTS, exclude: 'reload' });
  const killedIn = (file: string) =>
    lines(mutation).filter((line) => line.startsWith(file) && line.endsWith('"" Killed')).length;
  expect(['index.html', 'module.js', 'next.js', 'work.js'].map(killedIn)).toEqual([1, 1, 1, 1]);
  expect(mutation.unparsable.map(({ place }) => place.file).sort()).toEqual(['latin.js', 'odd.js']);
  expect(mutation.leftOut).toEqual(['vendor/lib.js']);
});

test('an endless loop is stopped and counts as killed, although the app swallows the error', async ({ serve }) => {
  const { url } = await serve(
    '<button onclick="remove()">Go</button><script>try { for (let i = 0; i < 3; i++); } catch {}</script>',
  );
  expect(lines((await mutate(url, EVENTS)).mutation)).toContainEqual(expect.stringMatching(/i-- Timeout$/));
});

test('an app that tells the instrumented script from its own is refused', async ({ serve }) => {
  const { url } = await serve(
    '<button onclick="remove()">Go</button><p id="out"></p><script>out.textContent = () => 1 + 2</script>',
  );
  await expect(mutate(url, EVENTS)).rejects.toThrow(
    /^With no mutant switched on, the app differs as it loads.*--include/,
  );
});

test('the command scores seeded builds too, writes its files, and fails below --min-score', async () => {
  for (const [folder, app] of [
    ['app', APP],
    ['seeded', APP.replace('+ 2', '+ 3')],
    ['same', APP.replace('7', '8')],
  ]) {
    await write(`${folder}/index.html`, PAGE);
    await write(`${folder}/app.js`, app);
  }
  const { status, json } = await guirip(
    'mutate app --criterion events --include /app.* --seeded seeded --seeded same --min-score 99% --workers 1 --json',
  );
  expect(status).toBe(1);
  expect(json.seeded).toEqual([
    { target: 'seeded', killedBy: ['1'] },
    { target: 'same', killedBy: [] },
  ]);
  expect(json.score).toEqual({
    raw: json.mutants.killed / json.mutants.total,
    normalized: json.mutants.killed / json.mutants.covered,
  });
  expect(json.survivors).toContainEqual({
    file: 'app.js',
    line: 2,
    operator: 'boundary',
    original: 'n < 5',
    replacement: 'n <= 5',
  });
  expect(json.coverage.decision).toEqual({ covered: 1, total: 2 });
  const read = (path: string) => readFile(test.info().outputPath(path), 'utf8');
  expect(await read(json.lcov)).toContain('TN:test_1\nSF:app/app.js\nBRDA:2,0,0,1\nBRDA:2,0,1,0');
  expect(await read(json.kills)).toContain('"seeded","seeded build",1,,\n');
  expect((await guirip('mutate app --include /none.js --workers 1')).stderr).toContain(
    'with --include:\n  /app.js (not included)',
  );
});

test("a page's tokens and text stay out of the mutation report", async ({ serve }) => {
  const { url } = await serve(`<meta name="csrf" content="hush"><p>Ada's balance</p><button id="b">B</button>
<script>b.onclick = () => (b.textContent = 'k3y9a7f01c55e2d4b6'.length)</script>`);
  const { mutation } = await mutate(url, EVENTS);
  expect(mutation.files.map(({ text }) => text.split('\n').at(1).trim())).toEqual([
    "b.onclick = () => (b.textContent = '******************'.length)",
  ]);
  expect(JSON.stringify([mutation.files, mutation.mutants])).not.toMatch(/hush|Ada|k3y9/);
});

test('measuring a suite ends with the budget', async ({ serve }) => {
  const { url } = await serve(PAGE, { '/app.js': script(APP) });
  const { recording } = await record(url, EVENTS);
  const tests = Array(5000).fill(recording.tests[0]);
  await expect(mutate(url, { workers: 1, budget: '2s', recording: { ...recording, tests } })).rejects.toThrow(
    /ran out after \d+ of 5000 tests were measured/,
  );
});

test("a source map is fetched from the app's own origin, and from no other", async ({ serve }) => {
  const mapOf = (source) =>
    JSON.stringify({ version: 3, sources: [source], sourcesContent: ['f()'], mappings: 'AAAA' });
  const other = await serve('', { '/b.map': (response) => response.end(mapOf('src/b.js')) });
  const { url } = await serve('<button id="b">B</button><script src="/a.js"></script><script src="/b.js"></script>', {
    '/a.js': script('b.onclick = () => b.append(1)\n//# sourceMappingURL=a.map'),
    '/a.map': (response) => response.end(mapOf('src/a.js')),
    '/b.js': script(`b.append(2)\n//# sourceMappingURL=${new URL('/b.map', other.url)}`),
  });
  const { mutation } = await mutate(url, EVENTS);
  expect(new Set(mutation.mutants.map(({ place }) => place.file))).toEqual(new Set(['src/a.js', 'b.js']));
  expect(other.requests).toEqual([]);
});
