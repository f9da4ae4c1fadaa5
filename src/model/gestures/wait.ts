import { STEP_MS } from '../time.ts';
import type { GestureDefinition } from './definition.ts';

export const wait: GestureDefinition = {
  rank: 120,
  pointer: 'unused',
  passesTime: true,
  words: () => 'wait',
  perform: () => Promise.resolve(),
  onPage: {
    offers: (page) => (page.hasLongTimers() ? [{ speculative: true }] : []),
    spec: ({ page }) => [`${page}.clock.runFor(${2 * STEP_MS})`],
  },
};
