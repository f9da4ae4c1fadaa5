import { groupBy } from '../../model/collections.ts';
import type { JudgedMutant, SourceFile } from '../../model/mutant.ts';

/** The scores from which the viewer shows green, and yellow. */
const THRESHOLDS = { high: 80, low: 60 };

const LANGUAGES: [ending: RegExp, language: string][] = [
  [/\.[cm]?tsx?$/, 'typescript'],
  [/\.(html?|vue|svelte|php)$/, 'html'],
];

export interface MutationResults {
  /** Every file that a mutant's place names. */
  files: readonly SourceFile[];
  mutants: readonly JudgedMutant[];
  tests: readonly { id: string; name: string }[];
}

function mutantEntry(mutant: JudgedMutant): object {
  const { id, operator, replacement, place, status, statusReason, coveredBy, killedBy } = mutant;
  const location = { start: place.start, end: place.end };
  return { id, mutatorName: operator, replacement, location, status, statusReason, coveredBy, killedBy };
}

/** The results in the mutation-testing-report format, which Stryker's viewer and dashboard read. */
export function mutationJson({ files, mutants, tests }: MutationResults): string {
  const byFile = groupBy(mutants, ({ place }) => place.file);
  const entries = files.flatMap(({ path, text }) => {
    const language = LANGUAGES.find(([ending]) => ending.test(path))?.[1] ?? 'javascript';
    const own = byFile.get(path);
    return own ? [[path, { language, source: text, mutants: own.map(mutantEntry) }]] : [];
  });
  return JSON.stringify({
    config: { format: 'guirip-mutation' },
    schemaVersion: '2',
    framework: { name: 'guirip' },
    thresholds: THRESHOLDS,
    files: Object.fromEntries(entries),
    testFiles: { suite: { tests: tests.map(({ id, name }) => ({ id, name })) } },
  });
}
