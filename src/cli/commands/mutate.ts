import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { writeAtomically } from '../../model/files/disk.ts';
import { subfolderIn } from '../../model/files/paths.ts';
import type { Mutation } from '../../model/mutation.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SEEDING_FLAGS, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { print } from '../print.ts';
import { readIfThere, readStored, storeRun, wantsNewSuite } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function mutateCommand(): Command {
  return commandWith('mutate', [...BROWSER_FLAGS, ...SUITE_FLAGS, ...SEEDING_FLAGS, 'minScore'])
    .description("seed faults in the app's scripts, and score the recorded suite or a generated one by those it kills")
    .argument('<target>', 'the build that is taken to be right')
    .option('--matrix', 'go on after the first test that kills a fault')
    .action(run);
}

async function run(target: string, flags: Flags & { matrix?: boolean }): Promise<void> {
  const { include: scripts, seeded, matrix, minScore = 0 } = flags;
  const options = await optionsFrom(flags);
  const paths = await claimFolder(flags.out);
  const folder = subfolderIn(flags.out, 'mutation');
  const { report } = await claimFolder(folder);
  const { readRecording } = await import('../../model/files/index.ts');
  const recording = wantsNewSuite(flags) ? undefined : await readIfThere(paths.recording, readRecording);
  const stored = recording ? {} : await readStored(paths, flags);

  const { mutate } = await import('../../mutate.ts');
  const { mutation, run: recorded } = await withProgress((onProgress) =>
    mutate(target, { ...options, ...stored, recording, scripts, seeded, matrix, onProgress }),
  );
  // A suite that was made only to be scored must not replace the golden recording.
  if (recorded && !existsSync(paths.recording)) await storeRun(paths, recorded, stored);
  const files = await writeFiles(mutation, folder, report);

  const { formatMutation, survivorsOf } = await import('../../report/mutation-text.ts');
  const { counts, score, coverage, unparsable, stats } = mutation;
  const survivors = survivorsOf(mutation.mutants).map(({ place, operator, original, replacement }) => ({
    file: place.file,
    line: place.start.line,
    operator,
    original,
    replacement,
  }));
  const json = { mutants: counts, score, survivors, seeded: mutation.seeded, coverage, unparsable, stats, ...files };
  print(flags, json, (look) => formatMutation(mutation, { ...look, report }));
  process.exitCode = (score.raw ?? 0) < minScore ? 1 : 0;
}

async function writeFiles(mutation: Mutation, folder: string, report: string): Promise<Record<string, string>> {
  const { mutationJson } = await import('../../report/mutation.ts');
  const { mutationHtml } = await import('../../report/mutation-html.ts');
  const { lcov } = await import('../../report/lcov.ts');
  const { killsCsv } = await import('../../report/csv.ts');
  const files = {
    report,
    json: join(folder, 'mutation.json'),
    lcov: join(folder, 'lcov.info'),
    kills: join(folder, 'kills.csv'),
  };
  await writeAtomically(files.report, mutationHtml(mutation));
  await writeAtomically(files.json, mutationJson(mutation));
  await writeAtomically(
    files.lcov,
    lcov(
      mutation.scripts,
      mutation.tests.map(({ id, hits }) => ({ name: `test_${id}`, hits })),
    ),
  );
  await writeAtomically(files.kills, killsCsv(mutation));
  return files;
}
