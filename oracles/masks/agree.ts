import type { Tolerance } from '../../src/model/state.ts';
import { areCodes, neighbourOf, type Token, tokenize } from '../text/tokens.ts';
import { areClose, EXACT } from '../text/tolerance.ts';
import type { Spot } from './masks.ts';
import { isWholeValue } from './masks.ts';

/** Tokens of the golden value that must be found in the other as they stand. */
interface TokenRange {
  start: number;
  end: number;
}

/** Whether two values differ only at the spots, or in numbers within the tolerance. */
export function agree(expected: string, actual: string, spots: readonly Spot[], tolerance: Tolerance = EXACT): boolean {
  if (expected === actual || areClose(expected, actual, tolerance)) return true;
  if (spots.length === 0) return false;
  if (spots.some(isWholeValue)) return true;

  const [golden, other] = [tokenize(expected), tokenize(actual)];
  const names = golden.map(neighbourOf);
  const codeSpots = new Set(spots.filter(({ varies }) => varies === 'code').map(({ between }) => between.join('\0')));
  const isAlike = (index: number, one: Token, two: Token): boolean =>
    one.text === two.text ||
    areClose(one.text, two.text, tolerance) ||
    (codeSpots.has(`${names[index - 1] ?? ''}\0${names[index + 1]}`) && areCodes(one, two));

  const runs = fixedRuns(names, spots);
  const fitsAt = (run: TokenRange, position: number): boolean => {
    for (let index = run.start; index < run.end; index++) {
      const [one, two] = [golden[index], other[position + index - run.start]];
      if (!one || !two || !isAlike(index, one, two)) return false;
      // The punctuation next to free words belongs to them.
      if (one.lead !== two.lead && (index > run.start || run === runs[0])) return false;
    }
    return true;
  };

  // As in a glob, the first run is held to the start and the rest fit as early as they can.
  // The last one ends in the empty token, which fits only at the end.
  let position = 0;
  for (const run of runs) {
    while (!fitsAt(run, position)) if (run === runs[0] || ++position >= other.length) return false;
    position += run.end - run.start;
  }
  return true;
}

/** Cuts the value at each shortest stretch between the neighbours of a `words` spot. */
export function fixedRuns(names: string[], spots: readonly Spot[]): TokenRange[] {
  const free: TokenRange[] = [];
  for (const { varies, between } of spots) {
    if (varies !== 'words') continue;
    let start = between[0] === '' ? 0 : undefined;
    for (const [index, name] of names.entries()) {
      if (start !== undefined && name === between[1]) {
        free.push({ start, end: index });
        start = undefined;
      }
      if (name !== '' && name === between[0]) start = index + 1;
    }
  }
  const runs: TokenRange[] = [];
  let start = 0;
  for (const stretch of free.sort((one, other) => one.start - other.start)) {
    if (stretch.start > start || runs.length === 0) runs.push({ start, end: stretch.start });
    start = Math.max(start, stretch.end);
  }
  return [...runs, { start, end: names.length }];
}
