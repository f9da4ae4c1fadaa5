import type { Explorer } from '../../ripper/explore/explorer.ts';
import type { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import type { RipContext } from '../../ripper/explore/rip-context.ts';
import type { Session } from '../../src/browser/runner.ts';
import type { AvailableAction } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { countUp } from '../../src/model/collections.ts';
import { assignmentIn, EXPECTED, eventOf, isExpecting } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import { stepsToAssign } from '../plan/inputs/steps.ts';
import { TableEntry } from '../plan/inputs/table-entry.ts';
import type { Repair } from '../plan/strategy.ts';
import { Repairer } from './repairer.ts';

export interface Recorded {
  test: RecordedTest;
  session: Session;
}

/** Records a row on the golden build, unless the budget ends before it starts. `model` has the user's constraints. */
export function recordRow(
  row: Row,
  rowOffset: number,
  { runner, build, modelBuilder }: RipContext,
  model: Model,
  budget: Budget,
  repair?: Repair,
): Promise<Recorded | undefined> {
  const goesTo = modelBuilder.entryTo(eventOf(row[0] ?? ''));
  return runner.run(build, { actions: true, learn: true, budget, goesTo }, async (session) => {
    const attempt = await new Recorder(session, modelBuilder, model, repair).perform(
      row,
      rowOffset,
      () => !budget.spent,
    );
    return { test: { ...attempt, ...session.trace() }, session };
  });
}

/** Takes what the tests showed into the model, in their order, and gives them. */
export function learnFromAll(results: readonly (Recorded | undefined)[], explorer: Explorer): RecordedTest[] {
  const recorded = results.filter((one) => one !== undefined);
  // A test value may become a widget's name, and that is no new event.
  for (const { test, session } of recorded) if (!test.row.some(assignmentIn)) explorer.learnFrom(session);
  return recorded.map(({ test }) => test);
}

/** Turns a row into steps while it runs. */
export class Recorder extends Repairer {
  private readonly times = new Map<string, number>();

  constructor(
    session: Session,
    modelBuilder: ModelBuilder,
    private readonly model: Model,
    repair?: Repair,
  ) {
    super(session, modelBuilder, repair);
  }

  /**
   * Gives the row as far as there was time for it, and those of its events that ran. `rowOffset` varies which of the
   * repeated rows are acted on.
   */
  async perform(row: Row, rowOffset: number, mayGoOn: () => boolean): Promise<Pick<RecordedTest, 'row' | 'ran'>> {
    const ran: string[] = [];
    const table = row.some(isExpecting) ? new TableEntry(this) : undefined;
    for (const [index, item] of row.entries()) {
      if (this.session.ended) break;
      if (index > 0 && !mayGoOn()) return { row: row.slice(0, index), ran };
      const { event = item, block } = assignmentIn(item) ?? {};
      // A row that could not be entered whole has no expected results.
      if (block === EXPECTED && ran.length < index) break;
      await this.meetGivenNeeds(event);
      if (!(await this.bringUp(event))) continue;
      if (block === EXPECTED) for (const widget of table?.optionalFields() ?? []) this.spared.add(widget);
      await this.fillFormOf(event, this.spared);
      // An editor in place closes when another field is filled.
      await this.bringUp(event);
      const available = this.modelBuilder.open(this.session.view, event);
      const ownOffset = rowOffset + countUp(this.times, event);
      if (!available || !(await this.take(available, block, ownOffset, table))) continue;
      ran.push(item);
      if (block !== undefined || available.action.gesture === 'clear') this.spared.add(available.action.widget);
      if (available.formRole === 'submits') this.spared.clear();
      // Where nothing else comes to take the focus, a value takes effect as its field is left.
      if (block !== undefined && eventOf(row[index + 1] ?? event) === event) await this.leave(available, ownOffset);
    }
    return { row, ran };
  }

  private async take(
    available: AvailableAction,
    block: string | undefined,
    rowOffset: number,
    table?: TableEntry,
  ): Promise<boolean> {
    const usual = this.modelBuilder.stepFor(this.session.view, available, rowOffset);
    if (block === undefined) return this.session.take(usual);
    if (block === EXPECTED) return this.session.take({ ...usual, expects: table?.held });
    const steps = stepsToAssign(this, available, block, rowOffset);
    if (!steps) return false;
    const [step] = table?.noting(steps, available, block) ?? steps;
    return !step || this.session.take(step);
  }

  private async leave(available: AvailableAction, rowOffset: number): Promise<void> {
    const { gesture, widget } = available.action;
    const tab = this.modelBuilder.idOf({ ...available, action: { gesture: 'key', value: 'Tab', widget } });
    if (gesture === 'type') await this.do(tab, rowOffset);
  }

  private async meetGivenNeeds(event: string, wanting: readonly string[] = []): Promise<void> {
    for (const need of this.model.events.find(({ id }) => id === event)?.given?.needs ?? []) {
      if (this.hasRun(need) || wanting.includes(need)) continue;
      await this.meetGivenNeeds(need, [...wanting, event]);
      if (!(await this.bringUp(need))) continue;
      await this.fillFormOf(need);
      await this.do(need);
    }
  }
}
