import type { Command } from 'commander';
import type { Merged } from '../../index.ts';
import { GuiripError, pathsIn, subfolderIn } from '../../light.ts';
import { commandWith, type Flags, optionsFrom } from '../flags.ts';
import { printNotes } from '../print.ts';
import { printMutation } from '../print-mutation.ts';
import { printRecorded, printResult } from '../print-result.ts';

export function mergeCommand(): Command {
  return commandWith('merge', ['out', 'config', 'minCoverage', 'minScore', 'json'])
    .description('join the shards of a record, replay or mutate into what one run would have given')
    .argument('[shards...]', 'their files, or folders that hold them (default: "shards" in --out)')
    .action(run);
}

async function run(sources: string[], flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const { merge, readShards } = await import('../../index.ts');
  const shards = await readShards(sources.length > 0 ? sources : [subfolderIn(flags.out, 'shards')]);
  refuseIdleMinimum(shards[0].command, flags);
  const merged = await merge(shards, { ...options, onEvent: printNotes });
  if (merged.command === 'mutate') return printMutation(merged, flags);
  if (merged.command === 'record') return printRecorded(merged.result, pathsIn(flags.out).recording, flags);
  return printResult(merged.result, merged.builds, flags);
}

/** A minimum that nothing is held to would pass every run. */
function refuseIdleMinimum(command: Merged['command'], { minCoverage, minScore }: Flags): void {
  const [idle, fitting] = command === 'mutate' ? [minCoverage, '--min-score'] : [minScore, '--min-coverage'];
  if (idle !== undefined)
    throw new GuiripError('bad-option', `These are shards of "guirip ${command}". Give their minimum with ${fitting}.`);
}
