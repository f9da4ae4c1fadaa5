import type { Step } from '../model/action.ts';
import { countUp } from '../model/collections.ts';
import { printable } from './words.ts';

const LONGEST_TITLE = 120;

/** Names tests by their steps. Playwright refuses two of one name in a file. */
export function testTitles(): (steps: readonly Step[]) => string {
  const counts = new Map<string, number>();
  return (steps): string => {
    const whole = printable(steps.map(({ label }) => label).join(', ')) || 'load the page';
    const title = whole.length > LONGEST_TITLE ? `${whole.slice(0, LONGEST_TITLE - 1)}…` : whole;
    const earlier = countUp(counts, title);
    return earlier > 0 ? `${title} (${earlier + 1})` : title;
  };
}
