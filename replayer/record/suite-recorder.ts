import type { Explorer } from '../../ripper/explore/explorer.ts';
import { forbiddenPairs } from '../../ripper/graph/guidance.ts';
import type { Budget } from '../../src/model/budget.ts';
import { assignmentIn } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import { CoverageTracker } from '../plan/coverage-tracker.ts';
import type { Stage } from '../plan/goals.ts';
import { eventRows } from '../plan/plan.ts';
import { recordRow } from './recorder.ts';

/** Batches are of a fixed size and are learned from in order, so that the number of workers changes no test. */
const BATCH = 12;

/** Trying the events that one batch uncovered may take this share of the time that is left. */
const EXPLORING_SHARE = 0.08;

/** How far a campaign has got in its plan. */
export interface PlanPosition {
  stage: number;
  begun: number;
  queue: Row[];
}

/** Records rows on the golden build, and takes what they uncover into the model. */
export class SuiteRecorder {
  readonly tracker: CoverageTracker;
  readonly tests: RecordedTest[] = [];
  /** Rows of the present stage that have not run. */
  queue: Row[] = [];
  private stage = -1;
  private begun = 0;
  private readonly model: Model;

  constructor(
    private readonly explorer: Explorer,
    private readonly budget: Budget,
    private readonly turnOf = (begun: number): number => begun,
  ) {
    this.model = explorer.model();
    this.tracker = new CoverageTracker(forbiddenPairs(this.model));
  }

  bookmark(): PlanPosition {
    return { stage: this.stage, begun: this.begun, queue: this.queue };
  }

  resume(place: PlanPosition): void {
    Object.assign(this, place);
  }

  enter(tests: readonly RecordedTest[]): void {
    for (const test of tests) {
      this.tests.push(test);
      this.tracker.enter(test);
    }
  }

  /** Yields the tests batch by batch. With `growing`, events that turn up on the way get tests too. */
  async *record(stages: Iterable<Stage>, growing: boolean): AsyncGenerator<RecordedTest[]> {
    let index = -1;
    for (const stage of stages) {
      // A run that goes on from a bookmark has had the stages before it, and has the rest of that one queued.
      if (++index < this.stage) continue;
      if (index > this.stage) this.queue = [...stage.rows];
      this.stage = index;
      while (this.queue.length > 0) {
        if (this.budget.spent) return;
        const rows = this.queue
          .splice(0, BATCH)
          .flatMap((row) => (stage.divisible && !row.some(assignmentIn) ? this.tracker.feasiblePieces(row) : [row]));
        const results = await Promise.all(
          rows.map((row) =>
            recordRow(row, this.turnOf(this.begun++), this.explorer.ripContext, this.model, this.budget),
          ),
        );
        const done = results.filter((result) => result !== undefined);
        this.queue.unshift(...rows.filter((row, index) => results[index]?.test.row.length !== row.length));
        const tests = done.map(({ test }) => test);
        this.enter(tests);
        // Odd values make odd names, which are no new events.
        for (const { test, session } of done) if (!test.row.some(assignmentIn)) this.explorer.learnFrom(session);
        yield tests;
        if (growing) await this.grow();
      }
    }
  }

  private async grow(): Promise<void> {
    const { events } = this.explorer.ripContext.modelBuilder;
    const known = events.size;
    if (this.explorer.waiting === 0) return;
    await this.explorer.explore(this.budget.share(EXPLORING_SHARE));
    const found = eventRows(this.explorer.model().events.slice(known), events.size);
    this.queue.push(...found);
  }
}
