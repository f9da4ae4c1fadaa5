// Checks real apps against themselves, and against a build with more room in it. Any finding is a false alarm.

import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { check } from '../dist/src/index.js';
import { roomier } from './roomier.mjs';
import { serve, siteOf } from './subjects.mjs';

const BUDGETS = { 'TodoMVC backbone': '20s', JSONEditor: '30s', TinyMCE: '40s' };
const BUSY_FROM_SEED = 8;

const CANDIDATES = {
  itself: { seeds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], of: (site) => site },
  '1 px roomier': { seeds: [1, 2], of: (site) => roomier(site, 1) },
  '2 px roomier': { seeds: [3, 4], of: (site) => roomier(site, 2) },
};

function busyCores() {
  return Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ['-e', 'for (;;);']));
}

const runs = Object.keys(BUDGETS).flatMap((app) => Object.keys(CANDIDATES).map((build) => ({ app, build })));
const chosen = process.argv.slice(2);
const table = {};
for (const { app, build } of runs) {
  const name = `${app}, ${build}`;
  if (!chosen.every((part) => name.includes(part))) continue;
  const [budget, site, { seeds, of }] = [BUDGETS[app], siteOf(app), CANDIDATES[build]];
  const [golden, candidate] = [await serve(site), await serve(of(site))];
  const totals = { tests: 0, steps: 0, 'steps while busy': 0, findings: 0, flaky: 0 };
  for (const seed of seeds) {
    const spinners = seed >= BUSY_FROM_SEED ? busyCores() : [];
    const { result, recording } = await check(golden, candidate, { budget, seed }).finally(() => {
      for (const spinner of spinners) spinner.kill();
    });
    const steps = recording.tests.slice(0, result.stats.tests).reduce((sum, test) => sum + test.steps.length, 0);
    totals.tests += result.stats.tests;
    totals.steps += steps;
    totals['steps while busy'] += spinners.length > 0 ? steps : 0;
    for (const kind of ['findings', 'flaky']) {
      totals[kind] += result[kind].length;
      for (const { summary, steps: path } of result[kind])
        console.error(`${name}, seed ${seed}, ${kind}: ${path.map(({ label }) => label).join(', ')}: ${summary}`);
    }
  }
  table[name] = totals;
}
console.table(table);
process.exitCode = Object.values(table).some(({ findings }) => findings > 0) ? 1 : 0;
