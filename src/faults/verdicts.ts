import { uniqBy } from 'es-toolkit/array';
import { coverageTotals, reachOf } from '../instrument/hits.ts';
import { stepsInWords } from '../model/action.ts';
import type { JudgedMutant, Mutant } from '../model/mutant.ts';
import type { Mutation } from '../model/mutation.ts';
import type { Secrets } from '../safety/secrets.ts';
import type { Codebase } from './codebase.ts';
import type { MutantPool } from './pool.ts';
import { UNINFECTED } from './score.ts';
import type { Kills } from './trial.ts';

export function idOfTest(test: number): string {
  return String(test + 1);
}

export function verdictOn(
  seeded: Mutant,
  pool: MutantPool,
  kills: Kills | undefined,
  { redact }: Secrets,
): JudgedMutant {
  const mutant = { ...seeded, original: redact(seeded.original), replacement: redact(seeded.replacement) };
  const { covering, infecting } = pool.witnessesOf(mutant);
  const [kill] = kills?.values() ?? [];
  const tests = { coveredBy: covering.map(idOfTest), killedBy: [...(kills?.keys() ?? [])].map(idOfTest) };
  if (kill) return { ...mutant, ...tests, status: kill.timedOut ? 'Timeout' : 'Killed', statusReason: kill.why };
  if (!kills) return { ...mutant, ...tests, status: covering.length > 0 ? 'Pending' : 'NoCoverage' };
  const statusReason = infecting.length === 0 ? UNINFECTED : undefined;
  return { ...mutant, ...tests, status: 'Survived', statusReason };
}

/** The code that was mutated, and what the pool covers of it. */
export function codeOf(
  codebase: Codebase,
  pool: MutantPool,
  { redact }: Secrets,
): Omit<Mutation, 'mutants' | 'counts' | 'score' | 'seeded' | 'stats'> {
  const scripts = codebase.instrumented();
  const totals = coverageTotals(scripts);
  const { coverage } = reachOf(pool.hits);
  const tally = (kind: keyof typeof totals): { covered: number; total: number } => ({
    covered: coverage[kind].length,
    total: totals[kind],
  });
  return {
    // A whole script would bring its text along, secrets and all.
    scripts: scripts.map(({ statements, decisions }) => ({ statements, decisions })),
    files: uniqBy(
      scripts.flatMap(({ files }) => files),
      ({ path }) => path,
    ).map(({ path, text }) => ({ path, text: redact(text) })),
    coverage: {
      statement: tally('statement'),
      decision: tally('decision'),
      'modified-condition': tally('modified-condition'),
    },
    unparsable: codebase
      .all()
      .flatMap((script) => (script.status === 'unparsable' ? { place: script.place, message: script.message } : [])),
    leftOut: codebase.all().flatMap(({ status, path }) => (status === 'left-out' ? path : [])),
    tests: pool.tests.map(({ test, hits }, index) => ({
      id: idOfTest(index),
      name: stepsInWords(test.steps),
      hits: new Set(hits.keys()),
    })),
  };
}
