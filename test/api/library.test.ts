import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import * as guirip from '../../src/index.ts';
import { write } from '../cli/run.ts';
import { UNHURRIED } from '../support/product.ts';
import { test } from '../support/site.ts';

const APP = `<button id="save">Save</button><p id="out"></p>
  <script>save.onclick = () => { out.textContent = FAULTY ? 'Lost' : 'Saved' }</script>`;
const SAVE = 'click button "Save"';
const suite = { rows: [[SAVE]] };
const at = (path: string) => test.info().outputPath(path);

test('the exports are the documented ones', async () => {
  const page = readFileSync('docs/reference/library.md', 'utf8');
  const names = [...Object.keys(guirip), ...Object.keys(await import('../../src/light.ts'))];
  expect(names.filter((name) => !new RegExp(`\`(await )?${name}[\`(]`).test(page))).toEqual([]);
});

test('a check in a folder tells of its finding, and leaves what approve and exportSpecs need', async ({ serve }) => {
  const [golden, faulty] = [await serve(APP), await serve(APP, {}, true)];
  const [events, progress] = [[], []];
  const options = { ...UNHURRIED, out: at('out') };
  const { result } = await guirip.check(golden.url, faulty.url, {
    ...options,
    suite,
    onEvent: (event) => events.push(event),
    onProgress: (one) => progress.push(one),
  });
  const [finding] = result.findings;
  expect(events.filter(({ type }) => type !== 'progress')).toMatchObject([
    { type: 'finding', finding },
    { type: 'evidence', finding, spec: expect.stringContaining('Saved'), shots: { golden: {}, candidate: {} } },
  ]);
  expect(events.flatMap((event) => event.progress ?? [])).toEqual(progress);
  expect(readdirSync(at('out')).sort().join(' ')).toBe(
    'candidate.jsonl digests.json findings junit.xml model.yaml recording.jsonl report.html result.json suite.yaml summary.md',
  );

  expect(await guirip.approve([finding.id], options)).toMatchObject({ approved: [finding.id], left: [] });
  const { specs } = await guirip.exportSpecs(undefined, options);
  expect(readFileSync(specs[0], 'utf8')).toContain('Lost');
});

test('shards of mutate merge into one score', async ({ serve }) => {
  const { url } = await serve(APP);
  const options = { ...UNHURRIED, out: at('out') };
  await guirip.record(url, { ...options, suite });
  for (const index of [1, 2]) await guirip.mutate(url, { ...options, shard: { index, count: 2 } });
  const { mutation, files } = await guirip.merge(await guirip.readShards([at('out/shards')]), options);
  expect(mutation.counts.killed).toBeGreaterThan(1);
  expect(existsSync(files.report)).toBe(true);
});

test('a shard needs a folder, a place among the shards, and a function that can be split', async () => {
  const out = at('out');
  await expect(guirip.record('app', { shard: { index: 1, count: 2 } })).rejects.toThrow(/Give "out"/);
  await expect(guirip.record('app', { out, shard: { index: 3, count: 2 } })).rejects.toThrow(/from 1 to its count/);
  await expect(guirip.rip('app', { out, shard: { index: 1, count: 2 } })).rejects.toThrow(/Give rip none/);
});

test('a signal that has aborted stops each function before it touches the folder', async () => {
  const reason = new Error('stop');
  const options = { out: at('out'), signal: AbortSignal.abort(reason) };
  const { approve, check, diff, exportSpecs, merge, mutate, record, replay, rip, snapshot, study } = guirip;
  const calls = [
    ...[rip, record, snapshot, mutate, study, exportSpecs].map((call) => call('app', options)),
    ...[check, replay, diff].map((call) => call('app', undefined, options)),
    ...[approve, merge].map((call) => call([], options)),
  ];
  for (const outcome of await Promise.allSettled(calls)) expect(outcome.reason).toBe(reason);
  expect(existsSync(at('out'))).toBe(false);
});

test('an abort in the midst of a test closes the browser, resets the server and can be resumed', async ({ serve }) => {
  const controller = new AbortController();
  let isRecording = false;
  let closed: Promise<unknown>;
  const { url, requests } = await serve(`<button onclick="fetch('/save', { method: 'POST' })">Save</button>`, {
    '/save': (response) => {
      if (!isRecording || controller.signal.aborted) return response.end();
      // It is never answered, so only the browser's end closes it.
      closed = new Promise((resolve) => response.on('close', resolve));
      controller.abort('enough');
    },
  });
  const rows = Array.from({ length: 13 }, () => [SAVE]);
  const options = { ...UNHURRIED, out: at('out'), reset: 'POST /reset', suite: { rows } };
  const onProgress = ({ stage }) => {
    isRecording = stage === 'record';
  };
  await expect(guirip.record(url, { ...options, onProgress, signal: controller.signal })).rejects.toBe('enough');
  await closed;
  expect(requests.slice(-2)).toEqual(['POST /save', 'POST /reset']);
  expect(readdirSync(at('out')).filter((name) => !name.startsWith('unfinished-record'))).toEqual([]);

  const stages = [];
  const { result } = await guirip.record(url, { ...options, onProgress: ({ stage }) => stages.push(stage) });
  expect([stages[0], stages.includes('rip'), result.stats.tests]).toEqual(['resume', false, 13]);
});

test('an abort leaves no process and no server of its own', async () => {
  const open = () => process.getActiveResourcesInfo().filter((kind) => /ProcessWrap|TCPServerWrap/.test(kind));
  const before = open();
  const controller = new AbortController();
  const onProgress = ({ done }) => {
    if (done > 0) setImmediate(() => controller.abort());
  };
  await write('app/index.html', APP.replace('FAULTY', 'false'));
  const studying = guirip.study(at('app'), { ...UNHURRIED, workers: 2, onProgress, signal: controller.signal });
  await expect(studying).rejects.toMatchObject({ name: 'AbortError' });
  await expect.poll(open).toEqual(before);
});
