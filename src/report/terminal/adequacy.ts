import type { AdequacyReport, Measures } from '../../model/adequacy.ts';
import type { Tally } from '../../model/finding.ts';
import { ROW_CRITERIA } from '../../model/suite.ts';
import { counted } from '../../model/text.ts';
import { firstFew, paragraphs, percentOfFeasible, printable, table, tupleInWords } from '../words.ts';
import { type Look, sectionIn } from './style.ts';

const MOST_MISSING = 10;
const MOST_GROUPS = 20;

export function formatAdequacy(report: AdequacyReport, subject: string, look: Look): string {
  const { strength, length, groups, events, edges, rows } = report;
  const section = sectionIn(look);
  const paths = report['prime-paths'];
  const missing = paths ?? report[strength > 1 && strength < length ? 't-star-cover' : 't-cover'];
  const listed = (infeasible: boolean, count: number): string[] => {
    const lines = missing.missing
      .filter((tuple) => tuple.infeasible === infeasible)
      .slice(0, MOST_MISSING)
      .map(tupleInWords);
    return count > lines.length ? [...lines, `… and ${(count - lines.length).toLocaleString('en-US')} more`] : lines;
  };
  const cutShort = rows.total - rows.complete;
  return paragraphs([
    [
      `${printable(subject)}: ${counted(rows.total, 'row')}${cutShort > 0 ? `, ${cutShort} with an infeasible event` : ''}. Strength ${strength}, length ${length}.`,
    ],
    table([
      ['', 'covered', 'of', 'infeasible', 'of the feasible'],
      tallyCells('events', events),
      ...(edges ? [tallyCells('EFG edges', edges)] : []),
      ...ROW_CRITERIA.map((criterion) => tallyCells(criterion, report[criterion])),
      ...(paths ? [tallyCells('prime-paths', paths)] : []),
    ]),
    section(
      'By group',
      groups.length > 0 ? firstFew(table([['', ...ROW_CRITERIA], ...groups.map(groupCells)]), MOST_GROUPS) : [],
    ),
    section('Not yet run', listed(false, missing.total - missing.covered - missing.infeasible)),
    section('Infeasible', listed(true, missing.infeasible)),
  ]);
}

function tallyCells(name: string, tally: Tally): string[] {
  const counts = [tally.covered, tally.total, tally.infeasible].map((count) => count.toLocaleString('en-US'));
  return [name, ...counts, percentOfFeasible(tally)];
}

function groupCells(group: Measures & { name: string }): string[] {
  return [printable(group.name), ...ROW_CRITERIA.map((criterion) => percentOfFeasible(group[criterion]))];
}
