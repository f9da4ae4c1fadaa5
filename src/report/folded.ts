import { uniq } from 'es-toolkit/array';
import { groupBy, inTurns } from '../model/collections.ts';
import type { Difference, Finding, Folded } from '../model/finding.ts';

/** When a difference showed, in words. */
export function occasionInWords(steps: Folded['steps']): string {
  const last = steps.at(-1);
  if (!last) return 'on loading';
  return `after ${steps.length > 2 ? '…, ' : ''}${steps
    .slice(-2)
    .map(({ label }) => label)
    .join(', ')}`;
}

/** A line for each difference. The events take turns, so that a list that is cut short names as many as it can. */
export function foldedLines(folded: Finding['folded'], describe: (difference: Difference) => string): string[] {
  const byEvent = groupBy(folded ?? [], ({ steps }) => steps.at(-1)?.event);
  const lines = [...byEvent.values()].map((group) =>
    group.flatMap(({ steps, differences }) => differences.map((one) => `${describe(one)} (${occasionInWords(steps)})`)),
  );
  return uniq(inTurns(lines));
}
