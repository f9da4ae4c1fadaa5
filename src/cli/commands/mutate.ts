import type { Command } from 'commander';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SEEDING_FLAGS, SUITE_FLAGS } from '../flags.ts';
import { printMutation } from '../print-mutation.ts';
import { runJob } from '../run-job.ts';

export function mutateCommand(): Command {
  return commandWith('mutate', [...BROWSER_FLAGS, ...SUITE_FLAGS, ...SEEDING_FLAGS, 'minScore', 'shard'])
    .description("seed faults in the app's scripts, and score the recorded suite or a generated one by those it kills")
    .argument('<target>', 'the build that is taken to be right')
    .option('--matrix', 'go on after the first test that kills a fault')
    .action(run);
}

async function run(target: string, flags: Flags & { matrix?: boolean }): Promise<void> {
  const { include: scripts, seeded, matrix } = flags;
  const options = await optionsFrom(flags);
  const { mutate } = await import('../../index.ts');
  const scored = await runJob((controls) => mutate(target, { ...options, scripts, seeded, matrix, ...controls }));
  await printMutation(scored, flags);
}
