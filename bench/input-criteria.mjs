// Compares the input criteria by the mutants of the loan example's pricing rules that each kills.

import { mutate } from '../dist/src/api/mutate.js';
import { record, rip } from '../dist/src/index.js';

const APP = 'examples/loan/golden.html';
const CRITERIA = {
  'Requirement tree': ['tree'],
  'Base choice': ['base-choice'],
  'Multiple base choice': ['multiple-base-choice'],
  Pairwise: ['pairwise'],
  'All of these': ['tree', 'multiple-base-choice', 'pairwise'],
};

const model = await rip(APP);
console.log('| Criterion | Tests | Faults found | Faults a test |\n| --- | --- | --- | --- |');
for (const [name, criteria] of Object.entries(CRITERIA)) {
  const forms = [{ file: 'examples/loan/loan.yaml', criteria }];
  const { recording } = await record(APP, { model, suite: { rows: [] }, forms });
  const { killed, total } = (await mutate(APP, { recording, scripts: ['pricing.js'] })).mutation.counts;
  const { length } = recording.tests;
  console.log(`| ${name} | ${length} | ${killed} of ${total} | ${(killed / length).toFixed(1)} |`);
}
