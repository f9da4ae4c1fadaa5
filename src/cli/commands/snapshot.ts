import type { Command } from 'commander';
import { counted, pathsIn } from '../../light.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { print } from '../print.ts';
import { runJob } from '../run-job.ts';

export function snapshotCommand(): Command {
  const flags = BROWSER_FLAGS.filter((flag) => flag !== 'workers');
  return commandWith('snapshot', flags)
    .description("save a build's state just after it loads")
    .argument('<target>', 'the build')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { snapshot: path } = pathsIn(flags.out);
  const { snapshot } = await import('../../index.ts');
  const taken = await runJob((controls) => snapshot(target, { ...options, ...controls }));
  const widgets = taken.observation.state.length;
  print(flags, { snapshot: path, stats: { widgets } }, () => `Wrote ${counted(widgets, 'widget')} to ${path}.`);
}
