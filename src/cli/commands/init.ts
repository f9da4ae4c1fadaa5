import type { Command } from 'commander';
import { init, printable } from '../../light.ts';
import { commandWith, type Flags } from '../flags.ts';
import { print } from '../print.ts';

export function initCommand(): Command {
  return commandWith('init', ['config', 'json'])
    .description('write a guirip.yaml, with how to build and start the app')
    .action(run);
}

async function run(flags: Pick<Flags, 'config' | 'json'>): Promise<void> {
  const notes: string[] = [];
  const path = await init(flags.config, (note) => notes.push(printable(note)));
  print(flags, { config: path }, () => [`Wrote ${path}.`, ...notes].join('\n'));
}
