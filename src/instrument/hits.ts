import type { CodeCoverage } from '../model/matrix.ts';
import type { CoverageItems, Hit } from '../model/mutant.ts';
import { type HitKind, LETTERS } from './runtime/protocol.ts';

const REPORT = new RegExp(`^[\\da-f]{8}(?: [${Object.values(LETTERS).join('')}]\\d+)+$`);

export interface HitReport {
  /** New since the script was last loaded, in the order in which they happened. */
  hits: Hit[];
  /** The script's longest run of loop iterations is at most this and, from 4096 on, over a quarter of it. Else 0. */
  loopRun: number;
  /** A loop passed the limit and was stopped. */
  timedOut: boolean;
}

export interface MutantHits {
  /** Ids of the mutants that were reached. */
  covered: string[];
  /** Those among them that may have changed a value. The others cannot be killed by these tests. */
  infected: string[];
  /** A suite covers the union of what its tests cover. That holds for all three kinds. */
  coverage: Record<CodeCoverage, Hit[]>;
}

export function hitOf(script: string, kind: HitKind, number: number): Hit {
  return `${script}:${LETTERS[kind]}${number}`;
}

export function mutantId(script: string, number: number): string {
  return `${script}:${number}`;
}

/** Reads what a script sent. Gives nothing for any other text, since the page can call the channel too. */
export function decodeHits(text: string): HitReport | undefined {
  if (!REPORT.test(text)) return undefined;
  const [script = '', ...words] = text.split(' ');
  const report: HitReport = { hits: [], loopRun: 0, timedOut: false };
  for (const word of words) {
    if (word.startsWith(LETTERS.loopRun)) report.loopRun = Number(word.slice(1));
    else if (word.startsWith(LETTERS.loopLimit)) report.timedOut = true;
    else report.hits.push(`${script}:${word}`);
  }
  return report;
}

/** What the hits of a test, or of many, amount to. */
export function reachOf(hits: Iterable<Hit>): MutantHits {
  const distinct = [...new Set(hits)];
  const ofKind = (kind: HitKind): Hit[] => distinct.filter((hit) => hit.includes(`:${LETTERS[kind]}`));
  const mutantsOf = (kind: HitKind): string[] => ofKind(kind).map((hit) => hit.replace(`:${LETTERS[kind]}`, ':'));
  const infected = mutantsOf('infected');
  return {
    covered: [...new Set([...infected, ...mutantsOf('reached')])],
    infected,
    coverage: {
      statement: ofKind('statement'),
      decision: ofKind('outcome'),
      'modified-condition': ofKind('combination'),
    },
  };
}

/** How many items of each kind there are to cover. */
export function coverageTotals(scripts: readonly CoverageItems[]): Record<CodeCoverage, number> {
  const decisions = scripts.flatMap((script) => script.decisions);
  return {
    statement: scripts.reduce((sum, { statements }) => sum + statements.length, 0),
    decision: decisions.reduce((sum, { outcomes }) => sum + outcomes.length, 0),
    'modified-condition': decisions.reduce((sum, { combinations }) => sum + combinations.length, 0),
  };
}
