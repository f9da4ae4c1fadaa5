import type { Command } from 'commander';
import { counted, printable } from '../../light.ts';
import { commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { print } from '../print.ts';
import { runJob } from '../run-job.ts';

export function exportCommand(): Command {
  return commandWith('export', REPLAY_FLAGS)
    .description('write the recorded tests as Playwright specs')
    .argument('[golden]', 'the build that was recorded, on which each locator is tried (default: the last one)')
    .option('--to <dir>', 'the folder for the specs (default: "specs" in --out)')
    .action(run);
}

async function run(golden: string | undefined, flags: Flags & { to?: string }): Promise<void> {
  const options = await optionsFrom(flags);
  const { exportSpecs } = await import('../../index.ts');
  const { folder, specs, stats } = await runJob((controls) =>
    exportSpecs(golden, { ...options, to: flags.to, ...controls }),
  );
  const rest =
    stats.leftOut > 0
      ? ` Left out ${counted(stats.leftOut, 'test')} that did not run to the end on this build, or within the budget.`
      : '';
  print(flags, { specs, stats }, () => `Wrote ${counted(stats.tests, 'test')} to ${printable(folder)}.${rest}`);
}
