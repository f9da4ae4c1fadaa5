import { type Step, stepsInWords } from '../model/action.ts';
import { countUp } from '../model/collections.ts';
import { shortened } from '../model/text.ts';
import { printable } from './words.ts';

const LONGEST_TITLE = 120;

/** Names tests by their steps. Playwright refuses two of one name in a file. */
export function testTitles(): (steps: readonly Step[]) => string {
  const counts = new Map<string, number>();
  return (steps): string => {
    const title = shortened(printable(stepsInWords(steps)), LONGEST_TITLE);
    const earlier = countUp(counts, title);
    return earlier > 0 ? `${title} (${earlier + 1})` : title;
  };
}
