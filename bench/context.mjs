// Checks a page of 30 events whose fault needs three related ones in a row, with a default plan and five seeds.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from '../dist/src/index.js';
import { THIRTY_EVENTS } from './thirty-events.mjs';

const folder = await mkdtemp(join(tmpdir(), 'guirip-bench-'));
const [golden, faulty] = ['golden', 'faulty'].map((name) => join(folder, `${name}.html`));
await writeFile(golden, THIRTY_EVENTS.replace('FAULTY', 'false'));
await writeFile(faulty, THIRTY_EVENTS.replace('FAULTY', 'true'));

const table = {};
for (const seed of [1, 2, 3, 4, 5]) {
  const started = performance.now();
  let first;
  const onProgress = ({ findings, done }) => {
    if (findings.length > 0) first ??= { tests: done, seconds: Math.round((performance.now() - started) / 1000) };
  };
  const { result } = await check(golden, faulty, { budget: '60s', seed, onProgress });
  table[`seed ${seed}`] = { findings: result.findings.length, ...first };
  if (!first) process.exitCode = 1;
}
console.table(table);
await rm(folder, { recursive: true });
