import type { Explorer } from '../../ripper/explore/explorer.ts';
import { forbiddenPairs } from '../../ripper/graph/guidance.ts';
import type { Budget } from '../../src/model/budget.ts';
import { assignmentIn } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import { DEFAULT_LENGTH, type RecordedTest, type Row } from '../../src/model/suite.ts';
import { CoverageTracker } from '../plan/coverage-tracker.ts';
import { eventRows } from '../plan/event-rows.ts';
import type { Planning, Strategy } from '../plan/strategy.ts';
import { recordRow } from './recorder.ts';

/** Batches are of a fixed size and are learned from in order, so that the number of workers changes no test. */
const BATCH = 12;

/** Trying the events that one batch uncovered may take this share of the time that is left. */
const EXPLORING_SHARE = 0.08;

/** How far a recorder has got in its plan. */
export interface PlanPosition {
  /** The name of the strategy that is running. */
  strategy?: string;
  /** For each of its proposals so far, how many tests there were before it. */
  testsBefore: number[];
  /** The rows of its last proposal that have not run, and whether they may be cut. */
  queue: Row[];
  divisible?: boolean;
  /** How many rows have been started. */
  begun: number;
}

/** Records rows on the golden build, and takes what they uncover into the model. */
export class SuiteRecorder {
  readonly tracker: CoverageTracker;
  readonly tests: RecordedTest[] = [];
  private position: PlanPosition = { testsBefore: [], queue: [], begun: 0 };
  private readonly model: Model;

  constructor(
    private readonly explorer: Explorer,
    private readonly budget: Budget,
    private readonly turnOf = (begun: number): number => begun,
  ) {
    this.model = explorer.model();
    this.tracker = new CoverageTracker(forbiddenPairs(this.model));
  }

  /** The rows that are planned and have not run. */
  get queue(): readonly Row[] {
    return this.position.queue;
  }

  bookmark(): PlanPosition {
    return structuredClone(this.position);
  }

  resume(position: PlanPosition): void {
    this.position = structuredClone(position);
  }

  enter(tests: readonly RecordedTest[]): void {
    for (const test of tests) {
      this.tests.push(test);
      this.tracker.enter(test);
    }
  }

  /** Yields the tests batch by batch. With `growing`, events that turn up on the way get tests too. */
  async *record(
    plan: readonly Strategy[],
    { length = DEFAULT_LENGTH, growing = false }: { length?: number; growing?: boolean } = {},
  ): AsyncGenerator<RecordedTest[]> {
    const { config } = this.explorer.ripContext.runner;
    const planning = { length, config, model: (): Model => this.explorer.model(), tracker: this.tracker };
    const proposals = this.queueProposals(plan, planning);
    do {
      while (this.queue.length > 0) {
        if (this.budget.spent) return;
        yield await this.recordBatch();
        if (growing) await this.grow();
      }
    } while (!proposals.next().done);
  }

  /** Each step queues the plan's next proposal, from the present position on. */
  private *queueProposals(plan: readonly Strategy[], planning: Planning): Generator<void> {
    const { position } = this;
    const running = plan.findIndex(({ name }) => name === position.strategy);
    for (const strategy of plan.slice(Math.max(0, running))) {
      if (strategy.name !== position.strategy) position.testsBefore = [];
      position.strategy = strategy.name;
      const { testsBefore } = position;
      const proposals = strategy.propose(planning);
      let next = proposals.next([]);
      for (let index = 0; !next.done; index++) {
        // After a resume, the first proposals have run already.
        if (index === testsBefore.length) {
          testsBefore.push(this.tests.length);
          position.queue = [...next.value.rows];
          position.divisible = next.value.divisible;
          yield;
        }
        next = proposals.next(this.tests.slice(testsBefore[index], testsBefore[index + 1]));
      }
    }
  }

  private async recordBatch(): Promise<RecordedTest[]> {
    const { position, explorer } = this;
    const rows = position.queue
      .splice(0, BATCH)
      .flatMap((row) => (position.divisible && !row.some(assignmentIn) ? this.tracker.feasiblePieces(row) : [row]));
    const results = await Promise.all(
      rows.map((row) => recordRow(row, this.turnOf(position.begun++), explorer.ripContext, this.model, this.budget)),
    );
    const done = results.filter((result) => result !== undefined);
    position.queue.unshift(...rows.filter((row, index) => results[index]?.test.row.length !== row.length));
    const tests = done.map(({ test }) => test);
    this.enter(tests);
    // A test value may become a widget's name, and that is no new event.
    for (const { test, session } of done) if (!test.row.some(assignmentIn)) explorer.learnFrom(session);
    return tests;
  }

  private async grow(): Promise<void> {
    const { events } = this.explorer.ripContext.modelBuilder;
    const known = events.size;
    if (this.explorer.waiting === 0) return;
    await this.explorer.explore(this.budget.share(EXPLORING_SHARE));
    const found = eventRows(this.explorer.model().events.slice(known), events.size);
    this.position.queue.push(...found);
  }
}
