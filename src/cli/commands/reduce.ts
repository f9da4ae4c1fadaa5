import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Recording } from '../../index.ts';
import { counted, pathsIn, shellWord } from '../../light.ts';
import { commandWith, type Flags, SUITE_FLAGS } from '../flags.ts';
import { print, printNotes } from '../print.ts';

export function reduceCommand(): Command {
  return commandWith('reduce', [...SUITE_FLAGS, 'out', 'json'])
    .description(
      "keep the few recorded tests that have all of the recording's events and of a criterion (default: t-star-cover)",
    )
    .option('--to <dir>', 'the folder for the smaller suite and recording (default: "reduced" in --out)')
    .action(run);
}

async function run(flags: Flags & { to?: string }): Promise<void> {
  const { readModel, readRecording, reduce, save } = await import('../../index.ts');
  const from = pathsIn(flags.out);
  const whole = await readRecording(from.recording);
  const folder = flags.to ?? join(flags.out, 'reduced');
  const model = existsSync(from.model) ? await readModel(from.model) : undefined;
  const reduced = reduce(whole, { ...flags, model });
  const suite = { rows: reduced.tests.map(({ ran }) => ran) };
  await save(folder, { model, suite, recording: reduced }, { onEvent: printNotes });
  const to = pathsIn(folder);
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
