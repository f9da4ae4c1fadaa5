import type { Command } from 'commander';
import { init } from '../../light.ts';
import { commandWith, type Flags } from '../flags.ts';
import { print } from '../print.ts';

export function initCommand(): Command {
  return commandWith('init', ['config', 'json'])
    .description('write a short, commented guirip.yaml; no command needs one')
    .action(run);
}

async function run(flags: Pick<Flags, 'config' | 'json'>): Promise<void> {
  const path = await init(flags.config);
  print(flags, { config: path }, () => `Wrote ${path}.`);
}
