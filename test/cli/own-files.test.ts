import { expect } from '@playwright/test';
import { readRecording, readSuite, writeRecording } from '../../src/index.ts';
import { panel } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';
import { guirip } from './in-process.ts';
import { filesIn, write } from './run.ts';

const at = (path: string) => test.info().outputPath(path);
const SUITE = 'format: guirip-suite\nversion: 1\nrows:\n  # Keep this row\n  - [Save, Save]\n...\n';
const MODEL = `format: guirip-model\nversion: 1\nevents: [{ id: reload, window: /, kind: system, gesture: reload }]\n...\n`;

const recordingOf = (title: string) => ({
  seed: 1,
  background: [],
  masks: [],
  tests: [
    {
      row: ['reload'],
      ran: ['reload'],
      steps: [{ gesture: 'reload', event: 'reload', label: 'reload' }],
      observations: [0, 1].map(() => ({
        state: [
          { id: 'page', place: 'page', role: 'page', url: '/' },
          { id: 'text', place: 'p', role: 'text', text: title },
        ],
        crashes: [],
        draws: 0,
      })),
    },
  ],
});

test("an approval and a later check keep the user's suite, and the approved recording is backed up", async ({
  simulate,
}) => {
  const [old, renamed] = ['Save', 'Store'].map((name) => simulate(panel({ [name]: () => 'Done' })));
  await write('.guirip/suite.yaml', SUITE);
  const check = `check ${old} ${renamed} --criterion events`;
  expect((await guirip(check)).stderr).toContain('Left .guirip/suite.yaml as it is');
  expect((await filesIn('.guirip'))['suite.yaml']).toBe(SUITE);

  await guirip('approve');
  const approved = await filesIn('.guirip');
  expect(approved['suite.yaml']).toBe(SUITE.replaceAll('Save', 'click button "Store"'));

  const { stderr } = await guirip(`record ${old} --criterion events`);
  const [, backup] = /Replaced .guirip\/recording.jsonl.* The old one is .guirip\/(.*)\.$/m.exec(stderr);
  const files = await filesIn('.guirip');
  expect(Object.keys(files).filter((path) => path.startsWith('backups'))).toEqual([backup]);
  expect(files[backup]).toBe(approved['recording.jsonl']);
  expect(files['suite.yaml']).toContain('# Keep this row\n  - [click button "Store", click button "Store"]\n  - [');
});

test('only a recording that was not generated in its folder is backed up, and only if it changes', async () => {
  const reduce = async (title) => {
    await writeRecording(at('.guirip/recording.jsonl'), recordingOf(title));
    const { stderr } = await guirip('reduce --criterion events --to small');
    return [stderr, Object.keys(await filesIn('small')).filter((path) => path.startsWith('backups'))];
  };
  await writeRecording(at('small/recording.jsonl'), recordingOf('approved'));
  expect(await reduce('approved')).toEqual(['', []]);
  const [said, backups] = await reduce('second');
  expect(said).toContain(`The old one is small/${backups[0]}`);
  expect(await reduce('third')).toEqual(['', backups]);
  expect(await readRecording(at(`small/${backups[0]}`))).toEqual(recordingOf('approved'));
});

test("generate adds to the user's rows, and backs up a suite that it cannot read", async () => {
  await write('.guirip/model.yaml', MODEL);
  await write('.guirip/suite.yaml', `${'# A long note\n'.repeat(100)}${SUITE}`);
  expect((await guirip('generate --criterion events')).stderr).toContain('Kept 1 row of yours');
  expect((await readSuite(at('.guirip/suite.yaml'))).rows).toEqual([['Save', 'Save'], ['reload']]);

  const broken = SUITE.replace(']', '');
  await write('.guirip/suite.yaml', broken);
  expect((await guirip('generate --criterion events')).stderr).toContain('The old one is .guirip/backups/');
  expect(Object.values(await filesIn('.guirip/backups'))).toEqual([broken]);
});

for (const [name, content] of Object.entries({
  'summary.md': '# Notes on the guirip-rollout\n<!-- guirip-summary -->',
  'junit.xml': '<?xml version="1.0"?>\n<testsuites name="guirip-junit"/>',
  'report.html': '<title>guirip-report</title>',
  'result.json': '{"job": "guirip-result"}',
  'findings/0123abcd.spec.ts': '// Began as a guirip-spec: now mine',
})) {
  test(`a ${name} that only mentions guirip is not written over`, async () => {
    await writeRecording(at('a.jsonl'), recordingOf('a'));
    await write(`.guirip/diff/${name}`, content);
    expect(await guirip('diff a.jsonl a.jsonl')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${name} is not guirip's`),
    });
    expect(await filesIn('.guirip/diff')).toEqual({ [name]: content });
  });
}

test("no file that a run leaves is a unit test to Vitest or Jest, nor is one of an earlier run's", async () => {
  await writeRecording(at('a.jsonl'), recordingOf('a'));
  await writeRecording(at('b.jsonl'), recordingOf('b'));
  await write('.guirip/diff/findings/0123abcd.spec.ts', "// guirip-spec: set baseURL to the build's address.");
  await guirip('diff a.jsonl b.jsonl');
  const { json } = await guirip('diff a.jsonl b.jsonl --json');
  const paths = Object.keys(await filesIn('.guirip')).map((path) => `.guirip/${path}`);
  // All three runners' default pattern. Only Playwright ignores the letter case.
  const pattern = /\.(spec|test)\.[cm]?[jt]sx?$/;
  expect(paths.filter((path) => pattern.test(path))).toEqual([]);
  expect(paths.filter((path) => pattern.test(path.toLowerCase()))).toEqual([json.findings[0].spec]);
});
