// Generates every case of suite-sizes.json, checks its coverage, size and time, and prints a Markdown table.
// `bestKnown` is from Colbourn's covering array tables (November 2024) or is the lower bound; `paper` is from Yuan,
// Cohen and Memon, "GUI Interaction Testing: Incorporating Event Context"; `mostRows` is the size to meet.
import { readFileSync } from 'node:fs';
import { generateRows, leastRows, measureAdequacy } from '../dist/src/criteria/index.js';

const SEED = 1;
const cases = JSON.parse(readFileSync(new URL('suite-sizes.json', import.meta.url), 'utf8'));

function secondsAllowed({ criterion, strength, mostRows }, lowerBound) {
  if (mostRows === lowerBound) return 1;
  return criterion === 'covering-array' && strength >= 4 ? 60 : 10;
}

function run(target) {
  const { criterion, strength, length, mostRows } = target;
  const events = Array.from({ length: target.events }, (_, index) => `e${index}`);
  const start = performance.now();
  const rows = generateRows(events, { criterion, strength, length, seed: SEED });
  const seconds = (performance.now() - start) / 1000;

  const lowerBound = leastRows(events.length, target);
  const allowed = secondsAllowed(target, lowerBound);
  const { covered, total } = measureAdequacy(events, rows, { strength, length })[criterion];
  const misses = [
    covered < total && `covers ${covered} of ${total}`,
    rows.length > mostRows && `has ${rows.length} rows, over ${mostRows}`,
    seconds > allowed && `took ${seconds.toFixed(1)} s, over ${allowed}`,
  ].filter(Boolean);
  return { size: rows.length, seconds, lowerBound, misses };
}

function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

printRow(['Criterion', 'Strength', 'Events', 'Lower bound', 'Best known', 'Paper', 'guirip', 'Seconds']);
printRow(['---', ...new Array(7).fill('---:')]);
for (const target of cases) {
  const { criterion, strength, events, bestKnown, paper } = target;
  const { size, seconds, lowerBound, misses } = run(target);
  printRow([criterion, strength, events, lowerBound, bestKnown ?? '', paper, size, seconds.toFixed(2)]);
  for (const miss of misses) {
    console.error(`The ${criterion} of strength ${strength} over ${events} events ${miss}.`);
    process.exitCode = 1;
  }
}
