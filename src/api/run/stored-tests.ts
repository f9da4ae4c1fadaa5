import { chunk, difference } from 'es-toolkit/array';
import { ROUND } from '../../../replayer/triage/symptoms.ts';
import type { Budget } from '../../model/budget.ts';
import { groupBy } from '../../model/collections.ts';
import type { Verdict } from '../../model/finding.ts';
import type { Model, SkippedEvent } from '../../model/gui.ts';
import { costOf, type Shard, shareOf } from '../../model/shard.ts';
import type { RecordedTest, Recording } from '../../model/suite.ts';
import type { Checkpoint } from './checkpoints.ts';
import { type Intent, intentOfRecording, type RunOutcome } from './result.ts';
import type { TestSource } from './round.ts';

/** The tests that touch a change come in small rounds, so that what they find shows soon. */
const FIRST_IN_ROUND = 8;

/** A shard's part of a recording as the source of a run's tests. */
export class StoredTests implements TestSource {
  readonly tests: readonly RecordedTest[];
  /** Each test's place in the whole recording. */
  readonly positions: ReadonlyMap<RecordedTest, number>;
  /** The tests to replay. A resumed run has fewer. */
  left: readonly RecordedTest[];
  /** Those of them that go before the others, in this order. */
  first: readonly RecordedTest[] = [];
  private readonly intent: Intent;

  constructor(
    recording: Recording,
    model: Model | undefined,
    skipped: SkippedEvent[],
    private readonly shard: Shard,
    private readonly budget: Budget,
  ) {
    const all = recording.tests;
    const own = new Set(shareOf(all.map(costOf), shard));
    this.positions = new Map(all.flatMap((test, position) => (own.has(position) ? [[test, position] as const] : [])));
    this.tests = [...this.positions.keys()];
    this.left = this.tests;
    this.intent = intentOfRecording({ ...recording, tests: this.tests }, skipped, model);
  }

  *planAndRecord(): Generator<RecordedTest[]> {
    const roundOf = (test: RecordedTest): number =>
      Math.floor((this.positions.get(test) ?? 0) / (ROUND * this.shard.count));
    for (const batch of [
      ...chunk(this.first, FIRST_IN_ROUND),
      ...groupBy(difference(this.left, this.first), roundOf).values(),
    ]) {
      if (this.budget.spent) return;
      yield batch;
    }
  }

  /** The recording holds its masks. */
  async learnNoise(): Promise<void> {}

  progress(done: number): ReturnType<TestSource['progress']> {
    return { done, queued: this.tests.length - done };
  }

  checkpoint(): Checkpoint {
    return {};
  }

  outcome(verdict: Verdict, judged: readonly RecordedTest[]): RunOutcome {
    return { verdict, tests: judged, intent: this.intent, complete: judged.length === this.tests.length };
  }
}
