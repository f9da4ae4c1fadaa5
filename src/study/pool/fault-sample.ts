import { groupBy, inTurns } from '../../model/collections.ts';
import { COVER_KINDS, SUITE_KINDS, type SuiteKind } from '../../model/matrix.ts';
import { type Random, shuffled } from '../../model/random.ts';
import { counted } from '../../model/text.ts';
import { inWords } from '../figures.ts';

/** At most this share of the pool's tests may infect a rare mutant, and at most so many. */
const RARE = { share: 0.05, tests: 20 };
/** Where fewer mutants are rare, the next rarest make up the number. */
const FEWEST_MUTANTS = 100;

/** The kinds of suite that a sample of faults is to tell apart. */
export interface SampleScope {
  kinds: readonly SuiteKind[];
  /** Those among them that run the events of the same few groups, and so count as one against the others. */
  alike: readonly SuiteKind[];
}

export const ALL_KINDS: SampleScope = { kinds: SUITE_KINDS, alike: ['group pairs', ...COVER_KINDS] };
export const COVERS_ALONE: SampleScope = { kinds: COVER_KINDS, alike: [] };

export interface Candidate {
  id: string;
  /** The same for the mutants of one function. */
  owner: string;
  /** The indexes of the tests in which its value differs. No other can kill it. */
  infecting: readonly number[];
}

/**
 * The mutants that few tests infect, in the order in which to try them, and a note on how they were chosen. `kinds` has
 * the kind of each test by its index. Any start of the order is a random sample, with one mutant of each function before a second.
 */
export function sampleMutants(
  mutants: readonly Candidate[],
  kinds: ReadonlyMap<number, SuiteKind>,
  { alike }: SampleScope,
  random: Random,
): { sample: string[]; note: string } {
  const kindOf = (test: number): SuiteKind | undefined =>
    alike.some((kind) => kind === kinds.get(test)) ? alike[0] : kinds.get(test);
  // Otherwise a kind that is good at reaching a mutant would take it out of the sample, and get no credit.
  const outsideBestKind = ({ infecting }: Candidate): number =>
    infecting.length - Math.max(...Array.from(groupBy(infecting, kindOf).values(), ({ length }) => length));
  const infected = mutants
    .filter(({ infecting }) => infecting.length > 0)
    .map((mutant) => ({ ...mutant, tests: outsideBestKind(mutant) }));
  const rarest = infected.map(({ tests }) => tests).sort((a, b) => a - b);
  const few = Math.min(RARE.tests, Math.floor(RARE.share * kinds.size));
  const most = Math.max(few, rarest.slice(0, FEWEST_MUTANTS).at(-1) ?? 0);
  const chosen = infected.filter(({ tests }) => tests <= most);
  const byFunction = shuffled(groupBy(shuffled(chosen, random), ({ owner }) => owner).values(), random);
  const bias =
    most > few
      ? `Only ${counted(infected.filter(({ tests }) => tests <= few).length, 'mutant')} would count as rare, so the app may be too small or too easy to tell suites apart.`
      : 'Faults in code that most tests run are left out, however seldom they show.';
  return {
    sample: inTurns(byFunction).map(({ id }) => id),
    note: `The pool infects ${inWords(infected.length)} of ${counted(mutants.length, 'mutant')}. The sample is of the ${inWords(chosen.length)}, in ${counted(byFunction.length, 'function')}, that at most ${counted(most, 'test')} infect outside the kind of suite that does so most. ${bias}`,
  };
}
