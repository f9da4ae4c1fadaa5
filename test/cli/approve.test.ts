import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { renamedModel } from '../../replayer/approve/rename.ts';
import { readModel, readRecording, writeModel, writeRecording } from '../../src/store/index.ts';
import { button, form, link, page, text } from '../support/simulated-widgets.ts';
import { test as simulated } from '../support/simulation.ts';
import { test } from '../support/site.ts';
import { guirip } from './in-process.ts';
import { write } from './run.ts';

const stored = (name: string) => readFile(test.info().outputPath('.guirip', name), 'utf8');

/** Each of the changes is on in the builds whose names hold it. */
const appWith = (changes: string) => () => {
  const has = (change: string) => changes.includes(change);
  const values = {};
  let [saved, total, help] = ['-', 0, '-'];
  return () => [
    button(has('rename') ? 'Store' : 'Save', () => (saved = has('bug') ? 'Lost' : 'Saved')),
    text('saved', saved),
    button('Add', () => (total += has('step') ? 2 : 1)),
    text('total', total),
    !has('drop') && link('Help', () => (help = 'Ask us')),
    text('help', help),
    has('new') && form(values, () => {}).checkbox('Night'),
    text('mode', 'Night' in values ? (has('broken') ? 'Oops' : 'Dark') : '-'),
  ];
};

const withBuilds = simulated.extend({
  /** Records the app without changes. `replay` gives the summaries of a build's findings, by their ids. */
  replay: async ({ simulate }, use) => {
    await write('guirip.yaml', 'workers: 1');
    await guirip(`record ${simulate(appWith(''))} --criterion events`);
    await use(async (changes: string) => {
      const { json } = await guirip(`replay ${simulate(appWith(changes))} --json`);
      return Object.fromEntries(json.findings.map(({ id, summary }) => [summary, id]));
    });
  },
});

withBuilds('approving some findings leaves the others, and the fix for those is clean', async ({ replay }) => {
  const found = await replay('rename step bug');
  const [renamed, step, bug] = [
    'name of button: expected "Save", got "Store"',
    'text: expected "1", got "2"',
    'text: expected "Saved", got "Lost"',
  ];
  expect(Object.keys(found).sort()).toEqual([renamed, step, bug]);

  await write('.guirip/suite.yaml', 'format: guirip-suite\nversion: 1\nrows: [[Save, Add]]\n...\n');
  const { json } = await guirip(`approve ${found[renamed]} ${found[step]} --json`);
  expect(json).toMatchObject({ approved: [found[step], found[renamed]], left: [found[bug]], added: [], removed: [] });
  for (const name of ['model.yaml', 'suite.yaml', 'recording.jsonl']) expect(await stored(name)).not.toMatch(/Save\b/);
  expect(await stored('suite.yaml')).toContain('[click button "Store", Add]');
  expect(Object.keys(await replay('rename step bug'))).toEqual([bug]);
  expect(await replay('rename step')).toEqual({});
});

withBuilds('a widget that an approval brings in gets tests, and one that it removes loses them', async ({ replay }) => {
  await replay('new drop');
  const { json } = await guirip('approve --json');
  expect(json).toMatchObject({ left: [], added: ['click checkbox "Night"'], removed: ['click link "Help"'] });
  expect(await stored('model.yaml')).not.toContain('Help');
  expect(Object.keys(await replay('new drop broken'))).toEqual(['text: expected "Dark", got "Oops"']);
});

simulated('approving a new link adds that alone, and not the old page that it leads to', async ({ simulate }) => {
  const buildOf = (isNew) =>
    simulate(() => {
      let [at, total, note] = ['/', 0, '-'];
      return () =>
        at === '/'
          ? [
              page('/', 'Home'),
              button('Add', () => total++),
              text('total', total),
              link('Archive', () => (at = '/archive')),
              isNew && link('Old orders', () => (at = '/archive')),
            ]
          : [page('/archive', 'Archive'), button('Purge', () => (note = 'Purged')), text('note', note)];
    });
  const pathOf = (name) => test.info().outputPath('.guirip', name);
  await write('guirip.yaml', 'workers: 1');
  await guirip(`record ${buildOf(false)} --criterion events`);
  // As if the budget had ended before the archive's button.
  const purge = 'click button "Purge" on /archive';
  const [model, recording] = [await readModel(pathOf('model.yaml')), await readRecording(pathOf('recording.jsonl'))];
  await writeModel(pathOf('model.yaml'), renamedModel(model, { renamed: new Map(), removed: new Set([purge]) }));
  const tests = recording.tests.filter(({ steps }) => steps.every(({ event }) => event !== purge));
  await writeRecording(pathOf('recording.jsonl'), { ...recording, tests });
  const before = await readModel(pathOf('model.yaml'));
  const url = buildOf(true);
  await guirip(`replay ${url}`);
  const { json } = await guirip('approve --json');

  const added = 'click link "Old orders"';
  expect(json.added).toEqual([added]);
  const { events, windows } = await readModel(pathOf('model.yaml'));
  const without = (ids) => ids.filter((id) => id !== added);
  const others = events
    .filter(({ id }) => id !== added)
    .map((event) => ({ ...event, follows: without(event.follows), enables: without(event.enables) }));
  expect([others, windows]).toEqual([before.events, before.windows]);
  expect(await stored('recording.jsonl')).not.toContain('Purged');
  expect((await guirip(`replay ${url}`)).status).toBe(0);
});

