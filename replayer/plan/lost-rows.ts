import { partition, uniq } from 'es-toolkit/array';
import type { Paths } from '../../ripper/explore/paths.ts';
import { eventOf } from '../../src/model/fields.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';

/** Where the candidate could not take a step, the rest of its test was not compared. Such rests get rows of their own. */
export class LostRows {
  private readonly waiting: Row[] = [];
  /** An event gets one more row only, since that may need the same step again, such as a field of its form. */
  private readonly retaken = new Set<string>();

  /** Keeps the events that no test has compared and that can be reached without the step that failed. */
  note(batch: readonly RecordedTest[], judged: ReadonlyMap<RecordedTest, RecordedTest>, paths: Paths): void {
    const cut = batch.filter((test) => (judged.get(test) ?? test).steps.length < test.steps.length);
    if (cut.length === 0) return;
    const compared = new Set([...judged.values()].flatMap(({ steps }) => steps.map(({ event }) => event)));
    for (const test of cut) {
      const { steps = [], ran = [] } = judged.get(test) ?? {};
      const next = test.steps[steps.length]?.event ?? '';
      const isLost = (item: string): boolean =>
        !compared.has(item) && !this.retaken.has(item) && !paths.to(eventOf(item)).includes(next);
      const lost = uniq(test.ran.slice(ran.length)).filter(isLost);
      // After a hang, the next step was never tried. It goes alone, in case it is the one that failed.
      const [barred, others] = partition(lost, (item) => eventOf(item) === next);
      for (const item of lost) this.retaken.add(item);
      this.waiting.push(...[others, barred].filter((row) => row.length > 0));
    }
  }

  take(): Row[] {
    return this.waiting.splice(0);
  }
}
