// What a user waits for: the help and the first finding.
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { scratchFolder, startCommand } from './command.mjs';
import { folderOf } from './subjects.mjs';
import { median, print, secondsOf } from './table.mjs';

/** Each shows at one event, once the steps that enable it are taken. */
const FAULTS = {
  'Adding an item': ['js/view.js', "that.$newTodo.value = '';", ''],
  'Completing an item': ['js/view.js', "listItem.className = completed ? 'completed' : '';", ''],
  'Removing an item': ['js/controller.js', 'that.removeItem(item.id);', ''],
};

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
    if (!line.endsWith('so far.')) continue;
    const seconds = (performance.now() - start) / 1000;
    command.kill();
    await once(command, 'exit');
    return seconds;
  }
  throw new Error(`The fault in ${file} was not found.`);
}

const help = await medianOf(11, () => secondsOf(() => once(startCommand('--help'), 'exit')));
const rows = [['`guirip --help`', `${Math.round(1000 * help)} ms`]];
for (const [name, fault] of Object.entries(FAULTS))
  rows.push([`First finding: ${name.toLowerCase()}`, `${(await secondsToFinding(fault)).toFixed(1)} s`]);
print(['What', 'Takes'], rows);
