import type { PlannedTest, Tag } from '../../model/matrix.ts';
import { LOAD_STEPS } from '../../model/shard.ts';
import type { Row } from '../../model/suite.ts';
import { sum } from '../statistics/summary.ts';

export type SuiteName = Omit<Tag, 'length'>;

/** The rows to record. A test that is the start of a row already here costs nothing. */
export class TestPool {
  readonly tests: PlannedTest[] = [];
  steps = 0;
  private readonly byStart = new Map<string, PlannedTest>();

  costOf(rows: readonly Row[]): number {
    return sum(rows.map((row) => (this.byStart.has(JSON.stringify(row)) ? 0 : LOAD_STEPS + row.length)));
  }

  add(suite: SuiteName, rows: readonly Row[]): void {
    for (const row of rows) {
      const test = this.byStart.get(JSON.stringify(row)) ?? this.open(row);
      test.tags.push({ ...suite, length: row.length });
    }
  }

  private open(row: Row): PlannedTest {
    const test: PlannedTest = { row, tags: [] };
    this.steps += this.costOf([row]);
    this.tests.push(test);
    for (let length = 1; length <= row.length; length++) {
      this.byStart.set(JSON.stringify(row.slice(0, length)), test);
    }
    return test;
  }
}
