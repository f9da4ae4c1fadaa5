import { uniq } from 'es-toolkit/array';
import { constraintsInWords } from '../../criteria/inputs/index.ts';
import type { InputRow, Inputs, RuledOut } from '../../model/partitions.ts';
import { counted } from '../../model/text.ts';
import { firstFew, paragraphs, printable, table } from '../words.ts';
import { requirementLines } from './requirements.ts';
import { type Look, sectionIn } from './style.ts';

const MOST_RULED_OUT = 20;

export function formatInputs(inputs: Inputs, look: Look): string {
  const section = sectionIn(look);
  const { rows, ruledOut, traceability = [] } = inputs;
  const [header = '', ...lines] = table(
    inputsGrid(inputs, shown).map((cells, number): string[] => [number === 0 ? '#' : String(number), ...cells]),
    'left',
  );
  return paragraphs([
    [look.style.bold(header), ...lines],
    section('Ruled out', firstFew(ruledOut.map(ruledOutInWords), MOST_RULED_OUT)),
    section('Requirements', requirementLines(traceability, 'row')),
    [`${counted(rows.length, 'row')}.`],
  ]);
}

/** The header, then the rows. A cell that a row does not have is empty. */
export function inputsGrid({ rows, expected = [] }: Inputs, write: (text: string) => string): string[][] {
  const [names = [], outputs = []] = [rows, expected].map((list): string[] => uniq(list.flatMap(Object.keys)));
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
