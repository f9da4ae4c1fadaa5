import { Aim } from '../../ripper/aim/aim.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Target } from '../../src/model/change.ts';
import { visit } from '../../src/model/gestures/visit.ts';
import { type RecordedTest, type Row, stepsIn } from '../../src/model/suite.ts';
import { AimedRows } from '../plan/aimed-rows.ts';
import { play } from './play.ts';
import { learnFromAll, recordRow } from './recorder.ts';
import { recordAsWritten } from './written.ts';

/** The share of the steps that aimed tests get while they have work: at first, and in the deep stages. */
const SHARE = { first: 0.75, deep: 0.5 };

/** They begin as if the general search had taken so many steps. */
const HEAD_START = 40;

/** What is known of the changes at the start of a round. */
export interface ChangeSource {
  readonly targets: readonly Target[];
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

  constructor(
    private readonly explorer: Explorer,
    private readonly changes: ChangeSource,
    private readonly budget: Budget,
    private readonly tests: () => readonly RecordedTest[],
  ) {
    this.rows = new AimedRows(explorer.ripContext.runner.config);
  }

  /** Is told of each batch of the general search. */
  noteGeneral(tests: readonly RecordedTest[]): void {
    this.due = Math.min(0, this.due) + stepsIn(tests);
  }

  /** Rounds for as long as there is work, and with `withinShare` only while the general search has had its share. */
  async *rounds(withinShare: boolean): AsyncGenerator<RecordedTest[]> {
    while (!this.budget.spent && (!withinShare || this.due > 0)) {
      const { tests, share = SHARE.first } = (await this.round()) ?? {};
      this.isIdle = !tests;
      if (!tests) return;
      this.due -= (Math.max(1, stepsIn(tests)) * (1 - share)) / share;
      yield tests;
    }
  }

  private async round(): Promise<{ tests: RecordedTest[]; share?: number } | undefined> {
    const known = [...(await this.recordKnown()), ...(await this.visitUnseen())];
    if (known.length > 0) return { tests: known };
    if (this.changes.targets.length === 0) return undefined;
    const aim = new Aim(this.changes.targets, this.explorer.codeRuns);
    const { walksNext } = this;
    this.walksNext = !walksNext;
    return walksNext
      ? ((await this.walk(aim)) ?? this.recordRows(aim))
      : ((await this.recordRows(aim)) ?? this.walk(aim));
  }

  private async walk(aim: Aim): Promise<{ tests: RecordedTest[] } | undefined> {
    return this.explorer.mayAimAt(aim) ? { tests: await this.explorer.walk(this.budget, aim) } : undefined;
  }

  private async recordRows(aim: Aim): Promise<{ tests: RecordedTest[]; share: number } | undefined> {
    const { explorer, budget, faulty } = this;
    const model = explorer.model();
    const locked = explorer.learner.lockedActions().map(([id, { action }]) => ({ id, ...action }));
    const { rows, isDeep } = this.rows.next({ aim, model, locked, faulty, ran: this.tests().map(({ ran }) => ran) });
    if (rows.length === 0) return undefined;
    const recorded = rows.map((row) => recordRow(row, this.begun++, explorer.ripContext, model, budget, 'quick'));
    const tests = learnFromAll(await Promise.all(recorded), explorer);
    // A row is a guess, so what did not run of it says nothing of what is feasible.
    return { tests: tests.map((test) => ({ ...test, row: test.ran })), share: SHARE[isDeep ? 'deep' : 'first'] };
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
