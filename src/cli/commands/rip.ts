import type { Command } from 'commander';
import { pathsIn, unlessDamaged } from '../../light.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { print } from '../print.ts';
import { runJob } from '../run-job.ts';

export function ripCommand(): Command {
  return commandWith('rip', BROWSER_FLAGS)
    .description('explore a build and write its model')
    .argument('<target>', 'the build')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { driftBetween, readModel, rip, terminal } = await import('../../index.ts');
  const paths = pathsIn(flags.out);
  const earlier = await readModel(paths.model).catch(unlessDamaged);
  const model = await runJob((controls) => rip(target, { ...options, ...controls }));
  const stats = { events: model.events.length, windows: model.windows.length };
  const drift = driftBetween(earlier ?? model, model);
  print(flags, { model: paths.model, stats, skipped: model.skipped, ...drift }, (look) =>
    terminal.formatModel(model, drift, paths.model, look),
  );
}
