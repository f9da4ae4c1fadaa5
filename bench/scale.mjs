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

// Samples would miss a short peak, such as that of parsing the suite.
const TELL_PEAK = "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";
process.env.NODE_OPTIONS = `--import data:text/javascript,${encodeURIComponent(TELL_PEAK).replaceAll("'", '%27')}`;

/** Resident megabytes of all that a process has started. */
function memoryBelow(pid) {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) =>
    processes.filter(([, ppid]) => ppid === parent).reduce((sum, [child, , rss]) => sum + rss + below(child), 0);
  return below(pid) / 1024;
}

async function measured(...words) {
  const command = startCommand(...words, '--budget', '10h');
  const samples = [];
  const sampling = setInterval(() => samples.push(memoryBelow(command.pid)), SAMPLE_EVERY_MS);
  const said = text(command.stderr);
  const seconds = await secondsOf(() => once(command, 'exit'));
  clearInterval(sampling);
  if (command.exitCode !== 0) throw new Error(`guirip ${words[0]} ended with ${command.exitCode}: ${await said}`);
  const peak = Number(/^peak (\d+)$/m.exec(await said)[1]) / 1024;
  const fifth = Math.ceil(samples.length / 5);
  const browsers = [samples.slice(0, fifth), samples.slice(-fifth)].map(median);
  return [seconds, peak, ...browsers].map(Math.round);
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