withBuilds('a change that no run has reported is not approved with the others', async ({ replay, simulate }) => {
  await replay('rename');
  const url = simulate(appWith('rename step'));
  const { stdout } = await guirip(`approve --candidate ${url}`);
  expect(JSON.parse(await stored('result.json')).builds).toEqual({ candidate: url, recorded: url });
  expect(stdout).toContain('no finding of the last run\n  text: expected "1", got "2"');
  expect(Object.keys(await replay('rename step'))).toEqual(['text: expected "1", got "2"']);
  expect((await guirip('approve 0000')).stderr).toContain('has no finding "0000". Give one of ');
});

test('a link that became a button elsewhere is one finding, hides no fault, and can be approved', async ({ serve }) => {
  const pageOf = (isButton, says) => {
    const action = `onclick="return !(out.textContent = '${says}')"`;
    const [link, button] = [`<a href="#" ${action}>Details</a>`, `<nav><button ${action}>Show details</button></nav>`];
    return serve(`${isButton ? '' : link}<h1>Order</h1><p id="out">-</p>${isButton ? button : ''}`);
  };
  const summaries = ({ json }) => json.findings.map(({ summary }) => summary);
  await write('guirip.yaml', 'workers: 1');
  const [golden, faulty] = [await pageOf(false, '3 items'), await pageOf(true, '0 items')];
  const checked = await guirip(`check ${golden.url} ${faulty.url} --criterion events --json`);
  const fault = 'text: expected "3 items", got "0 items"';
  expect(summaries(checked)).toEqual([
    expect.stringMatching(/^role of link "Details": expected "link", got "button"/),
    fault,
  ]);

  const { json } = await guirip(`approve ${checked.json.findings[0].id} --json`);
  expect(json).toMatchObject({ added: [], removed: [], notTaken: [] });
  expect(await stored('model.yaml')).toContain('click button "Show details" in navigation');
  expect(summaries(await guirip(`replay ${faulty.url} --json`))).toEqual([fault]);
});

simulated('a rebuilt candidate gives an approval only what the findings showed, noise aside', async ({ simulate }) => {
  let tickets = 100;
  const ticket = () => `Ticket ${tickets++}`;
  const buildOf = (answer, saved, more = []) =>
    simulate(() => {
      let [a, b] = ['-', '-'];
      return () => [
        button('Ask', () => (a = answer())),
        button('Save', () => (b = saved)),
        text('a', a),
        text('b', b),
        ...more,
      ];
    });
  const box = form({}, () => {}).checkbox('Night');
  await guirip(`record ${buildOf(() => 'Asked', 'Saved')} --criterion events`);
  await guirip(`replay ${buildOf(ticket, 'Stored', [box])}`);
  const url = buildOf(ticket, 'Lost', [{ ...box, widget: { ...box.widget, enabled: 'false' } }]);
  const { stdout } = await guirip(`approve --candidate ${url}`);
  expect(stdout).toMatch(/^Approved\n {2}text: expected "Asked", got "Ticket \d+" \[\w+]\n\nNot approved/);
  expect(stdout).toContain('text: expected "Saved", got "Lost" (after click button "Save")');
  expect(await stored('recording.jsonl')).not.toMatch(/Lost|Stored|Night/);
});

test('recording the same build again changes no byte, although it is noisy', async ({ serve }) => {
  let tickets = 100;
  const { url } = await serve(
    `<button onclick="total.textContent++">Add</button><p id="total">0</p><p id="mode"></p>
    <button onclick="fetch('/ticket').then((reply) => reply.text()).then((n) => (mode.textContent = 'Ticket ' + n))">Ask</button>`,
    { '/ticket': (response) => response.end(String(tickets++)) },
  );
  const record = async (flags: string) => {
    await guirip(`record ${url} ${flags}`);
    return Promise.all(['recording.jsonl', 'model.yaml', 'suite.yaml'].map(stored));
  };
  const first = await record('--workers 1 --criterion t-cover --length 4');
  expect(first[0]).toContain('Ticket «');
  expect(await record('--workers 2')).toEqual(first);
});

withBuilds('an approval leaves whole the tests that an exclusion cuts short', async ({ replay }) => {
  await write('guirip.yaml', 'workers: 1\nexclude: [Help]');
  await replay('step');
  expect((await guirip('approve')).status).toBe(0);
  const { tests } = await readRecording(test.info().outputPath('.guirip/recording.jsonl'));
  expect(tests.flatMap(({ steps }) => steps.map(({ event }) => event))).toContain('click link "Help"');
});
