import { partition } from 'es-toolkit/array';
import type { Aim } from '../../ripper/aim/aim.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import { LOAD, type Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Target } from '../../src/model/change.ts';

import { visit } from '../../src/model/gestures/visit.ts';
import { type RecordedTest, type Row, stepsIn } from '../../src/model/suite.ts';
import { AimedRows } from '../plan/aimed-rows.ts';
import { play } from './play.ts';
import { learnFromAll, recordRow } from './recorder.ts';
import { recordAsWritten } from './written.ts';

/** The share of the steps that aimed tests get for the most urgent changes: at first, and in the deep stages. */
const SHARE = { first: 0.75, deep: 0.5 };

const DEFERRED_IN_ROUND = 6;

/** They begin as if the general search had taken so many steps. */
const HEAD_START = 40;

type Batches = AsyncGenerator<RecordedTest[], undefined>;

/** What is known of the changes at the start of a round. */
export interface ChangeSource {
  aim(): Aim;
  /** Whether tests have loaded code that is compared only once the candidate has run them too. */
  readonly hasNewCode: boolean;
  /** Rows that led to the changed code in an earlier run. Each is given once. */
  takeKnownRows(): Row[];
  /** Paths of pages that differ and that no test has shown. Each is given once. */
  takeUnseenPages(): string[];
}

/** Records the tests that aim at the changes: walks that get there, and in turn with them rows that go deep. */
export class AimedRecorder {
  /** The events that findings end with. */
  faulty: readonly string[] = [];
  /** Whether the last round that was asked for found nothing to do. */
  isIdle = false;
  private readonly rows: AimedRows;
  /** How many steps the general search is ahead of its share. */
  private due = HEAD_START;
  private walksNext = true;
  private begun = 0;
  /** Tests that ran no changed code. They are compared in the general search's turn. */
  private readonly deferred: RecordedTest[] = [];

  constructor(
    private readonly explorer: Explorer,
    private readonly changes: ChangeSource,
    private readonly budget: Budget,
    private readonly suite: { readonly tests: readonly RecordedTest[]; enter(tests: readonly RecordedTest[]): void },
  ) {
    this.rows = new AimedRows(explorer.ripContext.runner.config);
  }

  /** Aimed rounds go first, and take turns with the general search for as long as they have work. If `isUrgent`, that waits until they have none. */
  async *beside(general: Batches, { isUrgent = false } = {}): Batches {
    if (isUrgent) this.due = Number.POSITIVE_INFINITY;
    yield* this.rounds();
    for (let batch = await this.nextOf(general); batch; batch = await this.nextOf(general)) {
      if (!isUrgent) this.due = Math.min(0, this.due) + stepsIn(batch);
      yield batch;
      yield* this.rounds();
    }
    this.due = Number.POSITIVE_INFINITY;
    yield* this.rounds();
    while (this.deferred.length > 0 && !this.budget.spent) yield this.takeDeferred();
  }

  private async nextOf(general: Batches): Promise<RecordedTest[] | undefined> {
    return this.deferred.length > 0 && !this.budget.spent ? this.takeDeferred() : (await general.next()).value;
  }

  private takeDeferred(): RecordedTest[] {
    return this.entered(this.deferred.splice(0, DEFERRED_IN_ROUND));
  }

  private async *rounds(): Batches {
    while (!this.budget.spent && this.due > 0) {
      const { tests, isDeep } = (await this.round()) ?? {};
      const share = SHARE[isDeep ? 'deep' : 'first'] * (this.changes.aim().urgency || 1);
      this.isIdle = !tests;
      if (!tests) return;
      const [touching, others] = partition(tests, (test) => this.changes.hasNewCode || this.mayTouchChange(test));
      this.deferred.push(...others);
      // A deferred test has cost one run so far, and not two.
      this.due -= (Math.max(1, stepsIn(touching) + stepsIn(others) / 2) * (1 - share)) / share;
      if (touching.length > 0) yield this.entered(touching);
    }
  }

  private entered(tests: RecordedTest[]): RecordedTest[] {
    this.suite.enter(tests);
    return tests;
  }

  private async round(): Promise<{ tests: RecordedTest[]; isDeep?: boolean } | undefined> {
    const known = [...(await this.recordKnown()), ...(await this.visitUnseen())];
    if (known.length > 0) return { tests: known };
    const aim = this.changes.aim();
    if (aim.targets.length === 0) return undefined;
    const mayWalk = this.explorer.mayAimAt(aim);
    // While walks have somewhere to go, rows take turns with them only for the changes that call for depth.
    const rows =
      mayWalk && this.walksNext
        ? undefined
        : await this.recordRows(aim, mayWalk ? aim.targets.filter((target) => aim.callsForDepth(target)) : aim.targets);
    this.walksNext = rows !== undefined;
    return rows ?? (mayWalk ? { tests: await this.explorer.walk(this.budget, aim) } : undefined);
  }

  private mayTouchChange({ steps }: RecordedTest): boolean {
    const ran = [LOAD, ...steps.map(({ event }) => event)].map((event) => this.explorer.codeRuns.by(event));
    return this.changes
      .aim()
      .targets.some(({ probe }) => probe === undefined || ran.some((probes) => probes.has(probe)));
  }

  private async recordRows(
    aim: Aim,
    targets: readonly Target[],
  ): Promise<{ tests: RecordedTest[]; isDeep: boolean } | undefined> {
    if (targets.length === 0) return undefined;
    const { explorer, budget, faulty } = this;
    const model = explorer.model();
    const locked = explorer.learner
      .lockedActions()
      .map(([id, { action }]) => ({ id, ...action, path: [...explorer.ripContext.modelBuilder.paths.to(id)] }));
    const { rows, isDeep } = this.rows.next({
      aim,
      targets,
      model,
      locked,
      faulty,
      ran: [...this.suite.tests, ...this.deferred].map(({ ran }) => ran),
    });
    if (rows.length === 0) return undefined;
    const recorded = rows.map((row) => recordRow(row, this.begun++, explorer.ripContext, model, budget, 'quick'));
    const tests = learnFromAll(await Promise.all(recorded), explorer);
    // A row is a guess, so what did not run of it says nothing of what is feasible.
    return { tests: tests.map((test) => ({ ...test, row: test.ran })), isDeep };
  }

  private async recordKnown(): Promise<RecordedTest[]> {
    const recorded = this.changes.takeKnownRows().map((row) => recordAsWritten(row, this.explorer, this.budget));
    return learnFromAll(await Promise.all(recorded), this.explorer);
  }

  private async visitUnseen(): Promise<RecordedTest[]> {
    const { runner, build } = this.explorer.ripContext;
    const visits = this.changes.takeUnseenPages().map((value) => {
      const event = visit.words('', value);
      const step: Step = { event, label: event, gesture: 'visit', value };
      return runner.run(build, { learn: true, budget: this.budget, goesTo: value }, (session) => play(session, [step]));
    });
    return (await Promise.all(visits)).flatMap((trace) => (trace ? { row: [], ran: [], ...trace } : []));
  }
}
