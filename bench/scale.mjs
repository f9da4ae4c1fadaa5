// Records and replays 1,000 and then 10,000 ten-event tests of TodoMVC with the command, and watches the memory.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { rip, writeModel, writeSuite } from '../dist/src/index.js';
import { randomBelow, seededRandom } from '../dist/src/model/random.js';
import { scratchFolder, startCommand } from './command.mjs';
import { served } from './subjects.mjs';
import { median, print, secondsOf } from './table.mjs';

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const EVENTS_IN_ROW = 10;
const SAMPLE_EVERY_MS = 2000;

/** Resident megabytes of a process, and of all that it has started. */
function memoryOf(pid) {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) =>
    processes.filter(([, ppid]) => ppid === parent).reduce((sum, [child, , rss]) => sum + rss + below(child), 0);
  return { node: (processes.find(([one]) => one === pid)?.[2] ?? 0) / 1024, browsers: below(pid) / 1024 };
}

async function measured(...words) {
  const command = startCommand(...words, '--budget', '10h');
  const samples = [];
  const sampling = setInterval(() => samples.push(memoryOf(command.pid)), SAMPLE_EVERY_MS);
  const seconds = await secondsOf(async () => {
    const [said, [status]] = await Promise.all([text(command.stderr), once(command, 'exit')]);
    if (status !== 0) throw new Error(`guirip ${words[0]} ended with ${status}: ${said}`);
  });
  clearInterval(sampling);
  const fifth = Math.ceil(samples.length / 5);
  const browsersIn = (some) => median(some.map(({ browsers }) => browsers));
  const megabytes = [
    Math.max(...samples.map(({ node }) => node)),
    browsersIn(samples.slice(0, fifth)),
    browsersIn(samples.slice(-fifth)),
  ];
  return [seconds, ...megabytes].map(Math.round);
}

const url = await served('TodoMVC vanillajs');
const model = await rip(url);
const follows = new Map(model.events.map((event) => [event.id, event.follows]));
const random = seededRandom(1);

/** A random walk along the event-flow graph. */
function randomRow() {
  const row = [];
  for (let next = model.initial; row.length < EVENTS_IN_ROW; next = follows.get(row.at(-1)))
    row.push(next[randomBelow(next.length, random)]);
  return row;
}

for (const size of SIZES) {
  const out = scratchFolder();
  await writeModel(join(out, 'model.yaml'), model);
  await writeSuite(join(out, 'suite.yaml'), { rows: Array.from({ length: size }, randomRow) });
  for (const command of ['record', 'replay']) {
    const figures = await measured(command, url, '--out', out);
    const file = (statSync(join(out, 'recording.jsonl')).size / 1e6).toFixed(1);
    print(
      ['Command', 'Tests', 'Seconds', "Node's peak, MB", 'Browsers, first fifth', 'Last fifth', 'Recording, MB'],
      [[command, size, ...figures, file]],
    );
  }
}
