// What a user waits for: the help, the first finding, and a step on a large page.
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { play } from '../dist/replayer/record/play.js';
import { Job } from '../dist/src/api/run/job.js';
import { scratchFolder, startCommand } from './command.mjs';
import { folderOf } from './subjects.mjs';
import { median, print, secondsOf } from './table.mjs';

/** Each shows at one event, once the steps that enable it are taken. */
const FAULTS = {
  'Adding an item': ['js/view.js', "that.$newTodo.value = '';", ''],
  'Completing an item': ['js/view.js', "listItem.className = completed ? 'completed' : '';", ''],
  'Removing an item': ['js/controller.js', 'that.removeItem(item.id);', ''],
};
const STEPS = 20;
const ELEMENTS_IN_ROW = 5;

async function medianOf(rounds, measure) {
  const values = [];
  for (let round = 0; round < rounds; round++) values.push(await measure());
  return median(values);
}

async function secondsToFinding([file, from, to]) {
  const [golden, candidate] = [folderOf('TodoMVC vanillajs'), scratchFolder()];
  cpSync(golden, candidate, { recursive: true });
  writeFileSync(join(candidate, file), readFileSync(join(golden, file), 'utf8').replace(from, to));
  const start = performance.now();
  const command = startCommand('check', golden, candidate, '--out', scratchFolder());
  for await (const line of createInterface(command.stderr)) {
    if (!line.startsWith('✗')) continue;
    const seconds = (performance.now() - start) / 1000;
    command.kill();
    await once(command, 'exit');
    return seconds;
  }
  throw new Error(`The fault in ${file} was not found.`);
}

/** A counter above a table. Each step reads all of it. */
async function msAStep(elements) {
  const rows = Array.from(
    { length: elements / ELEMENTS_IN_ROW },
    (_, n) => `<tr><td>Order ${n}</td><td>${n % 97}.00</td><td><button>Open</button></td></tr>`,
  );
  const folder = scratchFolder();
  const counter = '<button onclick="count.textContent++">Add</button><p id="count">0</p>';
  writeFileSync(join(folder, 'index.html'), `<!doctype html>${counter}<table>${rows.join('')}</table>`);
  const job = await Job.start({ workers: 1 });
  const steps = Array(STEPS).fill({ gesture: 'click', widget: 'button "Add"' });
  const seconds = await job.workers.run(await job.open(folder), {}, (session) => secondsOf(() => play(session, steps)));
  await job[Symbol.asyncDispose]();
  return (1000 * seconds) / STEPS;
}

const help = await medianOf(11, () => secondsOf(() => once(startCommand('--help'), 'exit')));
const rows = [['`guirip --help`', `${Math.round(1000 * help)} ms`]];
for (const [name, fault] of Object.entries(FAULTS))
  rows.push([`First finding: ${name.toLowerCase()}`, `${(await secondsToFinding(fault)).toFixed(1)} s`]);
const [small, large] = [await msAStep(2000), await msAStep(20_000)];
rows.push(['A step on 2,000 elements', `${Math.round(small)} ms`]);
rows.push(['A step on 20,000 elements', `${Math.round(large)} ms, or ${(large / small).toFixed(1)} times that`]);
print(['What', 'Takes'], rows);
