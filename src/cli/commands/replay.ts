import type { Command } from 'commander';
import { GuiripError } from '../../model/errors.ts';
import type { Finding, Result } from '../../model/finding.ts';
import { firstFew } from '../../report/words.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { pathsIn, writablePathsIn } from '../out-folder.ts';
import { printVerdict } from '../verdict.ts';
import { withProgress } from '../with-progress.ts';

const MOST_IDS = 10;

export function replayCommand(): Command {
  // The seed is the recording's.
  const flags = BROWSER_FLAGS.filter((flag) => flag !== 'seed');
  return commandWith('replay', [...flags, 'minCoverage'])
    .description('replay the recording on a build and report what differs')
    .argument('<candidate>', 'the build to test')
    .option('--golden <target>', 'a live golden build, to confirm and shorten findings with')
    .option('--finding <id>', 'replay only this finding of the last check or replay')
    .action(run);
}

async function run(candidate: string, flags: Flags & { golden?: string; finding?: string }): Promise<void> {
  const { golden, finding: id } = flags;
  const options = await optionsFrom(flags);
  const { readRecording, readResult, writeResult } = await import('../../model/files/index.ts');
  const paths = pathsIn(flags.out);
  const recording = await readRecording(paths.recording);
  const finding = id === undefined ? undefined : findingIn(await readResult(paths.result), id, paths.result);
  if (!finding) await writablePathsIn(flags.out);
  const { replay } = await import('../../index.ts');
  const result = await withProgress((onProgress) =>
    replay(candidate, recording, { ...options, golden, finding, onProgress }),
  );
  // After one finding, the others must still be there to replay.
  if (!finding) await writeResult(paths.result, result);
  printVerdict(result, { candidate, golden }, flags);
}

function findingIn({ findings, flaky, unconfirmed }: Result, id: string, path: string): Finding {
  const known = [...findings, ...flaky, ...unconfirmed];
  const finding = known.find((candidate) => candidate.id === id);
  if (finding) return finding;
  const ids = known.map((other) => other.id);
  const advice = ids.length > 0 ? `Give one of ${firstFew(ids, MOST_IDS).join(', ')}` : 'Replay without --finding';
  throw new GuiripError('bad-option', `The last run, in ${path}, has no finding "${id}". ${advice}.`);
}
