import { type Command, Option } from 'commander';
import { pathsIn } from '../../light.ts';
import { AIM_FLAGS, commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { printResult } from '../print-result.ts';
import { runOnBuilds } from '../targets.ts';

export function replayCommand(): Command {
  return commandWith('replay', [...REPLAY_FLAGS, ...AIM_FLAGS, 'base', 'minCoverage', 'shard'])
    .description('replay the recording on a build and report what differs')
    .argument('[candidate]', 'the build to test (default: the working tree, with its base as the golden build)')
    .option('--golden <target>', 'a live golden build, to confirm and shorten findings with')
    .addOption(
      new Option(
        '--finding <id>',
        'replay only this finding of the last check or replay; add --headed to watch it',
      ).conflicts('shard'),
    )
    .action(run);
}

async function run(candidate: string | undefined, flags: Flags & { golden?: string; finding?: string }): Promise<void> {
  const { golden, finding: id, out } = flags;
  const options = await optionsFrom(flags);
  const { readFinding, readRecording, replay } = await import('../../index.ts');
  const recording = await readRecording(pathsIn(out).recording, { checkStates: !options.shard });
  const finding = id === undefined ? undefined : await readFinding(out, id);
  const given = candidate === undefined ? undefined : { candidate, golden };
  const { outcome, builds } = await runOnBuilds(given, flags, options, (two, controls) =>
    replay(two.candidate, recording, { ...options, golden: golden ?? two.golden, finding, ...controls }),
  );
  await printResult(outcome, builds, flags, finding?.id);
}
