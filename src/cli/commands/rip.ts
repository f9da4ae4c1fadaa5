import type { Command } from 'commander';
import { KEEP_IN } from '../../config/options.ts';
import { finishing } from '../finishing.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { claimFolder, unlessDamaged } from '../out-folder.ts';
import { print } from '../print.ts';
import { saveModel } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function ripCommand(): Command {
  return commandWith('rip', BROWSER_FLAGS)
    .description('explore a build and write its model')
    .argument('<target>', 'the build')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const { readModel, rip } = await import('../../index.ts');
  const { driftBetween } = await import('../../../ripper/graph/drift.ts');
  const { formatModel } = await import('../../report/terminal/result.ts');
  const earlier = await readModel(paths.model).catch(unlessDamaged);
  const model = await finishing(flags.out, 'rip', async () => {
    const ripped = await withProgress((onProgress) => rip(target, { ...options, onProgress, [KEEP_IN]: flags.out }));
    await saveModel(paths.model, ripped);
    return ripped;
  });
  const stats = { events: model.events.length, windows: model.windows.length };
  const drift = driftBetween(earlier ?? model, model);
  print(flags, { model: paths.model, stats, skipped: model.skipped, ...drift }, (look) =>
    formatModel(model, drift, paths.model, look),
  );
}
