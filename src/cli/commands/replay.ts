import type { Command } from 'commander';
import { GuiripError } from '../../model/errors.ts';
import { pathsIn } from '../../model/files/paths.ts';
import type { Finding, Result } from '../../model/finding.ts';
import { KEEP_IN } from '../../model/options.ts';
import { firstFew } from '../../report/words.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom } from '../flags.ts';
import { claimFolder, finishing } from '../out-folder.ts';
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
  const { replay } = await import('../../index.ts');
  const replayWith = (more: Parameters<typeof replay>[2]): Promise<Result> =>
    withProgress((onProgress) => replay(candidate, recording, { ...options, golden, onProgress, ...more }));
  const replayAll = async (): Promise<Result> => {
    const all = await replayWith({ [KEEP_IN]: flags.out });
    await writeResult(paths.result, all);
    return all;
  };
  // One finding writes nothing: the others must still be there to replay.
  if (!finding) await claimFolder(flags.out);
  const result = await (finding ? replayWith({ finding }) : finishing(flags.out, 'replay', replayAll));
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
