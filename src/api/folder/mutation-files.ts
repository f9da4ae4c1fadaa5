import { join } from 'node:path';
import { memoize } from 'es-toolkit/function';
import type { Mutation } from '../../model/mutation.ts';
import { lcov } from '../../report/ci/lcov.ts';
import { killsCsv } from '../../report/data/csv.ts';
import { mutationJson } from '../../report/data/mutation-json.ts';
import { mutationHtml } from '../../report/html/mutation-page.ts';
import { writeAtomically } from '../../store/disk.ts';
import { regenerateText } from './backups.ts';
import type { OutFolder } from './out-folder.ts';
import { sourcePathOf } from './source-paths.ts';

export type MutationFiles = Record<'report' | 'mutation' | 'lcov' | 'kills', string>;

/** Gives their paths. */
export async function writeMutationFiles(out: OutFolder, mutation: Mutation, target?: string): Promise<MutationFiles> {
  const files = {
    report: out.paths.report,
    mutation: join(out.path, 'mutation.json'),
    lcov: join(out.path, 'lcov.info'),
    kills: join(out.path, 'kills.csv'),
  };
  const tests = mutation.tests.map(({ id, hits }) => ({ name: `test_${id}`, hits }));
  await writeAtomically(files.report, mutationHtml(mutation));
  await regenerateText(out, files.mutation, mutationJson(mutation));
  await regenerateText(
    out,
    files.lcov,
    lcov(
      mutation.scripts,
      tests,
      memoize((file: string) => sourcePathOf(file, target)),
    ),
  );
  await regenerateText(out, files.kills, killsCsv(mutation));
  return files;
}
