import { cp, readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import * as files from '../../src/store/index.ts';
import { guirip } from '../cli/in-process.ts';
import { filesIn, write } from '../cli/run.ts';

// The files in version-1/out were written by guirip 0.1.0, with the config beside them, and must stay as they are:
// rip golden; generate --criterion events; record golden; replay candidate; snapshot golden.
// The app counts key presses, shows its page settings, and has a prefilled secret.
const FINDING = '4c76bbc8';
const SECRET = 'made-up-key-for-tests';
const at = (path: string) => test.info().outputPath(path);
const run = (line: string) => guirip(`${line} --out out --json`);

test.beforeEach(() => cp(new URL('version-1', import.meta.url), at(''), { recursive: true }));

test('files of version 1 open whole, and are written back as they were', async () => {
  expect((await files.readModel(at('out/model.yaml'))).events).toHaveLength(8);
  expect((await files.readSuite(at('out/suite.yaml'))).rows).toHaveLength(8);
  const { format, version, ...result } = JSON.parse(await readFile(at('out/result.json'), 'utf8'));
  expect([format, version]).toEqual(['guirip-result', 1]);
  expect(await files.readResult(at('out/result.json'))).toEqual(result);

  await files.writeRecording(at('again/recording.jsonl'), await files.readRecording(at('out/recording.jsonl')));
  await files.writeSnapshot(at('again/snapshot.json'), await files.readSnapshot(at('out/snapshot.json')));
  const stored = await filesIn('out');
  expect(await filesIn('again')).toEqual({
    'recording.jsonl': stored['recording.jsonl'],
    'snapshot.json': stored['snapshot.json'],
  });
});

test('a recording of version 1 replays with the same verdicts', async () => {
  const { findings } = await files.readResult(at('out/result.json'));
  const same = await run('replay golden');
  expect([same.status, same.json.findings, same.json.flaky, same.json.stats.tests]).toEqual([0, [], [], 8]);
  const other = await run('replay candidate');
  expect(other.status).toBe(1);
  expect(other.json.findings).toMatchObject(findings.map(({ id, summary }) => ({ id, summary })));
});

test('a finding in a result of version 1 is approved into its recording, which stays at that version', async () => {
  expect(await run(`approve ${FINDING}`)).toMatchObject({ status: 0 });
  expect((await filesIn('out'))['recording.jsonl']).toMatch(/^\{"format":"guirip-recording","version":1,"seed"/);
  expect(await run('replay candidate')).toMatchObject({ status: 0, json: { findings: [], flaky: [] } });
});

test('a snapshot of version 1 is compared with one of version 2', async () => {
  await guirip('snapshot golden --out same');
  expect(await guirip('diff out same --json')).toMatchObject({ status: 0, json: { findings: [] } });
  const page = await readFile(at('golden/index.html'), 'utf8');
  await write(
    'golden/index.html',
    page.replace(`value="${SECRET}"`, '').replace(`Send ${SECRET} with each call`, 'Hi'),
  );
  await guirip('snapshot golden --out other');
  expect((await guirip('diff out other --json')).json.findings).toHaveLength(2);
});

test('the secret in a recording of version 1 stays out of exported specs', async () => {
  expect(await run('export golden')).toMatchObject({ status: 0, json: { stats: { leftOut: 0 } } });
  const [spec] = Object.values(await filesIn('out/specs'));
  expect(spec).toContain('de-DE');
  expect(spec).not.toContain(SECRET);
});
