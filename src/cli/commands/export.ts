import { existsSync, statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { chunks } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import { counted, printable } from '../../report/words.ts';
import { writeAtomically } from '../../store/disk.ts';
import { pathsIn, SPEC_IN_OUT } from '../../store/paths.ts';
import { commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { lastBuild } from '../last-run.ts';
import { requireMark } from '../marks.ts';
import { print } from '../print.ts';
import { withProgress } from '../with-progress.ts';

const TESTS_A_FILE = 50;
const OWN_FILE = /^suite-\d+\.spec\.ts$/i;

export function exportCommand(): Command {
  return commandWith('export', REPLAY_FLAGS)
    .description('write the recorded tests as Playwright specs')
    .argument('[golden]', 'the build that was recorded, on which each locator is tried (default: the last one)')
    .option('--to <dir>', 'the folder for the specs (default: "specs" in --out)')
    .action(run);
}

async function run(given: string | undefined, flags: Flags & { to?: string }): Promise<void> {
  const options = await optionsFrom(flags);
  const { readRecording } = await import('../../store/index.ts');
  const recording = await readRecording(pathsIn(flags.out).recording);
  const golden = given ?? (await lastBuild(flags.out, 'recorded', 'Name it: guirip export <golden>'));
  const folder = flags.to ?? join(flags.out, 'specs');
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new GuiripError('bad-option', `"${folder}" is a file. Give --to a folder for the specs.`);
  const earlier = (existsSync(folder) ? await readdir(folder) : []).filter((name) => OWN_FILE.test(name));
  for (const name of earlier) await requireMark(join(folder, name), 'spec');

  const { planSpecs } = await import('../../api/export.ts');
  const { suiteSpec } = await import('../../report/spec/file.ts');
  const { configOf, optionsAsStored } = await import('../../api/run/settings.ts');
  const { specPlans, start, leftOut } = await withProgress((onProgress) =>
    planSpecs(golden, recording, { ...options, onProgress }),
  );
  if (specPlans.length === 0)
    throw new GuiripError(
      'not-enough-tested',
      'No test ran to its end. Give the build that was recorded, or a larger --budget.',
    );

  for (const name of earlier) await rm(join(folder, name));
  const specs: string[] = [];
  for (const some of chunks(specPlans, TESTS_A_FILE)) {
    const path = join(folder, `suite-${specs.length + 1}${flags.to === undefined ? SPEC_IN_OUT : '.spec.ts'}`);
    await writeAtomically(path, suiteSpec(some, { config: configOf(optionsAsStored(options, recording)), start }));
    specs.push(path);
  }
  const rest =
    leftOut > 0
      ? ` Left out ${counted(leftOut, 'test')} that did not run to the end on this build, or within the budget.`
      : '';
  print(
    flags,
    { specs, stats: { tests: specPlans.length, leftOut } },
    () => `Wrote ${counted(specPlans.length, 'test')} to ${printable(folder)}.${rest}`,
  );
}
