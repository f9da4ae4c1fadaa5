import { dirname, join } from 'node:path';
import type { Mutation } from '../model/mutation.ts';
import { writeAtomically } from '../store/disk.ts';
import type { OutPaths } from '../store/paths.ts';
import type { Flags } from './flags.ts';
import { print } from './print.ts';

/** Writes a mutation run's files beside its report, prints it, and sets the exit code. */
export async function publishMutation(mutation: Mutation, { report }: OutPaths, flags: Flags): Promise<void> {
  const files = await writeFiles(mutation, dirname(report), report);

  const { formatMutation, survivorsOf } = await import('../report/terminal/mutation.ts');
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
  process.exitCode = (score.raw ?? 0) < (flags.minScore ?? 0) ? 1 : 0;
}

async function writeFiles(mutation: Mutation, folder: string, report: string): Promise<Record<string, string>> {
  const { mutationJson } = await import('../report/data/mutation-json.ts');
  const { mutationHtml } = await import('../report/html/mutation-page.ts');
  const { lcov } = await import('../report/ci/lcov.ts');
  const { killsCsv } = await import('../report/data/csv.ts');
  const { regenerateText } = await import('./backups.ts');
  const files = {
    report,
    mutation: join(folder, 'mutation.json'),
    lcov: join(folder, 'lcov.info'),
    kills: join(folder, 'kills.csv'),
  };
  await writeAtomically(files.report, mutationHtml(mutation));
  await regenerateText(files.mutation, mutationJson(mutation));
  await regenerateText(
    files.lcov,
    lcov(
      mutation.scripts,
      mutation.tests.map(({ id, hits }) => ({ name: `test_${id}`, hits })),
    ),
  );
  await regenerateText(files.kills, killsCsv(mutation));
  return files;
}
