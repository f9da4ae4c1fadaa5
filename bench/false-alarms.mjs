// Checks real apps against themselves, with ten seeds each. Any finding is a false alarm.

import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { check } from '../dist/src/index.js';
import { served } from './subjects.mjs';

const BUDGETS = { 'TodoMVC backbone': '20s', JSONEditor: '30s', TinyMCE: '40s' };
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const BUSY_FROM_SEED = 8;

function busyCores() {
  return Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ['-e', 'for (;;);']));
}

const table = {};
for (const [app, budget] of Object.entries(BUDGETS)) {
  const [golden, candidate] = [await served(app), await served(app)];
  const totals = { tests: 0, steps: 0, 'steps while busy': 0, findings: 0, flaky: 0 };
  for (const seed of SEEDS) {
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
        console.error(`${app}, seed ${seed}, ${kind}: ${path.map(({ label }) => label).join(', ')}: ${summary}`);
    }
  }
  table[app] = totals;
}
console.table(table);
process.exitCode = Object.values(table).some(({ findings }) => findings > 0) ? 1 : 0;
