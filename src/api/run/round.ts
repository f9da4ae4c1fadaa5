import type { Verdict } from '../../model/finding.ts';
import type { Progress } from '../../model/run-event.ts';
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
  planAndRecord(): AsyncIterator<RecordedTest[]> | Iterator<RecordedTest[]>;
  /** Whether it records its next batch while the candidate gets the last. */
  readonly runsAhead?: boolean;
  learnNoise(batch: readonly RecordedTest[]): Promise<void>;
  /** Is told how much of each test the candidate took, and what has been found, while no test is running. */
  hear?(
    batch: readonly RecordedTest[],
    judged: ReadonlyMap<RecordedTest, RecordedTest>,
    verdict: Verdict,
  ): Promise<void>;
  /** Where the run stands, after so many tests are done. */
  progress(done: number): Pick<Progress, 'done' | 'queued'> & Partial<Pick<Progress, 'stage'>>;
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
  const batches = golden.planAndRecord();
  const judge = async (tests: RecordedTest[], progress: ReturnType<TestSource['progress']>): Promise<void> => {
    if (candidate) {
      const traces = await candidate.replay(tests);
      const suspects = candidate.compare(tests, traces);
      await candidate.triage(suspects);
    }
    job.report(progress.stage ?? stage, progress.done, progress.queued, candidate?.verdict().findings);
  };
  for (let batch = await batches.next(); !batch.done; ) {
    const tests = batch.value;
    const isAhead = candidate && golden.runsAhead;
    const progress = golden.progress(candidate ? candidate.judged.length + tests.length : golden.tests.length);
    if (isAhead) await candidate.detectSeparateData(tests);
    await golden.learnNoise(tests);
    // The candidate's tests are queued first, so that no finding waits for the next round.
    const [, next] = await Promise.all([judge(tests, progress), isAhead && batches.next()]);
    if (candidate) await golden.hear?.(tests, candidate.triager.examined, candidate.verdict());
    await job.events.reach('checkpoint', () => stateOf(job, golden, candidate));
    await candidate?.collectEvidence();
    for (const test of tests) job.store.keep(test);
    batch = next || (await batches.next());
  }
}

/** All that lasts between rounds, with the result for the case that no further round ends. */
function stateOf(job: Job, golden: TestSource, candidate: Comparison | undefined): Checkpoint {
  if (!candidate) return golden.checkpoint();
  const outcome = { ...golden.outcome(candidate.verdict(), candidate.judged), complete: false };
  return { ...golden.checkpoint(), passed: candidate.passed(golden.tests), result: resultSoFar(job.effort, outcome) };
}
