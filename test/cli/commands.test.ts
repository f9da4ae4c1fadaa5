import { readdir, readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { loadConfig, parseConfig } from '../../src/config/load.ts';
import { readRecording, writeRecording } from '../../src/store/index.ts';
import { guirip } from './in-process.ts';
import { guirip as spawned, write } from './run.ts';

function counter(heading: string, afterReset: string) {
  return `<!doctype html><title>Counter</title><h1>${heading}</h1><output id="count">0</output>
    <button onclick="count.value++">Add</button><button onclick="count.value = ${afterReset}">Reset</button>`;
}

test('generate --events prints rows, and writes nothing', async () => {
  const { status, stdout } = await spawned('generate --events a,b --criterion t-cover --strength 2 --length 2');
  expect(stdout.trim().split('\n').sort()).toEqual(['a,a', 'a,b', 'b,a', 'b,b']);
  expect(status).toBe(0);
  expect(await readdir(test.info().outputPath())).toEqual([]);
});

test('JSON that is larger than a pipe arrives whole', async () => {
  const events = Array.from({ length: 60 }, (_, n) => `${'event'.repeat(20)}${n}`).join();
  const { json } = await spawned(`generate --events ${events} --criterion t-cover --strength 2 --length 2 --json`);
  expect(json.rows).toHaveLength(3600);
});

test('a flag beats the config', async () => {
  const rowsWith = async (flags: string) =>
    (await guirip(`generate --events a,b,c --criterion random ${flags}`)).stdout;
  const [one, two] = [await rowsWith('--seed 1'), await rowsWith('--seed 2')];
  expect(two).not.toBe(one);
  await write('guirip.yaml', 'seed: 2');
  expect([await rowsWith('--seed 1'), await rowsWith('')]).toEqual([one, two]);
});

test('the stages work one by one', async () => {
  await write('old/index.html', counter('Counter', '0'));
  await write('new/index.html', counter('Counter', 'count.value'));
  expect(await guirip('rip old --workers 1 --json')).toMatchObject({ status: 0, json: { stats: { windows: 1 } } });
  const { rows } = (await guirip('generate --criterion t-cover --strength 2 --length 2 --json')).json;
  const recorded = await guirip('record old --workers 1 --json');
  expect(recorded).toMatchObject({ status: 0, stderr: expect.stringContaining('suite.yaml') });
  expect(recorded.json.stats.tests).toBe(rows.length);

  const replayed = await guirip('replay new --golden old --workers 1 --json');
  const steps = [{ label: expect.stringContaining('Add') }, { label: expect.stringContaining('Reset') }];
  expect(replayed).toMatchObject({ status: 1, json: { findings: [{ kind: 'state', steps }] } });

  const { id } = replayed.json.findings[0];
  const again = `replay new --golden old --finding ${id}`;
  expect(await guirip(again)).toMatchObject({ status: 1, stdout: expect.stringContaining(`guirip ${again}`) });
  expect(await guirip('replay new --finding nope')).toMatchObject({ status: 2, stderr: expect.stringContaining(id) });
  expect(await guirip('diff .guirip .guirip/recording.jsonl')).toMatchObject({
    status: 0,
    stdout: `Report: .guirip/diff/report.html\n\nNo findings: compared ${rows.length} of ${rows.length} recorded tests.\n`,
  });

  const recording = await readRecording(test.info().outputPath('.guirip/recording.jsonl'));
  await writeRecording(test.info().outputPath('less.jsonl'), { ...recording, tests: recording.tests.slice(0, 1) });
  expect((await guirip('diff .guirip less.jsonl')).stdout).toContain(
    `Compared 1 test, and left out ${rows.length - 1} `,
  );
  expect((await guirip('export --to less.jsonl')).stderr).toContain('"less.jsonl" is a file');

  await write('other/index.html', counter('Tally', '0'));
  expect(await guirip(`replay other --golden old --finding ${id} --json`)).toMatchObject({
    status: 0,
    json: { findings: [] },
  });
  await write('other/index.html', counter('Counter', '0').replace('">Reset', '" disabled>Reset'));
  expect((await guirip(`replay other --golden old --finding ${id}`)).status).toBe(1);
  await write('guirip.yaml', 'exclude: Reset');
  expect((await guirip(again)).stderr).toContain('which the config excludes');
});

test('diff compares snapshots, as files or by their folders', async () => {
  await write('old/index.html', counter('Counter', '0'));
  await write('new/index.html', counter('Tally', '0'));
  await guirip('snapshot old --out a');
  await guirip('snapshot new --out b');
  expect(await guirip('diff a b/snapshot.json --json')).toMatchObject({
    status: 1,
    json: { findings: [{ summary: expect.stringContaining('Tally') }] },
  });
});

test('check passes two equal builds, and leaves its files', async () => {
  await write('app/index.html', counter('Counter', '0'));
  const checked = await spawned('check app app --criterion events --workers 1 --json');
  expect(checked).toMatchObject({ status: 0, json: { findings: [], complete: true } });
  const written = await readdir(test.info().outputPath('.guirip'));
  expect(written.sort()).toEqual([
    'digests.json',
    'junit.xml',
    'model.yaml',
    'recording.jsonl',
    'report.html',
    'result.json',
    'suite.yaml',
    'summary.md',
  ]);
});

test('init writes a config that is valid as it is, and with all of its examples switched on', async () => {
  expect((await guirip('init')).status).toBe(0);
  const path = test.info().outputPath('guirip.yaml');
  expect(await loadConfig(path)).toEqual({ ...parseConfig({}), page: {}, compare: {} });
  const [, ...examples] = (await readFile(path, 'utf8')).split('\n');
  await write('guirip.yaml', examples.map((line) => line.replace(/^# /, '')).join('\n'));
  expect(await loadConfig(path)).toMatchObject({ budget: '5m', entries: ['/reports'] });
  const schema = JSON.parse(await readFile(new URL('../../dist/config.schema.json', import.meta.url), 'utf8'));
  expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(Object.keys(await loadConfig(path))));
});

test('a guirip.yml is read, and is never hidden by a guirip.yaml', async () => {
  await write('guirip.yml', 'sead: 2');
  expect((await guirip('generate --events a,b')).stderr).toContain('guirip.yml:1: sead');
  expect((await guirip('init')).stderr).toContain('guirip.yml was not written');
  await write('guirip.yaml', '');
  expect(await guirip('generate --events a,b')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('both a guirip.yaml and a guirip.yml'),
  });
});
