import type { LostRows } from '../../../replayer/plan/lost-rows.ts';
import type { Repair } from '../../../replayer/plan/strategy.ts';
import { play } from '../../../replayer/record/play.ts';
import { learnFromAll, recordRow } from '../../../replayer/record/recorder.ts';
import { recordAsWritten } from '../../../replayer/record/written.ts';
import { requireWayIn } from '../../../ripper/explore/dead-ends.ts';
import type { Explorer } from '../../../ripper/explore/explorer.ts';
import { TIERS } from '../../../ripper/explore/priority.ts';
import type { Budget } from '../../model/budget.ts';

import type { Batches, RecordedTest, Row } from '../../model/suite.ts';
import { meaningOf } from './run-plan.ts';

/** An app that is mapped in fewer tests has its lesser events tried too before the plan is made. */
const TESTS_IN_SMALL_MAP = 24;

/** The tests that come before the plan: the user's own rows, and the walks that map the app. */
export class Mapping {
  /** `unrun` has the user's rows that have not run yet. */
  constructor(
    private readonly explorer: Explorer,
    private readonly budget: Budget,
    readonly tests: RecordedTest[],
    public unrun: readonly Row[],
  ) {}

  /** Runs those of the user's rows whose events are on the page at their turn. */
  async *runWritten(): Batches {
    const results = await Promise.all(this.unrun.map((row) => recordAsWritten(row, this.explorer, this.budget)));

    this.unrun = this.unrun.filter((_, index) => !results[index]);
    yield* this.keep(learnFromAll(results, this.explorer));
  }

  async *retake(tests: readonly RecordedTest[]): Batches {
    const { runner, build } = this.explorer.ripContext;
    const options = { learn: true, budget: this.budget };
    const traces = await Promise.all(
      tests.map((test) =>
        runner.run(build, options, (session) => play(session, test.steps, test).then(() => session.trace())),
      ),
    );
    yield* this.keep(traces.flatMap((trace) => (trace ? { row: [], ran: [], ...trace } : [])));
  }

  /** In a large app, walks end with the controls or their `share` of the time, and then go on beside the plan. */
  async *walk(share: Budget, lost: LostRows): Batches {
    const { explorer } = this;
    const isWorthGoingOn = (): boolean => explorer.tier > TIERS.lesser || this.tests.length < TESTS_IN_SMALL_MAP;
    while (!share.spent && explorer.waiting > 0 && isWorthGoingOn()) {
      yield* this.keep(await explorer.walk(this.budget));
      yield* this.keep(await this.record(this.takeKnownRows(), 'thorough'));
      const retakes = await this.record(lost.take(), 'quick');
      yield* this.keep(retakes.map((test) => ({ ...test, row: test.ran })));
    }
    requireWayIn(explorer);
  }

  /** The user's rows whose events have all been found by now. */
  private takeKnownRows(): Row[] {
    if (this.unrun.length === 0) return [];
    const model = this.explorer.model();
    const known = this.unrun.map((row) => {
      const meaning = meaningOf(row, model, this.explorer.ripContext.runner.config);
      return 'rows' in meaning ? meaning.rows.find(({ length }) => length === row.length) : undefined;
    });
    this.unrun = this.unrun.filter((_, index) => !known[index]);
    return known.filter((row) => row !== undefined);
  }

  private async record(rows: readonly Row[], repair: Repair): Promise<RecordedTest[]> {
    const { explorer, budget } = this;
    if (rows.length === 0) return [];
    const model = explorer.model();
    const recorded = rows.map((row) => recordRow(row, 0, explorer.ripContext, model, budget, repair));
    return (await Promise.all(recorded)).flatMap((one) => one?.test ?? []);
  }

  private *keep(tests: RecordedTest[]): Generator<RecordedTest[]> {
    this.tests.push(...tests);
    if (tests.length > 0) yield tests;
  }
}
