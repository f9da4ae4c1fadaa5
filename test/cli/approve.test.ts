import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { readRecording } from '../../src/index.ts';
import { test } from '../support/site.ts';
import { guirip, write } from './run.ts';

const stored = (name: string) => readFile(test.info().outputPath('.guirip', name), 'utf8');

/** Each of the changes is on in the builds whose names hold it. */
const pageWith = (changes: string) => `<h1>Notes</h1>
  <button onclick="saved.textContent = '${changes.includes('bug') ? 'Lost' : 'Saved'}'">${changes.includes('rename') ? 'Store' : 'Save'}</button>
  <p id="saved"></p>
  <button onclick="total.textContent = Number(total.textContent) + ${changes.includes('step') ? 2 : 1}">Add</button>
  <p id="total">0</p>
  ${changes.includes('drop') ? '' : `<a href="#" onclick="return !(help.textContent = 'Ask us')">Help</a>`}
  <p id="help"></p>
  ${changes.includes('new') ? `<label><input type="checkbox" onchange="mode.textContent = '${changes.includes('broken') ? 'Oops' : 'Dark'}'">Night</label>` : ''}
  <p id="mode"></p>`;

const withBuilds = test.extend({
  /** Records the page without changes. `replay` gives the summaries of a build's findings, by their ids. */
  replay: async ({ serve }, use) => {
    await write('guirip.yaml', 'workers: 1');
    await guirip(`record ${(await serve(pageWith(''))).url} --criterion events`);
    await use(async (changes: string) => {
      const { json } = await guirip(`replay ${(await serve(pageWith(changes))).url} --json`);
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
  expect(json).toMatchObject({ approved: [found[renamed], found[step]], left: [found[bug]], added: [], removed: [] });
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

withBuilds('a change that no run has reported is not approved with the others', async ({ replay, serve }) => {
  await replay('rename');
  const { url } = await serve(pageWith('rename step'));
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

test('a rebuilt candidate gives an approval only what the findings showed, noise aside', async ({ serve }) => {
  let tickets = 100;
  const pageOf = (ticket, saved, more = '') =>
    serve(
      `<button onclick="fetch('/ticket').then((reply) => reply.text()).then((n) => (a.textContent = ${ticket}))">Ask</button>
      <button onclick="b.textContent = '${saved}'">Save</button><p id="a">-</p><p id="b">-</p>${more}`,
      { '/ticket': (response) => response.end(String(tickets++)) },
    );
  const box = (state) => `<label><input type="checkbox" ${state}>Night</label>`;
  await write('guirip.yaml', 'workers: 1');
  await guirip(`record ${(await pageOf("'Asked'", 'Saved')).url} --criterion events`);
  await guirip(`replay ${(await pageOf("'Ticket ' + n", 'Stored', box(''))).url}`);
  const { url } = await pageOf("'Ticket ' + n", 'Lost', box('disabled'));
  const { stdout } = await guirip(`approve --candidate ${url}`);
  expect(stdout).toMatch(/^Approved\n {2}text: expected "Asked", got "Ticket \d+" \[\w+]\n\nNot approved/);
  expect(stdout).toContain('text: expected "Saved", got "Lost" (after click button "Save")');
  expect(await stored('recording.jsonl')).not.toMatch(/Lost|Stored|Night/);
});

test('recording the same build again changes no byte, although it is noisy', async ({ serve }) => {
  let tickets = 100;
  const { url } = await serve(
    `${pageWith('')}<button onclick="fetch('/ticket').then((reply) => reply.text()).then((n) => (mode.textContent = 'Ticket ' + n))">Ask</button>`,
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
  await guirip('approve');
  const { tests } = await readRecording(test.info().outputPath('.guirip/recording.jsonl'));
  expect(tests.flatMap(({ steps }) => steps.map(({ event }) => event))).toContain('click link "Help"');
});
