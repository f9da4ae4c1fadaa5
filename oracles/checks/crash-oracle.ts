import { uniqBy } from 'es-toolkit/array';
import type { Difference } from '../../src/model/finding.ts';
import { type Crash, endsPage, type Observation } from '../../src/model/state.ts';
import { patternOf } from '../text/tokens.ts';

const LONGEST_MINIFIED = 2;
/** Minifiers rename variables. The properties that a message quotes keep their names. */
const BEFORE_PROPERTY = /\((?:reading|setting) '$/;

/** A page that hung or crashed has no state to compare. */
export function isDead({ crashes }: Observation): boolean {
  return crashes.some(({ kind }) => endsPage(kind));
}

/** Whether the server failed in the one run and not in the other. */
export function failedAlone({ crashes }: Observation, other: Observation): boolean {
  return crashes.some((crash) => crash.kind === 'server error' && !other.crashes.map(keyOf).includes(keyOf(crash)));
}

/** Objects to every crash, except an exception that the golden build throws under other minified names. */
export function crashOracle(actual: Observation, expected: Observation): Difference[] {
  if (actual.crashes.length === 0) return [];
  const own = new Set(actual.crashes.map(keyOf));
  const golden = new Set(expected.crashes.map(keyOf));
  const unmatched = uniqBy(expected.crashes, keyOf).filter((crash) => !own.has(keyOf(crash)));
  const takeTwinOf = (crash: Crash): boolean => {
    const twin = unmatched.findIndex((other) => areTwins(crash, other));
    if (twin >= 0) unmatched.splice(twin, 1);
    return twin >= 0;
  };
  return uniqBy(actual.crashes, keyOf)
    .filter((crash) => golden.has(keyOf(crash)) || !takeTwinOf(crash))
    .map(({ kind, message, stack }) => ({
      kind: 'crash',
      widget: 'page',
      place: patternOf(message),
      property: kind,
      actual: message,
      ...(stack ? { stack } : {}),
    }));
}

function keyOf({ kind, message }: Crash): string {
  return `${kind} ${patternOf(message)}`;
}

function areTwins(one: Crash, other: Crash): boolean {
  if (one.kind !== 'exception' || other.kind !== 'exception') return false;
  // Names land at the odd indexes, and the error's type is the first of them.
  const partsOf = ({ message }: Crash): string[] => patternOf(message).split(/([\w$#]+)/);
  const [ours, theirs] = [partsOf(one), partsOf(other)];
  const isRenamed = (name: string, index: number): boolean => {
    if (index % 2 === 0) return false;
    const short = [name, theirs[index] ?? ''].filter((part) => part.length <= LONGEST_MINIFIED).length;
    const keepsName = (index === 1 && ours[2] === ': ') || BEFORE_PROPERTY.test(ours.slice(0, index).join(''));
    return short >= (keepsName ? 2 : 1);
  };
  return ours.length === theirs.length && ours.every((part, index) => part === theirs[index] || isRenamed(part, index));
}
