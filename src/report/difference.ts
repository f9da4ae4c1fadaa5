import type { Difference } from '../model/finding.ts';
import { quote } from '../model/state.ts';

const LONGEST_VALUE = 80;
const LEAD_IN = 20;

/** The difference in plain words. */
export function describeDifference({ kind, widget, property, expected, actual }: Difference): string {
  if (kind === 'crash') return `${property}: ${actual ?? widget}`;
  if (kind === 'unreachable') return `${widget} cannot be used${actual ? `: ${actual}` : ''}`;
  if (property === 'presence' && (expected === undefined) !== (actual === undefined))
    return `${widget} is ${actual === undefined ? 'missing' : 'new'}`;
  if (expected === undefined && actual === undefined) return `${widget}: ${property} differs`;
  const start = startOfInterest(expected ?? '', actual ?? '');
  const show = (value: string | undefined): string =>
    value === undefined ? 'none' : quote(start > 0 ? `…${value.slice(start)}` : value, LONGEST_VALUE);
  return `${widget}: ${property} was ${show(expected)}, is now ${show(actual)}`;
}

/** Long values that are both cut at the end could look the same. */
function startOfInterest(expected: string, actual: string): number {
  if (Math.max(expected.length, actual.length) <= LONGEST_VALUE) return 0;
  let shared = 0;
  while (shared < expected.length && expected[shared] === actual[shared]) shared++;
  return Math.max(0, shared - LEAD_IN);
}
