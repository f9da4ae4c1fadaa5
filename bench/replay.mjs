// Runs the same ten-step tests three ways, turn by turn: guirip's replay, the usual Playwright way, and the floor.

import { availableParallelism } from 'node:os';
import { uniqBy } from 'es-toolkit/array';
import { planSpecs } from '../dist/src/api/export-specs.js';
import { Job } from '../dist/src/api/run/job.js';
import { browserCandidates } from '../dist/src/browser/chromium/executable.js';
import { generate, record, replay, rip } from '../dist/src/index.js';
import { SCREEN_PROPERTIES } from '../dist/src/model/properties/index.js';
import { stepsIn } from '../dist/src/model/suite.js';
import { adminSite } from './admin.mjs';
import { stepsOfOwnRuns } from './own-runs.mjs';
import { serve, served } from './subjects.mjs';
import { median, print, secondsOf } from './table.mjs';
import { floor, GESTURES, usualWay, withPoints } from './ways.mjs';

/** `ready` is there once the app has started. Tests are made of the events in `windows`. */
const APPS = {
  'TodoMVC vanillajs': { tests: 96, ready: '#new-todo', windows: /./ },
  'TodoMVC backbone': { tests: 96, ready: '#new-todo', windows: /./ },
  TinyMCE: { tests: 24, ready: '.tox-tinymce:not([aria-disabled=true]) .tox-tbtn', windows: /^\/|^menu/ },
  'The admin app': { tests: 24, ready: '[role=menuitem]', windows: /^\//, url: async () => serve(await adminSite()) },
};
/** The floor waits for nothing, so it cannot follow a link to another page. */
const LEAVES_PAGE = /^click link .* to \/(?!#|$)/;
const MOST_EVENTS = 24;
const STEPS = 10;
const ROUNDS = 3;
const WORKERS = 2;

function cut(test, length) {
  return { ...test, steps: test.steps.slice(0, length), observations: test.observations.slice(0, length + 1) };
}

/** Rips the app, and gives how many events it had found after so many seconds. */
async function timedRip(url) {
  const start = performance.now();
  const found = [];
  const onProgress = ({ done }) => found.push({ done, seconds: (performance.now() - start) / 1000 });
  const model = await rip(url, { budget: '90s', workers: WORKERS, onProgress });
  const secondsTo = (share) => found.find(({ done }) => done >= share * found.at(-1).done).seconds.toFixed(0);
  return { model, row: [model.events.length, ...[0.5, 0.9, 1].map(secondsTo), found.at(-1).seconds.toFixed(0)] };
}

/** Rows expand to unequal lengths, and the ratios fall with the length, so all tests are cut to one. None is like another. */
async function tenStepTests(url, model, windows, wanted) {
  const events = model.events.filter(
    ({ id, path, kind, widget, gesture, window }) =>
      kind === 'system' &&
      widget &&
      GESTURES.includes(gesture) &&
      windows.test(window) &&
      ![id, ...path].some((event) => LEAVES_PAGE.test(event)),
  );
  const ids = events.map(({ id }) => id).slice(0, MOST_EVENTS);
  const rows = [];
  for (let seed = 1; rows.length < 1.5 * wanted; seed++)
    rows.push(...generate(ids, { criterion: 'random', seed }).rows);
  const { recording } = await record(url, { model, suite: { rows: rows.slice(0, 1.5 * wanted) }, budget: '1h' });
  const tests = recording.tests
    .map((test) => cut(test, STEPS))
    .filter(({ steps }) => steps.length === STEPS && steps.every(({ gesture }) => GESTURES.includes(gesture)));
  return { ...recording, tests: uniqBy(tests, ({ steps }) => JSON.stringify(steps)).slice(0, wanted) };
}

async function withGuirip(url, recording) {
  const { findings, flaky, stats } = await replay(url, recording, { workers: WORKERS });
  if (findings.length + flaky.length > 0 || stats.tests !== recording.tests.length)
    throw new Error(`The replay did not match its own recording: ${JSON.stringify([...findings, ...flaky], null, 2)}`);
}

async function loadsAlone(url, recording) {
  const job = await Job.replaying(recording, { workers: WORKERS });
  const build = await job.open(url);
  await Promise.all(recording.tests.map(() => job.workers.run(build, {}, async () => {})));
  await job[Symbol.asyncDispose]();
}

/** The share of the steps of guirip's own plan that are in tests which begin another, and so have no run of their own. */
async function stepsSpared(url) {
  const { recording } = await record(url, { budget: '30s', workers: WORKERS });
  return 1 - stepsOfOwnRuns(recording.tests) / stepsIn(recording.tests);
}

async function measure(app, { tests: wanted, ready, windows, url = () => served(app) }) {
  const subject = { url: await url(), ready, workers: WORKERS };
  const { model, row: ripRow } = await timedRip(subject.url);
  const recorded = await tenStepTests(subject.url, model, windows, wanted);
  const specPlans = await withPoints(subject, (await planSpecs(subject.url, recorded, {})).specPlans);
  const taken = new Set(specPlans.map((moves) => JSON.stringify(moves.slice(1).map(({ step }) => step))));
  const recording = { ...recorded, tests: recorded.tests.filter(({ steps }) => taken.has(JSON.stringify(steps))) };
  const tests = recording.tests.length;
  // A replay reads all that its recording holds, whatever it compares.
  const properties = recording.settings.properties.filter((name) => !SCREEN_PROPERTIES.includes(name));
  const ways = {
    guirip: () => withGuirip(subject.url, recording),
    noScreen: () => withGuirip(subject.url, { ...recording, settings: { ...recording.settings, properties } }),
    usual: () => usualWay(subject, specPlans),
    floor: () => floor(subject, specPlans),
    loads: () => loadsAlone(subject.url, recording),
  };
  const times = { guirip: [], noScreen: [], usual: [], floor: [], loads: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, run] of Object.entries(ways)) times[name].push(await secondsOf(run));
  const [ours, noScreen, usual, least, loading] = Object.values(times).map(median);
  const figures = [tests / ours, tests / usual, tests / least, usual / ours, ours / least].map((one) => one.toFixed(2));
  const shares = [loading / ours, ours / noScreen - 1, await stepsSpared(subject.url)].map(
    (share) => `${Math.round(100 * share)}%`,
  );
  return { speed: [app, tests, ...figures, ...shares], rip: [app, ...ripRow] };
}

// All ways get the same binary: the installed one if there is one, else Playwright's own.
const installed = browserCandidates(false).find(Boolean);
if (installed) process.env.GUIRIP_BROWSER = installed;

const chosen = process.argv.slice(2);
const results = [];
for (const [app, how] of Object.entries(APPS))
  if (chosen.length === 0 || chosen.some((part) => app.includes(part))) results.push(await measure(app, how));
console.log(`${WORKERS} workers, ${availableParallelism()} cores, medians of ${ROUNDS} rounds\n`);
print(
  [
    'App',
    'Tests',
    'guirip, tests/s',
    'Usual way',
    'Floor',
    'Times the usual way',
    "Times the floor's time",
    'Spent on loading',
    'Added by layout, focus and scroll',
    'Steps spared in the default plan',
  ],
  results.map(({ speed }) => speed),
);
print(
  ['App', 'Events', 'Half found, s', '90% found, s', 'All found, s', 'Rip ended, s'],
  results.map((result) => result.rip),
);
