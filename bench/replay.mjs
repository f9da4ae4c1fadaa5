// Replays one suite on TodoMVC with guirip, and the same steps the usual Playwright way, turn by turn.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { chromium } from 'playwright';
import { browserCandidates } from '../dist/src/browser/executable.js';
import { generate, record, replay, rip } from '../dist/src/index.js';
import { served } from './subjects.mjs';

const APPS = ['vanillajs', 'backbone'];
const TESTS = 40;
const STEPS = 10;
const ROUNDS = 3;
const WORKERS = 2;

/** The locators that a person would write, by the widget's id. */
const LOCATORS = [
  [/^textbox "What/, (page) => page.getByPlaceholder('What needs to be done?')],
  [/^textbox/, (page) => page.locator('li.editing .edit')],
  [/^checkbox "Mark all/, (page) => page.locator('#toggle-all')],
  [/^checkbox/, (page) => page.getByRole('listitem').getByRole('checkbox')],
  [/^text /, (page) => page.locator('#todo-list label:visible')],
  [/^button "Clear/, (page) => page.getByRole('button', { name: 'Clear completed' })],
  [/^button/, (page) => page.locator('.destroy:visible')],
  [/^link "(\w+)"/, (page, [, name]) => page.getByRole('link', { name, exact: true })],
];

const GESTURES = {
  click: (locator) => locator.click(),
  'double-click': (locator) => locator.dblclick(),
  hover: (locator) => locator.hover(),
  type: (locator, value) => locator.fill(value),
  clear: (locator) => locator.clear(),
  key: (locator, value) => locator.press(value),
};

function perform(page, { gesture, widget, nth = 0, value }) {
  if (gesture === 'back') return page.goBack();
  if (gesture === 'reload') return page.reload();
  if (!widget) return page.keyboard.press(value);
  const [pattern, locate] = LOCATORS.find(([candidate]) => candidate.test(widget));
  return GESTURES[gesture](locate(page, pattern.exec(widget)).nth(nth), value);
}

/** A new context a test, locator actions, and an aria snapshot after each event. */
async function replayTheUsualWay(url, { tests }) {
  const browser = await chromium.launch({ executablePath: process.env.GUIRIP_BROWSER });
  await pLimit(WORKERS).map(tests, async ({ steps }) => {
    const context = await browser.newContext();
    const page = await context.newPage();
    await page.goto(url);
    for (const step of steps) {
      await perform(page, step);
      await page.locator('body').ariaSnapshot();
    }
    await context.close();
  });
  await browser.close();
}

async function replayWithGuirip(url, recording) {
  const { findings, flaky, stats } = await replay(url, recording, { workers: WORKERS });
  if (findings.length + flaky.length > 0 || stats.tests !== TESTS)
    throw new Error(`The replay did not match its own recording: ${JSON.stringify([...findings, ...flaky], null, 2)}`);
}

async function testsASecond(run) {
  const start = performance.now();
  await run();
  return TESTS / ((performance.now() - start) / 1000);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Both ways get the same binary: the installed one if there is one, else Playwright's own.
const installed = browserCandidates(false).find(Boolean);
if (installed) process.env.GUIRIP_BROWSER = installed;

console.log(`${TESTS} tests, ${WORKERS} workers, ${availableParallelism()} cores, medians of ${ROUNDS} rounds\n`);
console.log('| App | Steps a test | guirip, tests/s | Usual way, tests/s | Ratio |\n| --- | --- | --- | --- | --- |');
for (const app of APPS) {
  const url = await served(`TodoMVC ${app}`);
  const model = await rip(url);
  const events = model.events.filter(({ kind, widget }) => kind === 'system' && widget).map(({ id }) => id);
  const suite = { rows: generate(events, { criterion: 't-cover', strength: 3 }).rows.slice(0, TESTS) };
  const { recording } = await record(url, { model, suite });
  // Rows expand to unequal lengths, and the ratio falls with the length, so all tests are cut to one.
  recording.tests = recording.tests.map((test) => ({
    ...test,
    steps: test.steps.slice(0, STEPS),
    observations: test.observations.slice(0, STEPS + 1),
  }));

  const [ours, usual] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await testsASecond(() => replayWithGuirip(url, recording)));
    usual.push(await testsASecond(() => replayTheUsualWay(url, recording)));
  }
  const steps = recording.tests.reduce((sum, test) => sum + test.steps.length, 0) / TESTS;
  const figures = [steps, median(ours), median(usual), median(ours) / median(usual)];
  console.log(`| TodoMVC ${app} | ${figures.map((figure) => figure.toFixed(2)).join(' | ')} |`);
}
