import { STEP_MS } from '../time.ts';
import type { GestureDefinition } from './definition.ts';

const USUAL_MS = 2 * STEP_MS;

/** By the step's value. The lengths lie far apart, so that a timer which is only set a little longer changes nothing. */
const LONG_MS: Record<string, number> = { '1m': 60_000, '10m': 600_000 };

/** A wait outlasts its timer by this factor. */
const MARGIN = 1.5;

export const wait: GestureDefinition = {
  rank: 120,
  pointer: 'unused',
  passesTime: lengthOf,
  words: (_, value) => (value in LONG_MS ? `wait ${value}` : 'wait'),
  perform: () => Promise.resolve(),
  onPage: {
    offers: (page) => (page.hasLongTimers() ? [{ speculative: true }] : []),
    spec: ({ page, rawValue }) => [`${page}.clock.runFor(${lengthOf(rawValue)})`],
  },
};

function lengthOf(value: string): number {
  return LONG_MS[value] ?? USUAL_MS;
}

/** The value of the shortest wait that outlasts a timer, which is empty for the usual one. Nothing if none does. */
export function waitFor(delayMs: number): string | undefined {
  return ['', ...Object.keys(LONG_MS)].find((value) => lengthOf(value) >= MARGIN * delayMs);
}
