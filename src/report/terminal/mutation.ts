import { groupBy } from '../../model/collections.ts';
import type { JudgedMutant } from '../../model/mutant.ts';
import type { Mutation } from '../../model/mutation.ts';
import { counted, shortened } from '../../model/text.ts';
import { totals } from '../totals.ts';
import { firstFew, paragraphs, percent, printable } from '../words.ts';
import { type Look, sectionIn } from './style.ts';

const MOST_LINES = { survivors: 60, others: 10 };
const LONGEST_CODE = 50;

export function formatMutation(mutation: Mutation, { style, report }: Look): string {
  const { mutants, seeded, unparsable, leftOut, coverage } = mutation;
  const section = (title: string, lines: string[], most: number): string[] =>
    sectionIn({ style })(title, firstFew(lines.map(printable), most));
  const covered = Object.entries(coverage).map(
    ([kind, { covered: some, total }]) => `${kind.replace('-', ' ')} ${percent(some, total)}`,
  );
  return paragraphs([
    section('Survivors', survivorLines(mutants), MOST_LINES.survivors),
    section(
      'Your seeded builds',
      seeded.map(
        ({ target, killedBy }) =>
          `${target}: ${!killedBy ? 'not judged' : killedBy.length > 0 ? 'killed' : 'survived'}`,
      ),
      Number.POSITIVE_INFINITY,
    ),
    section(
      'Served as they are, since they cannot be parsed',
      unparsable.map(({ place, message }) => `${place.file}:${place.start.line}: ${message}`),
      MOST_LINES.others,
    ),
    section(
      'Left out; --include picks scripts',
      leftOut.map((path) => `/${path}`),
      MOST_LINES.others,
    ),
    report ? [`Report: ${printable(report)}`] : [],
    [
      ...(mutants.length > 0 ? [`Coverage: ${covered.join(', ')}.`, ...scoreLines(mutation)] : []),
      `Ran ${totals(mutation)}.`,
    ],
  ]);
}

export function survivorsOf(mutants: readonly JudgedMutant[]): JudgedMutant[] {
  return mutants
    .filter(({ status }) => status === 'Survived')
    .sort((a, b) => a.place.file.localeCompare(b.place.file, 'en') || a.place.start.line - b.place.start.line);
}

function survivorLines(mutants: readonly JudgedMutant[]): string[] {
  const code = (text: string): string => shortened(text.replace(/\s+/g, ' '), LONGEST_CODE);
  return [...groupBy(survivorsOf(mutants), ({ place }) => `${place.file}:${place.start.line}`)].map(
    ([line, [first, ...others]]) => {
      const more = others.length > 0 ? ` (and ${others.length} more)` : '';
      return `${line}  ${code(first?.original ?? '')} → ${code(first?.replacement ?? '')}${more}`;
    },
  );
}

function scoreLines({ counts, score: { raw, normalized, interval } }: Mutation): string[] {
  const { total, covered, judged, killed, timedOut, uninfected } = counts;
  const share = (value: number | null): string =>
    value === null ? '-' : `${(Math.floor(1000 * value) / 10).toFixed(1)}%`;
  const sample = judged < covered ? `, of which the budget reached a sample of ${judged}` : '';
  const range = interval ? ` (95% interval: ${share(interval.low)} to ${share(interval.high)})` : '';
  return [
    `${counted(total, 'mutant')}, ${covered} covered${sample}. Killed ${killed}${timedOut > 0 ? `, ${timedOut} of them by a time-out` : ''}.`,
    ...(judged > killed
      ? [
          `All ${counted(judged - killed, 'survivor')} count against the score, although any may be equivalent; ${uninfected} never changed a value.`,
        ]
      : []),
    `Score: ${share(raw)} of all mutants, ${share(normalized)} of the covered ones${range}.`,
  ];
}
