import type { Explorer } from '../../ripper/explore/explorer.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { RecordedTest } from '../../src/model/suite.ts';
import { EVENTS_TESTED_ALONE, packedRows } from '../plan/event-rows.ts';
import { recordRow } from './recorder.ts';

/**
 * The first events of a rip, recorded in long rows as they are found. Most faults show in any test of their event, and
 * a long test pays for one load only.
 */
export class Opening {
  readonly tests: RecordedTest[] = [];
  private readonly taken = new Set<string>();

  constructor(private readonly budget: Budget) {}

  /** Gives the tests of the events that are new since the last call. */
  async record(explorer: Explorer): Promise<RecordedTest[]> {
    // An app with more events gets long rows from the plan itself.
    const room = EVENTS_TESTED_ALONE - this.taken.size;
    if (room === 0) return [];
    const model = explorer.model();
    const events = combinableEvents(model)
      .filter(({ id }) => !this.taken.has(id))
      .slice(0, room);
    for (const { id } of events) this.taken.add(id);
    const recorded = await Promise.all(
      packedRows(events).map((row) => recordRow(row, 0, explorer.ripContext, model, this.budget)),
    );
    // What fails while the model is half made says nothing of what is feasible.
    const tests = recorded.flatMap((one) => (one?.test.ran.length ? { ...one.test, row: one.test.ran } : []));
    this.tests.push(...tests);
    return tests;
  }
}
