import type { Command } from 'commander';
import type { Builds } from '../../light.ts';
import { AIM_FLAGS, BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { printResult } from '../print-result.ts';
import { runOnBuilds } from '../targets.ts';

export function checkCommand(): Command {
  return commandWith('check', [
    ...BROWSER_FLAGS,
    ...SUITE_FLAGS,
    ...AIM_FLAGS,
    'base',
    'stopEarly',
    'minCoverage',
    'minChangeCoverage',
  ])
    .description('explore the golden build and compare the candidate with it, within 5m unless --budget is given')
    .argument('[golden]', 'the build that is taken to be right; without it, the working tree is compared with its base')
    .argument('[candidate]', 'the build to test; without it, only crashes are looked for')
    .action(run);
}

async function run(golden: string | undefined, candidate: string | undefined, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { check } = await import('../../index.ts');
  const alone: Builds | undefined = golden === undefined ? undefined : { candidate: golden, alone: true };
  const { outcome, builds } = await runOnBuilds(
    candidate === undefined ? alone : { candidate, golden },
    flags,
    options,
    (two, controls) =>
      check(two.golden ?? two.candidate, two.alone ? undefined : two.candidate, { ...options, ...controls }),
  );
  await printResult(outcome.result, builds, flags);
}
