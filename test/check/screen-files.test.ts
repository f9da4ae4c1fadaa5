import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { play } from '../../replayer/record/play.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { check, diff, readRecording, record, replay, snapshot } from '../../src/index.ts';
import { guirip } from '../cli/in-process.ts';
import { filesIn, write } from '../cli/run.ts';
import { foundIn, test, UNHURRIED } from '../support/product.ts';

const EACH_EVENT = { ...UNHURRIED, criterion: 'events', exclude: ['reload'] };

const recordingPath = () => test.info().outputPath('.guirip/recording.jsonl');

const sidebar = (width: number) => `<aside aria-label="Sidebar" style="width: ${width}px; overflow: hidden">
  ${['Save', 'Print', 'Share'].map((name) => `<button style="width: 100px">${name}</button>`).join('')}</aside>`;

test('one broken container is one finding, which can be approved', async () => {
  await write('old/index.html', sidebar(100));
  await write('new/index.html', sidebar(60));
  await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
  await guirip('record old --criterion events');
  const { findings } = (await guirip('replay new --json')).json;
  expect(findings.map(({ summary }) => summary)).toEqual(['button "Save" is cut off by "Sidebar" (and 2 more)']);
  expect((await guirip(`approve ${findings[0].id}`)).status).toBe(0);
  expect(await guirip('replay new --json')).toMatchObject({ status: 0, json: { findings: [] } });
});

test('the picture of a button that is cut off shows it so', async ({ serve }) => {
  const events = [];
  const [golden, faulty] = [await serve(sidebar(100)), await serve(sidebar(60))];
  await check(golden.url, faulty.url, {
    ...EACH_EVENT,
    out: test.info().outputPath('out'),
    onEvent: (event) => events.push(event),
  });
  const { shots } = events.find(({ type }) => type === 'evidence');
  expect(shots.candidate.boxes[0].x).toBe(shots.golden.boxes[0].x);
});

test('the outline of a paragraph is as wide as its words', async ({ serve }) => {
  const events = [];
  const [golden, faulty] = [await serve('<button>Go</button><p>Tax 1'), await serve('<button>Go</button><p>Tax 2')];
  const out = test.info().outputPath('out');
  await check(golden.url, faulty.url, { ...EACH_EVENT, out, onEvent: (event) => events.push(event) });
  const [{ x, width }] = events.find(({ type }) => type === 'evidence').shots.candidate.boxes;
  expect([x, Math.ceil(width / 50)]).toEqual([8, 1]);
});

test('recording again takes in a mended layout, and keeps the tests on a phone', async () => {
  const phone = '<style>@media (width < 600px) { p { margin: 0 } }</style>';
  await write('app/index.html', phone + sidebar(60));
  await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
  const onPhone = async () => {
    await guirip('record app');
    const { tests } = await readRecording(recordingPath());
    return tests.filter(({ steps }) => steps[0]?.gesture === 'device').map(({ steps }) => steps);
  };
  const first = await onPhone();
  expect(first).not.toEqual([]);
  await write('app/index.html', phone + sidebar(100));
  expect(await onPhone()).toEqual(first);
  expect(readFileSync(recordingPath(), 'utf8')).not.toContain('cut off');
});

test('approving with other fonts leaves the layout as it was recorded', async () => {
  await write('old/index.html', `<h1>Orders</h1>${sidebar(60)}`);
  await write('new/index.html', `<h1>Sales</h1>${sidebar(100)}`);
  await write('guirip.yaml', 'workers: 1\nexclude: [reload]');
  await guirip('record old --criterion events');
  const stored = () => readFileSync(recordingPath(), 'utf8');
  await write('.guirip/recording.jsonl', stored().replace(/"fonts":"\w+"/, '"fonts":"other"'));
  const { findings } = (await guirip('replay new --json')).json;
  await guirip(`approve ${findings[0].id}`);
  const { tests } = await readRecording(recordingPath());
  expect(tests[0].observations[0].state).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'Sales' }),
      expect.objectContaining({ name: 'Save', layout: 'cut off by "Sidebar"' }),
    ]),
  );
});

test('a file from a machine with other fonts raises nothing about layout, and still does about focus', async ({
  serve,
}) => {
  const field = '<input id="note" aria-label="Note" readonly><script>FAULTY || note.focus()</script>';
  const [golden, faulty] = [(await serve(sidebar(100) + field)).url, (await serve(sidebar(60) + field, {}, true)).url];
  const fromElsewhere = (file) => ({ ...file, settings: { ...file.settings, fonts: 'other' } });
  const propertiesIn = (findings) =>
    new Set(findings.flatMap(({ differences }) => differences.map(({ property }) => property)));

  const { recording } = await record(golden, { ...EACH_EVENT, suite: { rows: [['click button "Save"']] } });
  expect(propertiesIn((await replay(faulty, recording, UNHURRIED)).findings)).toContain('layout');
  const notes = [];
  const onEvent = (event) => event.type === 'note' && notes.push(event.message);
  const { findings } = await replay(faulty, fromElsewhere(recording), { ...UNHURRIED, onEvent });
  expect(propertiesIn(findings)).not.toContain('layout');
  expect(propertiesIn(findings)).toContain('focus');
  expect(notes).toEqual([expect.stringContaining('other fonts, so layout and scroll are not compared')]);

  const [before, after] = [await snapshot(golden), await snapshot(faulty)];
  expect(propertiesIn(await diff(before, after))).toContain('layout');
  expect(propertiesIn(await diff(fromElsewhere(before), after))).not.toContain('layout');
});

