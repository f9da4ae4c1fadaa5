import { partition } from 'es-toolkit/array';
import type { Aim } from '../../ripper/aim/aim.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import { LOAD, type Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { ChangeTarget } from '../../src/model/change.ts';

import { visit } from '../../src/model/gestures/visit.ts';
import { type Batches, type RecordedTest, type Row, stepsIn } from '../../src/model/suite.ts';
import { AimedRows } from '../plan/aimed-rows.ts';
import { AimedShare, SURE } from './aimed-share.ts';
import { play } from './play.ts';
import { learnFromAll, recordRow } from './recorder.ts';
import { recordAsWritten } from './written.ts';

/** After so many steps of rows that have found nothing, their promise counts half. A change that many events run may show in any of them. */
const ROW_STEPS_TO_HALVE = 100;

const DEFERRED_IN_ROUND = 6;

interface AimedRound {
  tests: RecordedTest[];
  /** How much they had to do with a change, from 0 to 1. */
  promise: number;
}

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
  hasStoppedEarly = false;
  private readonly rows: AimedRows;
  private rowSteps = 0;
  private readonly share = new AimedShare();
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

  /** Aimed rounds go first, and take turns with the general search for as long as they have work. With `isCovered`, that waits until they have none, and ends once it holds. */
  async *beside(general: Batches, isCovered?: () => boolean): Batches {
    if (isCovered) this.share.lift();
    yield* this.rounds();
    for (let batch = await this.nextOf(general); batch; batch = await this.nextOf(general)) {
      if (!isCovered) this.share.noteGeneral(stepsIn(batch));
      yield batch;
      yield* this.rounds();
      this.hasStoppedEarly = this.isIdle && isCovered?.() === true;
      if (this.hasStoppedEarly) return;
    }
    this.share.lift();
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
    while (!this.budget.spent) {
      const isDue = this.share.allows(0);
      if (!isDue && !this.hasSureWalk()) return;
      const { tests, promise = 0 } = (await this.round(isDue)) ?? {};
      this.isIdle = !tests;
      if (!tests) return;
      const [touching, others] = partition(tests, (test) => this.changes.hasNewCode || this.mayTouchChange(test));
      this.deferred.push(...others);
      // A deferred test has cost one run so far, and not two.
      this.share.noteAimed(Math.max(1, stepsIn(touching) + stepsIn(others) / 2), promise);
      if (touching.length > 0) yield this.entered(touching);
    }
  }

  private entered(tests: RecordedTest[]): RecordedTest[] {
    this.suite.enter(tests);
    return tests;
  }

  private hasSureWalk(): boolean {
    return this.share.allows(SURE) && this.explorer.promiseOf(this.changes.aim()) >= SURE;
  }

  private async round(mayTakeRows: boolean): Promise<AimedRound | undefined> {
    const known = [...(await this.recordKnown()), ...(await this.visitUnseen())];
    if (known.length > 0) return { tests: known, promise: 1 };
    const aim = this.changes.aim();
    if (aim.targets.length === 0) return undefined;
    const promise = this.explorer.promiseOf(aim);
    // While walks have somewhere to go, rows take turns with them only for the changes that call for depth.
    const targets =
      promise > 0 ? aim.targets.filter((target) => !this.walksNext && aim.callsForDepth(target)) : aim.targets;
    const rows = await this.recordRows(aim, mayTakeRows ? targets : []);
    this.walksNext = rows !== undefined;
    return rows ?? (promise > 0 ? { tests: await this.explorer.walk(this.budget, aim), promise } : undefined);
  }

  private mayTouchChange({ steps }: RecordedTest): boolean {
    const ran = [LOAD, ...steps.map(({ event }) => event)].map((event) => this.explorer.codeRuns.by(event));
    return this.changes
      .aim()
      .targets.some(({ probe }) => probe === undefined || ran.some((probes) => probes.has(probe)));
  }

  private async recordRows(aim: Aim, targets: readonly ChangeTarget[]): Promise<AimedRound | undefined> {
    if (targets.length === 0) return undefined;
    const { explorer, budget, faulty } = this;
    const model = explorer.model();
    const locked = explorer.learner
      .lockedActions()
      .map(([id, { action }]) => ({ id, ...action, path: [...explorer.ripContext.modelBuilder.paths.to(id)] }));
    const { rows, promise } = this.rows.next({
      aim,
      targets,
      model,
      locked,
      faulty,
      tests: [...this.suite.tests, ...this.deferred],
    });
    if (rows.length === 0) return undefined;
    const recorded = rows.map((row) =>
      recordRow(explorer.constraints.allowedOf(row), this.begun++, explorer.ripContext, model, budget, 'quick'),
    );
    const tests = learnFromAll(await Promise.all(recorded), explorer);
    const left = promise / (1 + this.rowSteps / ROW_STEPS_TO_HALVE);
    this.rowSteps += stepsIn(tests);
    // A row is a guess, so what did not run of it says nothing of what is feasible.
    return { tests: tests.map((test) => ({ ...test, row: test.ran })), promise: left };
  }

  private async recordKnown(): Promise<RecordedTest[]> {
    const { explorer, budget } = this;
    const recorded = this.changes
      .takeKnownRows()
      .map((row) => recordAsWritten(explorer.constraints.allowedOf(row), explorer, budget));
    return learnFromAll(await Promise.all(recorded), explorer);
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
