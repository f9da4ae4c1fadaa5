import { chunk } from 'es-toolkit/array';
import { judge, type Rules } from '../../oracles/index.ts';
import type { Case, Sighting, Trial } from './causes.ts';
import { Causes } from './folding.ts';
import { ROUND, symptomsOf, turnOf } from './symptoms.ts';

/** Folds what differs in stored trials as a replay would, but with no build to confirm or shrink on. */
export function casesIn(trials: readonly (Trial & { rules: Rules })[]): Case<Sighting>[] {
  const causes = new Causes();
  for (const round of chunk([...trials.entries()], ROUND)) {
    const tests = round.map(([position, trial]) => {
      const symptoms = [...symptomsOf(trial, (expected, actual) => judge(expected, actual, trial.rules).differences)];
      return { symptoms, turn: turnOf(causes.firstHarmful(symptoms), position) };
    });
    for (const { symptoms, turn } of tests.sort((a, b) => a.turn - b.turn))
      for (const [index, symptom] of symptoms.entries()) causes.settle({ ...symptom, turn }, symptoms.slice(0, index));
  }
  return causes.cases();
}
