import { uniq } from 'es-toolkit/array';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import { TIERS } from '../../ripper/explore/priority.ts';
import { forbiddenPairs } from '../../ripper/graph/guidance.ts';
import type { Budget } from '../../src/model/budget.ts';
import { assignmentIn, eventOf } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import { reachingEventsOf } from '../../src/model/interactions.ts';
import { DEFAULT_LENGTH, type RecordedTest, type Row, stepsIn } from '../../src/model/suite.ts';
import { CoverageTracker } from '../plan/coverage-tracker.ts';
import type { LostRows } from '../plan/lost-rows.ts';
import type { Planning, Repair, Strategy } from '../plan/strategy.ts';
import { learnFromAll, recordRow } from './recorder.ts';

/** Batches are of a fixed size and are learned from in order, so that the number of workers changes no test. */
const BATCH = 12;

/** A batch ends after so many events, so that little is lost where the budget ends between recording and replay. */
const EVENTS_IN_BATCH = 60;

/** Beside the plan, walks get this share of the steps: while they still map the app, and for its lesser events. */
const WALKS_SHARE = { mapping: 0.5, lesser: 0.25 };

/** How far a recorder has got in its plan. */
export interface PlanPosition {
  /** The name of the strategy that is running. */
  strategy?: string;
  /** For each of its proposals so far, how many tests there were before it. */
  testsBefore: number[];
  /** The rows of its last proposal that have not run, and whether they may be cut. */
  queue: Row[];
  divisible?: boolean;
  repair?: Repair;
  /** How many rows have been started. */
  begun: number;
  /** How many steps the walks beside the plan are owed. */
  walkStepsDue: number;
}

/** Records rows on the golden build, and takes what they uncover into the model. */
export class SuiteRecorder {
  readonly tracker: CoverageTracker;
  readonly tests: RecordedTest[] = [];
  private readonly model: Model;
  private position: PlanPosition = { testsBefore: [], queue: [], begun: 0, walkStepsDue: 0 };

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
    const { queue, testsBefore } = this.position;
    return { ...this.position, queue: [...queue], testsBefore: [...testsBefore] };
  }

  resume(position: PlanPosition): void {
    this.position = structuredClone(position);
  }

  enter(tests: readonly RecordedTest[]): void {
    for (const test of tests) this.tests.push(test);
    const events = [...this.explorer.ripContext.modelBuilder.events.values()];
    this.tracker.enter(tests, reachingEventsOf({ events, groups: this.model.groups }));
  }

  /** Yields the tests batch by batch. With `growing`, walks go on beside the plan and after it. `lost` rows go first. */
  async *record(
    plan: readonly Strategy[],
    { length = DEFAULT_LENGTH, growing = false, lost }: { length?: number; growing?: boolean; lost?: LostRows } = {},
  ): AsyncGenerator<RecordedTest[]> {
    const { config } = this.explorer.ripContext.runner;
    const planning = { length, config, model: (): Model => this.explorer.model(), tracker: this.tracker };
    const proposals = this.queueProposals(plan, planning);
    do {
      while (this.position.queue.unshift(...(lost?.take() ?? [])) > 0) {
        if (this.budget.spent) return;
        const tests = await this.recordBatch();
        const share = this.explorer.tier > TIERS.lesser ? WALKS_SHARE.mapping : WALKS_SHARE.lesser;
        this.position.walkStepsDue = Math.min(0, this.position.walkStepsDue) + (stepsIn(tests) * share) / (1 - share);
        yield tests;
        while (growing && this.position.walkStepsDue > 0 && this.mayWalk) yield await this.walk();
      }
    } while (!proposals.next().done);
    while (growing && this.mayWalk) yield await this.walk();
  }

  /** Each step queues the plan's next proposal, from the present position on. */
  private *queueProposals(plan: readonly Strategy[], planning: Planning): Generator<void> {
    const { position } = this;
    const running = plan.findIndex(({ name }) => name === position.strategy);
    for (const strategy of plan.slice(Math.max(0, running))) {
      if (strategy.name !== position.strategy) position.testsBefore = [];
      position.strategy = strategy.name;
      const { testsBefore } = position;
      const proposals = strategy.propose(planning, this.tests.slice(0, testsBefore[0]));
      let next = proposals.next([]);
      for (let index = 0; !next.done; index++) {
        // After a resume, the first proposals have run already.
        if (index === testsBefore.length) {
          testsBefore.push(this.tests.length);
          position.queue = [...next.value.rows];
          position.divisible = next.value.divisible;
          position.repair = next.value.repair;
          yield;
        }
        next = proposals.next(this.tests.slice(testsBefore[index], testsBefore[index + 1]));
      }
    }
  }

  private async recordBatch(): Promise<RecordedTest[]> {
    const { position, explorer } = this;
    const size = batchSize(position.queue);
    const rows = position.queue
      .splice(0, size)
      .flatMap((row) => (position.divisible && !row.some(assignmentIn) ? this.tracker.feasiblePieces(row) : [row]));
    const results = await Promise.all(
      rows.map((row) =>
        recordRow(row, this.turnOf(position.begun++), explorer.ripContext, this.model, this.budget, position.repair),
      ),
    );
    const done = results.filter((result) => result !== undefined);
    position.queue.unshift(...rows.filter((row, index) => results[index]?.test.row.length !== row.length));
    // A row whose first event was not at the end of its path is tried again on the next one.
    const missed = ({ row: [first], ran }: RecordedTest): string[] =>
      first === undefined || ran[0] === first ? [] : [eventOf(first)];
    const { paths } = explorer.ripContext.modelBuilder;
    const rerouted = uniq(done.flatMap(({ test }) => missed(test))).filter((event) => paths.refute(event));
    const misled = done.filter(({ test }) => missed(test).some((event) => rerouted.includes(event)));
    position.queue.unshift(...misled.map(({ test }) => test.row));
    const tests = done.filter((one) => !misled.includes(one)).map(({ test }) => test);
    learnFromAll(done, explorer);
    this.enter(tests);
    return tests;
  }

  private get mayWalk(): boolean {
    return this.explorer.waiting > 0 && !this.budget.spent;
  }

  private async walk(): Promise<RecordedTest[]> {
    const tests = await this.explorer.walk(this.budget);
    this.position.walkStepsDue -= Math.max(1, stepsIn(tests));
    this.enter(tests);
    return tests;
  }
}

function batchSize(queue: readonly Row[]): number {
  const rows = queue.slice(0, BATCH);
  return rows.filter((_, index) => rows.slice(0, index).flat().length < EVENTS_IN_BATCH).length;
}
