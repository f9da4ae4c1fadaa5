import { cp, readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { readModel, readRecording, readResult, readSuite } from '../../src/store/index.ts';
import { guirip } from '../cli/in-process.ts';
import { write } from '../cli/run.ts';

// The files in version-1-ids/out were written by guirip 0.1.0, and must stay as they are:
// rip golden; generate --criterion events; record golden; snapshot golden.
const [TRASH, BILLING, MAIL, PAGE, LINK] = [
  'click button with icon 651a',
  'click button "Edit"',
  'click button "Edit" (2)',
  'click button "Go to page #"',
  'click link "Open" to /?state=open',
];
const TODAY = [
  'click button [icon-trash]',
  'click button "Edit" [billing]',
  'click button "Edit" [mail]',
  'click button "Go to page 2"',
  'click link "Open" to /',
];
const at = (path: string) => test.info().outputPath(path);
const run = (line: string) => guirip(`${line} --out out --workers 1 --json`);
const configure = (config: object) => write('guirip.yaml', JSON.stringify(config));

/** The last event of each recorded test, and what the page then said. */
async function recorded() {
  const { tests } = await readRecording(at('out/recording.jsonl'));
  const said = ({ observations }) => observations.at(-1).state.find(({ id }) => id === 'text [out]').text;
  return tests.slice(0, 5).map((one) => [one.steps.at(-1).event, said(one)]);
}
const saying = (ids: string[]) => ['deleted', 'billing', 'mail', 'second', 'open'].map((word, n) => [ids[n], word]);

test.beforeEach(() => cp(new URL('version-1-ids', import.meta.url), at(''), { recursive: true }));

test('an id that is spelt otherwise today is no finding against a recording or a snapshot', async () => {
  expect(await run('replay golden')).toMatchObject({
    status: 0,
    json: { findings: [], flaky: [], stats: { tests: 6 } },
  });
  await guirip('snapshot golden --out same');
  expect(await guirip('diff out same --json')).toMatchObject({ status: 0, json: { findings: [] } });

  await write('other/index.html', (await readFile(at('golden/index.html'), 'utf8')).replace("'mail'", "'post'"));
  await run('replay other --golden golden');
  const { findings } = await readResult(at('out/result.json'));
  expect(findings.map(({ steps }) => steps.map(({ event }) => event))).toEqual([[MAIL]]);
});

test('a model and a suite of version 1 are recorded with their ids', async () => {
  await run('record golden');
  expect(await recorded()).toEqual(saying([TRASH, BILLING, MAIL, PAGE, LINK]));
});

test('a suite of version 1 finds its events in a new model', async () => {
  expect((await run('rip golden')).json).toMatchObject({ added: [], removed: [] });
  expect((await readModel(at('out/model.yaml'))).events.map(({ id }) => id)).toEqual([...TODAY, 'reload']);
  expect((await readSuite(at('out/suite.yaml'))).rows[0]).toEqual([TRASH]);
  await run('record golden');
  expect(await recorded()).toEqual(saying(TODAY));
});

test('old ids in a config still exclude their events', async () => {
  await configure({ exclude: [TRASH, MAIL, 'Go to page #', '*state=open'] });
  expect(await run('rip golden')).toMatchObject({ status: 0 });
  const { events, skipped } = await readModel(at('out/model.yaml'));
  expect(events.map(({ id }) => id)).toEqual([TODAY[1], 'reload']);
  expect(skipped.map(({ event }) => event)).toEqual([TRASH, MAIL, PAGE, LINK]);
});

test('old ids in a config still name, group, constrain and allow their events', async () => {
  const page = await readFile(at('golden/index.html'), 'utf8');
  await write(
    'golden/index.html',
    page.replace('<p id', '<a href="/?do=logout" onclick="return false">Log out</a><p id'),
  );
  const leave = 'click link "Log out" to /?do=logout';
  await configure({
    events: { bin: TRASH },
    groups: { edits: [BILLING, PAGE] },
    constraints: { [MAIL]: { needs: [LINK] } },
    allowEvents: [leave],
  });
  expect(await run('rip golden')).toMatchObject({ status: 0 });
  const { events, groups } = await readModel(at('out/model.yaml'));
  const given = Object.fromEntries(events.map((event) => [event.id, event.given]));
  expect([given[TRASH], given[MAIL], leave in given]).toEqual([{ name: 'bin' }, { needs: [LINK] }, true]);
  expect(groups).toContainEqual({ name: 'edits', events: [BILLING, PAGE] });
});

test("today's id in a config is not passed over in a recording of version 1", async () => {
  await configure({ exclude: [TODAY[4]] });
  expect((await run('replay golden')).json.skipped.map(({ event }) => event)).toEqual([LINK]);
  await configure({ exclude: [TODAY[0]] });
  const { status, stdout, stderr } = await run('replay golden');
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(`the recording knows as '${TRASH}'`)]);
});
