import { expect } from '@playwright/test';
import { button, panel } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';
import { guirip } from './in-process.ts';
import { filesIn, write } from './run.ts';

const page = (...names) =>
  `<!doctype html><title>App</title><p id="out">-</p>${names.map((name) => `<button onclick="out.textContent += '${name}'">${name}</button>`).join('')}`;

const appOf = (...names) => panel(Object.fromEntries(names.map((name) => [name, ({ out }) => out + name])));

test('adequacy gives the figures of the worked example', async () => {
  const rows = ['12122', '11211', '22212'].map((row) => [...row].map((n) => `e${n}`));
  await write('rows.json', JSON.stringify({ events: ['e1', 'e2'], rows }));
  const figures = async (strength) => {
    const { json } = await guirip(`adequacy rows.json --strength ${strength} --json`);
    return ['t-cover', 't-plus-cover', 't-star-cover', 'covering-array'].map(
      (key) => `${json[key].covered}/${json[key].total}`,
    );
  };
  expect(await figures(2)).toEqual(['4/4', '4/4', '8/8', '28/40']);
  expect(await figures(3)).toEqual(['7/8', '7/8', '14/16', '30/80']);
  expect((await guirip('adequacy rows.json --strength 3')).stdout).toContain('Not yet run\n  e1 → e1 → e1\n');
});

test('adequacy names an event of a row that is not among the events', async () => {
  await write('rows.yaml', 'events: [cut, paste]\nrows:\n  - [cut, pate]\n');
  expect(await guirip('adequacy rows.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('rows.yaml:3: rows[0]: "pate" is not among the events; the nearest is "paste"'),
  });
});

test('a reduced recording keeps the coverage, and finds the fault', async ({ simulate }) => {
  const app = panel({ A: ({ out }) => `${out}A`, B: ({ out, faulty }) => `${faulty ? out.replace(/A$/, '') : out}B` });
  await guirip(`record ${simulate(app)}`);
  const { before, after } = (await guirip('reduce --json')).json;
  expect(after.tests).toBeLessThan(before.tests / 4);
  for (const out of ['.guirip', '.guirip/reduced']) {
    expect((await guirip(`adequacy --out ${out} --json`)).json).toMatchObject({
      't-star-cover': { covered: 18, total: 18 },
      events: { covered: 3, total: 3 },
    });
  }
  expect((await guirip(`replay ${simulate(app, true)} --out .guirip/reduced --min-coverage 100`)).status).toBe(1);
});

test('a finding that stops the tests is reported as one, also under --min-coverage', async ({ simulate }) => {
  const [golden, faulty] = [simulate(appOf('A', 'B')), simulate(() => () => [button('A', () => {})])];
  const { status, json } = await guirip(`check ${golden} ${faulty} --criterion events --min-coverage 100 --json`);
  expect(status).toBe(1);
  expect(json.coverage.events.covered).toBeLessThan(json.coverage.events.total);
});

test('--min-coverage fails a run that the budget cut short', async () => {
  await write('app/index.html', page('A', 'B'));
  await guirip('rip app --workers 1');
  // These rows would take minutes.
  const { status, json } = await guirip(
    'record app --criterion covering-array --strength 9 --length 10 --budget 6s --workers 1 --min-coverage 90% --json',
  );
  expect([status, json.error.code]).toEqual([2, 'not-enough-tested']);
  expect(json.error.message).toMatch(/less than --min-coverage. Give a larger --budget/);
  const reports = await filesIn('.guirip');
  expect(reports['summary.md']).toContain('❌ --min-coverage not met: ran ');
  expect(reports['report.html']).toContain('<title>--min-coverage not met: ran ');
  expect(reports['junit.xml']).toContain('<error message="The run covered ');
});

test('the headline counts what a recording leaves out, and a run without a test replaces it', async ({ simulate }) => {
  const app = simulate(appOf('A', 'B', 'C'));
  await guirip(`rip ${app}`);
  await write('.guirip/suite.yaml', `format: guirip-suite\nversion: 1\nrows: [['click button "A"']]\n...\n`);
  const extent = 'but only partly tested: ran 1 of 4 events (25%)';
  expect((await guirip(`record ${app}`)).stdout).toContain(`\nRecorded, ${extent}.\n`);
  expect(await guirip(`replay ${app}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`\nNo findings, ${extent}.\n`),
  });
  expect((await filesIn('.guirip'))['summary.md']).toContain(`⚠️ No findings, ${extent}`);

  expect((await guirip(`replay ${app} --budget 0.001ms`)).status).toBe(2);
  expect((await filesIn('.guirip'))['summary.md']).toContain('❌ No verdict: too little was tested\n\n`No test ran.');
});

test('a new rip reports what was added and removed', async () => {
  await write('app/index.html', page('Cut', 'Copy'));
  expect((await guirip('rip app --workers 1 --json')).json).toMatchObject({ added: [], removed: [] });
  await write('app/index.html', page('Copy', 'Paste'));
  expect((await guirip('rip app --workers 1')).stdout).toContain(
    'Added since the last rip\n  click button "Paste"\n\nRemoved since the last rip\n  click button "Cut"\n',
  );
});

test('rows of one event are recorded, and get their report', async ({ simulate }) => {
  const app = simulate(appOf('A'));
  const { status, json } = await guirip(`record ${app} --criterion events --length 1 --json`);
  expect([status, json.stats.tests]).toEqual([0, 2]);
});
