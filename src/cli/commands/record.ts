import type { Command } from 'commander';
import { pathsIn, shardPathsIn } from '../../light.ts';
import { AIM_FLAGS, BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { printRecorded } from '../print-result.ts';
import { runJob } from '../run-job.ts';

export function recordCommand(): Command {
  return commandWith('record', [...BROWSER_FLAGS, ...SUITE_FLAGS, ...AIM_FLAGS, 'minCoverage', 'shard'])
    .description('record the suite on the golden build; rip and generate first where that is missing')
    .argument('<golden>', 'the build that is taken to be right')
    .action(run);
}

async function run(golden: string, flags: Flags): Promise<void> {
  const { out, shard } = flags;
  const options = await optionsFrom(flags);
  const { record } = await import('../../index.ts');
  const { result } = await runJob((controls) => record(golden, { ...options, ...controls }));
  await printRecorded(result, (shard ? shardPathsIn(out, 'record', shard) : pathsIn(out)).recording, flags);
}
