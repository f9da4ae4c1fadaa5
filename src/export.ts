import type { Claim } from '../replayer/claims.ts';
import { transcribe } from '../replayer/transcribe.ts';
import { otherSeedFor } from '../replayer/trials.ts';
import { uniqueBy } from './model/collections.ts';
import type { Options } from './model/options.ts';
import type { RecordedTest, Recording } from './model/suite.ts';
import type { Transcript } from './model/transcript.ts';
import { startOf } from './run/dossier.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { Job } from './run/job.ts';

const EXPECTATIONS_A_STEP = 2;

export interface Transcribed {
  transcripts: Transcript[];
  /** The start page, relative to `baseURL`. */
  start: string;
  /** How many tests the build could not take to their end, or the budget did not reach. */
  leftOut: number;
}

/** Takes a recording's tests on the golden build, to learn how a spec finds each widget. */
export async function transcribeRecording(
  golden: string,
  recording: Recording,
  options: Options,
): Promise<Transcribed> {
  await using job = await Job.replaying(recording, options);
  const { workers, noise: rules, budget } = job;
  const build = await job.open(golden);
  rules.wakeDormant();
  const tests = uniqueBy(withoutExcluded(recording, job.config), ({ steps }) => JSON.stringify(steps));
  const choose = (claims: Claim[]): { claims: Claim[]; most: number } => ({ claims, most: EXPECTATIONS_A_STEP });
  let done = 0;
  const transcriptOf = async (expected: RecordedTest): Promise<Transcript | undefined> => {
    const manner = { onShow: true, seed: otherSeedFor(expected), replies: expected.replies, budget };
    const transcript = await workers.run(build, manner, async (session) => {
      const moves = await transcribe(session, { expected, rules, isGolden: true, choose });
      return session.ended ? undefined : moves;
    });
    job.report('export', ++done, tests.length - done);
    return transcript;
  };
  const transcripts = (await Promise.all(tests.map(transcriptOf))).filter((transcript) => transcript !== undefined);
  await workers.servers.leaveClean();
  return { transcripts, start: startOf([build]), leftOut: tests.length - transcripts.length };
}
