import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Recording } from '../../model/suite.ts';
import { counted, shellWord } from '../../report/words.ts';
import { pathsIn } from '../../store/paths.ts';
import { commandWith, type Flags, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { print } from '../print.ts';
import { saveModel, saveRecording } from '../stored.ts';

export function reduceCommand(): Command {
  return commandWith('reduce', [...SUITE_FLAGS, 'out', 'json'])
    .description(
      "keep the few recorded tests that have all of the recording's events and of a criterion (default: t-star-cover)",
    )
    .option('--to <dir>', 'the folder for the smaller suite and recording (default: "reduced" in --out)')
    .action(run);
}

async function run(flags: Flags & { to?: string }): Promise<void> {
  const { readModel, readRecording } = await import('../../store/index.ts');
  const { saveSuite } = await import('../stored-suite.ts');
  const { reduce } = await import('../../api/reduce.ts');
  const from = pathsIn(flags.out);
  const whole = await readRecording(from.recording);
  const reduced = reduce(whole, flags);
  const folder = flags.to ?? join(flags.out, 'reduced');
  const to = await claimFolder(folder);
  if (existsSync(from.model)) await saveModel(to.model, await readModel(from.model));
  await saveSuite(to.suite, { rows: reduced.tests.map(({ ran }) => ran) });
  await saveRecording(to.recording, reduced);
  const [before, after] = [sizeOf(whole), sizeOf(reduced)];
  print(flags, { suite: to.suite, recording: to.recording, before, after }, () =>
    [
      `Kept ${after.tests.toLocaleString('en-US')} of ${counted(before.tests, 'test')} (${after.events.toLocaleString('en-US')} of ${counted(before.events, 'step')}).`,
      `Replay them with: guirip replay <candidate> --out ${shellWord(folder)}`,
    ].join('\n'),
  );
}

function sizeOf({ tests }: Recording): { tests: number; events: number } {
  return { tests: tests.length, events: tests.reduce((sum, { steps }) => sum + steps.length, 0) };
}
