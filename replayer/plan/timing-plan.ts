import { sortBy } from 'es-toolkit/array';
import { LEAST_RELEVANCE } from '../../ripper/aim/aim.ts';
import type { CallOccasion, Occasion, TimerOccasion } from '../../ripper/timing/occasions.ts';
import { countUp } from '../../src/model/collections.ts';

/** The kinds of timing test, by what each is worth on an endpoint or a timer that has had none of its kind. */
const WORTH = { repeat: 1, 'server error': 1, wait: 0.8, overtake: 0.7, 'lost connection': 0.6, edit: 0.5, leave: 0.4 };

/** Changed code makes a test worth up to so many times more. */
const AIMED_GAIN = 6;

/** A test that is worth less waits until all else is done. */
const LEAST_WORTH = 0.3;

type CallKind = Exclude<keyof typeof WORTH, 'wait'>;

type Variant = { kind: 'wait'; occasion: TimerOccasion } | { kind: CallKind; occasion: CallOccasion };

export type TimingTest = Variant & {
  id: string;
  /** It runs changed code, and is worth its time. */
  isAimed: boolean;
  isLesser: boolean;
};

export interface EventFacts {
  /** How much the event has to do with a change, from 0 to 1. */
  relevanceOf(event: string): number;
  submits(event: string): boolean;
}

/** The tests that have not run, the most promising first. Each one on an endpoint or a timer makes the next worth less. */
export function planTiming(occasions: readonly Occasion[], done: ReadonlySet<string>, facts: EventFacts): TimingTest[] {
  const all = occasions.flatMap((occasion) => {
    const { event } = occasion.step;
    const relevance = facts.relevanceOf(event);
    const subject = 'wait' in occasion ? occasion.wait.event : occasion.subject;
    return variantsOf(occasion, facts).map((one) => ({ ...one, id: [one.kind, subject, event].join('\n'), relevance }));
  });
  const earlier = new Map<string, number>();
  const rated = sortBy(all, [({ id }): number => Number(!done.has(id)), ({ relevance }): number => -relevance]).map(
    ({ relevance, ...test }) => {
      const like = countUp(earlier, `${test.kind} ${test.occasion.subject}`);
      const worth = (WORTH[test.kind] * (1 + AIMED_GAIN * relevance)) / (1 + like);
      const isLesser = worth < LEAST_WORTH;
      return { ...test, worth, isLesser, isAimed: relevance >= LEAST_RELEVANCE && worth >= 1 };
    },
  );
  return sortBy(rated, [({ worth }): number => -worth]).filter(({ id }) => !done.has(id));
}

function variantsOf(occasion: Occasion, facts: EventFacts): Variant[] {
  if ('wait' in occasion) return [{ kind: 'wait', occasion }];
  const { event } = occasion.step;
  const kinds: CallKind[] = ['repeat', 'server error', 'lost connection'];
  if (!occasion.isBlocked) {
    if (facts.submits(event)) kinds.push('edit');
    kinds.push('overtake', 'leave');
  }
  return kinds.map((kind) => ({ kind, occasion }));
}
