import type { Command } from 'commander';
import { formatModel } from '../../report/result.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { saveModel, writablePathsIn } from '../out-folder.ts';
import { print } from '../print.ts';
import { withProgress } from '../with-progress.ts';

export function ripCommand(): Command {
  return commandWith('rip', BROWSER_FLAGS)
    .description('explore a build and write its model')
    .argument('<target>', 'the build')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const paths = await writablePathsIn(flags.out);
  const { rip } = await import('../../index.ts');
  const model = await withProgress((onProgress) => rip(target, { ...options, onProgress }));
  await saveModel(paths.model, model);
  const stats = { events: model.events.length, windows: model.windows.length };
  print(flags, { model: paths.model, stats, skipped: model.skipped }, (look) => formatModel(model, paths.model, look));
}
