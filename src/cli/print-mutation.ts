import type { MutationRun } from '../index.ts';
import type { Flags } from './flags.ts';
import { print } from './print.ts';

/** Prints a mutation run, and sets the exit code. */
export async function printMutation({ mutation, files }: MutationRun, flags: Flags): Promise<void> {
  const { formatMutation, survivorsOf } = (await import('../index.ts')).terminal;
  const { counts, score, coverage, unparsable, stats } = mutation;
  const survivors = survivorsOf(mutation.mutants).map(({ place, operator, original, replacement }) => ({
    file: place.file,
    line: place.start.line,
    operator,
    original,
    replacement,
  }));
  const json = { mutants: counts, score, survivors, seeded: mutation.seeded, coverage, unparsable, stats, ...files };
  print(flags, json, (look) => formatMutation(mutation, { ...look, report: files?.report }));
  process.exitCode = (score.raw ?? 0) < (flags.minScore ?? 0) ? 1 : 0;
}
