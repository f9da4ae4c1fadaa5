import type { Command } from 'commander';
import type { Builds } from '../../light.ts';
import { AIM_FLAGS, BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { printResult } from '../print-result.ts';
import { runJob } from '../run-job.ts';

export function checkCommand(): Command {
  return commandWith('check', [
    ...BROWSER_FLAGS,
    ...SUITE_FLAGS,
    ...AIM_FLAGS,
    'stopEarly',
    'minCoverage',
    'minChangeCoverage',
  ])
    .description('explore the golden build and compare the candidate with it, within 5m unless --budget is given')
    .argument('<golden>', 'the build that is taken to be right')
    .argument('[candidate]', 'the build to test; without it, only crashes are looked for')
    .action(run);
}

async function run(golden: string, candidate: string | undefined, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { check } = await import('../../index.ts');
  const { result } = await runJob((controls) => check(golden, candidate, { ...options, ...controls }));
  const builds: Builds = candidate === undefined ? { candidate: golden, alone: true } : { candidate, golden };
  await printResult(result, builds, flags);
}
