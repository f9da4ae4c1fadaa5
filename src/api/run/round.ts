import type { Verdict } from '../../model/finding.ts';
import type { RecordedTest } from '../../model/suite.ts';
import type { Checkpoint } from './checkpoints.ts';
import type { Comparison } from './comparison.ts';
import type { Job } from './job.ts';
import { type RunOutcome, resultSoFar } from './result.ts';

/** The golden side of a run: a live build on which tests are recorded, or a stored recording. */
export interface TestSource {
  /** All tests so far. */
  readonly tests: readonly RecordedTest[];
  /** Gives the next batch for as long as the plan and the budget last. */
  planAndRecord(): AsyncIterable<RecordedTest[]> | Iterable<RecordedTest[]>;
  learnNoise(batch: readonly RecordedTest[]): Promise<void>;
  /** How many tests are known to be still to do, after so many are done. */
  queued(done: number): number;
  checkpoint(): Checkpoint;
  outcome(verdict: Verdict, judged: readonly RecordedTest[]): RunOutcome;
}

/** The rounds of `check`. `record` has no candidate, and the golden side of `replay` is recorded already. */
export async function runRounds(
  job: Job,
  stage: 'check' | 'record' | 'replay',
  golden: TestSource,
  candidate?: Comparison,
): Promise<void> {
  for await (const tests of golden.planAndRecord()) {
    await golden.learnNoise(tests);
    if (candidate) {
      const traces = await candidate.replay(tests);
      const suspects = candidate.compare(tests, traces);
      await candidate.triage(suspects);
    }
    await job.events.reach('checkpoint', () => stateOf(job, golden, candidate));
    const done = (candidate?.judged ?? golden.tests).length;
    job.report(stage, done, golden.queued(done), candidate?.verdict().findings);
    await candidate?.collectEvidence();
  }
}

/** All that lasts between rounds, with the result for the case that no further round ends. */
function stateOf(job: Job, golden: TestSource, candidate: Comparison | undefined): Checkpoint {
  if (!candidate) return golden.checkpoint();
  const outcome = { ...golden.outcome(candidate.verdict(), candidate.judged), complete: false };
  return { ...golden.checkpoint(), passed: candidate.passed(golden.tests), result: resultSoFar(job.effort, outcome) };
}
