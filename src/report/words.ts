import type { MissingTuple } from '../model/adequacy.ts';
import type { Tally } from '../model/finding.ts';

// Beside the control characters: line separators, and the marks that reverse the direction of what follows.
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** An app's text may hold anything, and a terminal would obey it. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Rounded down, so that 100% means all. */
export function percent(part: number, whole: number): string {
  return whole > 0 ? `${Math.floor((100 * part) / whole)}%` : '-';
}

/** Of what can run. */
export function percentOfFeasible({ covered, total, infeasible }: Tally): string {
  return percent(covered, total - infeasible);
}

/** The first column is flush left, and the others as `flush` says. */
export function table(rows: readonly (readonly string[])[], flush: 'left' | 'right' = 'right'): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const padded = (cell: string, column: number): string =>
    cell[column === 0 || flush === 'left' ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const minutes = Math.floor(whole / 60);
  return minutes < 60 ? `${minutes}m ${whole % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** The first lines of a long list, and how many more there are. */
export function firstFew(lines: readonly string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : [...lines];
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Joins groups of lines, with an empty line between them. */
export function paragraphs(groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function tupleInWords({ events, consecutive }: MissingTuple): string {
  return printable(events.join(consecutive ? ' → ' : ' → … → '));
}
