import type { RecordedTest, Row } from '../model/suite.ts';

const keyOf = (events: Row): string => events.join('\n');

/**
 * What tests have shown to be infeasible. Only a row that begins with a tuple and fails at its last event shows
 * that: further on in a row, any earlier event may be to blame.
 */
export class Feasibility {
  private readonly ran = { adjacent: new Set<string>(), apart: new Set<string>() };
  private readonly failed = { adjacent: new Set<string>(), apart: new Set<string>() };

  /** `forbidden` holds the pairs whose second event, by the user's word, never runs after the first. */
  constructor(tests: readonly Pick<RecordedTest, 'row' | 'ran'>[] = [], forbidden: readonly Row[] = []) {
    for (const pair of forbidden) for (const keys of Object.values(this.failed)) keys.add(keyOf(pair));
    for (const test of tests) this.enter(test);
  }

  enter({ row, ran }: Pick<RecordedTest, 'row' | 'ran'>): void {
    for (const [index, event] of ran.entries()) {
      this.ran.adjacent.add(event);
      for (const [gap, later] of ran.slice(index + 1).entries())
        this.ran[gap === 0 ? 'adjacent' : 'apart'].add(keyOf([event, later]));
    }
    const miss = row.findIndex((event, index) => event !== ran[index]);
    if (miss === -1) return;
    const start = row.slice(0, miss + 1);
    this.failed.adjacent.add(keyOf(start));
    if (start.length > 2) this.failed.apart.add(keyOf(start.toSpliced(1, 1)));
  }

  /** For one event or two. */
  hasRun(tuple: Row, consecutive: boolean): boolean {
    return this.ran[consecutive ? 'adjacent' : 'apart'].has(keyOf(tuple));
  }

  /** For a tuple that no test covers: whether it, or a part of it, has been tried by itself in vain. */
  readonly isInfeasible = (tuple: Row, consecutive: boolean): boolean => {
    if (this.failed.adjacent.size === 0) return false;
    if (this.hasFailed(tuple, consecutive) || tuple.some((event) => this.hasFailed([event], true))) return true;
    return tuple.some((first, index) =>
      tuple.slice(index + 1).some((second, gap) => {
        const adjacent = this.hasFailed([first, second], true);
        return (adjacent && consecutive && gap === 0) || (adjacent && this.hasFailed([first, second], false));
      }),
    );
  };

  private hasFailed(tuple: Row, consecutive: boolean): boolean {
    return this.failed[consecutive ? 'adjacent' : 'apart'].has(keyOf(tuple)) && !this.hasRun(tuple, consecutive);
  }
}
