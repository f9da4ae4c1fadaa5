import { constraintsInWords } from '../criteria/inputs/index.ts';
import { unique } from '../model/collections.ts';
import type { InputRow, Inputs, RequirementTrace, RuledOut } from '../model/partitions.ts';
import type { Look } from './finding.ts';
import { counted, firstFew, indented, paragraphs, printable } from './words.ts';

const MOST_RULED_OUT = 20;

export function formatInputs(inputs: Inputs, { style }: Look): string {
  const { rows, ruledOut, traceability = [] } = inputs;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [style.bold(title), ...indented(lines)] : [];
  const [header = '', ...lines] = flushLeft(
    inputsGrid(inputs, shown).map((cells, number): string[] => [number === 0 ? '#' : String(number), ...cells]),
  );
  return paragraphs([
    [style.bold(header), ...lines],
    section('Ruled out', firstFew(ruledOut.map(ruledOutInWords), MOST_RULED_OUT)),
    section('Requirements', flushLeft(traceability.map(traceCells))),
    [`${counted(rows.length, 'row')}.`],
  ]);
}

/** The header, then the rows. A cell that a row does not have is empty. */
export function inputsGrid({ rows, expected = [] }: Inputs, write: (text: string) => string): string[][] {
  const [names = [], outputs = []] = [rows, expected].map((list): string[] => unique(list.flatMap(Object.keys)));
  const cellsOf = (row: InputRow, columns: readonly string[]): string[] =>
    columns.map((name): string => (Object.hasOwn(row, name) ? write(row[name] as string) : ''));
  return [
    [...names, ...outputs.map((output): string => `expect: ${output}`)].map(write),
    ...rows.map((row, index): string[] => [...cellsOf(row, names), ...cellsOf(expected[index] ?? {}, outputs)]),
  ];
}

/** Quotes show a text that is empty or has space at an end. */
function shown(text: string): string {
  return printable(text === '' || text !== text.trim() ? `"${text}"` : text);
}

function ruledOutInWords({ blocks, constraints }: RuledOut): string {
  const picks = Object.entries(blocks).map(([name, block]): string => `${shown(name)}: ${shown(block)}`);
  return `${picks.join(' with ')} (${constraintsInWords(constraints)})`;
}

function traceCells({ requirement, text, tests, result }: RequirementTrace): string[] {
  const rows = tests.length > 0 ? `${tests.length === 1 ? 'row' : 'rows'} ${tests.join(', ')}` : '';
  return [printable(requirement), rows, result.replace('-', ' '), printable(text)];
}

function flushLeft(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column): number =>
    rows.reduce((most, row): number => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows.map((row): string =>
    row
      .map((cell, column): string => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
