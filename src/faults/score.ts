import type { JudgedMutant } from '../model/mutant.ts';
import type { MutantCounts, Scores } from '../model/mutation.ts';
import { proportionInterval } from './interval.ts';

/** Why a mutant survived that no test needed to be run on. */
export const UNINFECTED = "its value never differed from the original's";

export function countsOf(mutants: JudgedMutant[]): MutantCounts {
  const having = (...statuses: JudgedMutant['status'][]): JudgedMutant[] =>
    mutants.filter(({ status }) => statuses.includes(status));
  return {
    total: mutants.length,
    covered: mutants.length - having('NoCoverage').length,
    judged: having('Killed', 'Timeout', 'Survived').length,
    killed: having('Killed', 'Timeout').length,
    timedOut: having('Timeout').length,
    uninfected: having('Survived').filter(({ statusReason }) => statusReason === UNINFECTED).length,
  };
}

export function scoresOf({ total, covered, judged: sample, killed }: MutantCounts): Scores {
  if (sample === 0) return { raw: covered === 0 && total > 0 ? 0 : null, normalized: null };
  const interval = sample < covered ? proportionInterval(killed, sample, covered) : undefined;
  return { raw: (killed * covered) / (sample * total), normalized: killed / sample, interval };
}