test('a recording of format 1 raises nothing about layout or focus', async ({ serve }) => {
  const { recording } = await record((await serve(sidebar(100))).url, EACH_EVENT);
  const faulty = await serve(`${sidebar(60)}<script>document.querySelector('button').focus()</script>`);
  expect((await replay(faulty.url, { ...recording, settings: undefined }, UNHURRIED)).findings).toEqual([]);
});

test('a recording of format 1 is replayed with no file system picker, as it was made', async ({ serve }) => {
  const page = (script) => `<p id="out">-</p><button onclick="${script}">Save</button>`;
  const { recording } = await record((await serve(page(''))).url, EACH_EVENT);
  const { url } = await serve(page("showSaveFilePicker().then(() => (out.textContent = 'Saved'), () => {})"));
  expect((await replay(url, recording, UNHURRIED)).findings).toHaveLength(1);
  expect((await replay(url, { ...recording, settings: undefined }, UNHURRIED)).findings).toEqual([]);
});

test('a test finds nothing in the clipboard that an earlier one copied', async ({ drive }) => {
  const run = await drive(`<p id="out">-</p><button onclick="navigator.clipboard.writeText('Left')">Copy</button>
    <input aria-label="Note" onpaste="out.textContent = 'Pasted ' + event.clipboardData.getData('text')">`);
  const paste = { gesture: 'key', widget: 'textbox "Note"', value: 'Control+v' };
  expect((await run('Copy', paste)).texts.at(-1)).toEqual(['Pasted Left']);
  expect((await run(paste)).texts.at(-1).join()).not.toContain('Left');
});

test('the other build finds nothing in the clipboard either', async ({ serve }) => {
  const html = `<p id="out">-</p><button onclick="navigator.clipboard.writeText('Left')">Copy</button>
    <input aria-label="Note" onpaste="out.textContent = 'Pasted ' + event.clipboardData.getData('text')">`;
  await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
  const builds = [await openBuild((await serve(html)).url), await openBuild((await serve(html)).url)];
  const take = (build, step) =>
    workers.run(build, {}, (session) => play(session, [{ ...step, event: 'it', label: 'it' }]));
  await take(builds[0], { gesture: 'click', widget: 'button "Copy"' });
  const { observations } = await take(builds[1], { gesture: 'key', widget: 'textbox "Note"', value: 'Control+v' });
  expect(JSON.stringify(observations[1].state)).not.toContain('Left');
});

test('a secret that is copied and never shown is in no file', async () => {
  const [password, token] = ['plain horse battery', 'a8Fk3LmQ9zXw27Rt5YvB1nCd'];
  await write(
    'app/index.html',
    `<button onclick="navigator.clipboard.writeText('${password}')">Copy password</button>
     <button onclick="navigator.clipboard.writeText('/join/${token}')">Invite</button>`,
  );
  await guirip('record app --criterion events --workers 1');
  const stored = Object.values(await filesIn('.guirip')).join();
  expect(stored).toContain('"clipboard":"/join/_hidden_"');
  expect([password, token].filter((secret) => stored.includes(secret))).toEqual([]);
});

test('a secret is in no file where it overlaps a button, or is short and copied', async () => {
  const [key, pin] = ['a8Fk3LmQ9zXw27Rt5YvB1nCd', 'k7Qp2x'];
  await write(
    'app/index.html',
    `<input type="hidden" name="api_key" value="${key}"><input type="password" aria-label="PIN" value="${pin}" readonly>
     <p style="margin: 0 0 -18px">${key}</p><button onclick="navigator.clipboard.writeText('${pin}')">Copy</button>`,
  );
  await guirip('record app --criterion events --workers 1');
  const stored = Object.values(await filesIn('.guirip')).join();
  expect(stored).toContain('"layout":"overlapping \\"_hidden_\\""');
  expect(stored).toContain('"clipboard":"_hidden_"');
  expect([key, pin].filter((secret) => stored.includes(secret))).toEqual([]);
});

test('a copied text that varies by itself is masked', async ({ serve }) => {
  let orders = 1000;
  const routes = { '/next': (response) => response.end(String(orders++)) };
  const html = `<button onclick="fetch('/next').then((reply) => reply.text())
    .then((number) => navigator.clipboard.writeText('Order ' + number + (FAULTY ? ' lost' : ' placed')))">Copy</button>`;
  const found = async (faulty) =>
    foundIn((await check((await serve(html, routes)).url, (await serve(html, routes, faulty)).url, EACH_EVENT)).result);
  expect(await found(false)).toEqual([]);
  expect(await found(true)).toEqual([['click button "Copy"', expect.stringMatching(/^clipboard: .* placed.* lost/)]]);
});
