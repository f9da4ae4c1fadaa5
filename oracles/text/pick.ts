import { findLabelled } from '../../src/model/fields.ts';
import { keysOfJsonPath } from '../../src/model/json-path.ts';
import type { InputRow } from '../../src/model/partitions.ts';
import type { Picker } from '../../src/model/result-source.ts';
import { readSheet } from '../../src/store/sheet.ts';
import { plainText } from './formatted-number.ts';
import { parseJson, textOfJson } from './json.ts';

/** What a database's client draws around its rows, and the count below them. */
const TABLE_FRAME = /^(?:[ |+:]*-[- |+:]*-[ |+:]*|\(\d+ rows?\))$\n?/gm;

/** Makes the error for a text that is not of the form which the picker needs. */
type RefuseText = (problem: string) => Error;

/** The values in a file or a command's output, in their order. */
export function valuesIn(text: string, picker: Picker, inputs: InputRow, refuse: RefuseText): string[] {
  const { pattern, json, column } = picker;
  const lines = text.replace(/\r\n?/g, '\n');
  if (lines.trim() === '') return [];
  if (column !== undefined) return cellsOf(lines, picker, inputs, refuse);
  if (pattern !== undefined) return valuesInLines(lines, picker);
  if (json === undefined) return [lines.trim()];
  const document = parseJson(lines);
  if (document === undefined)
    throw refuse('it is not JSON; for a JSON object on each line, add a pattern that finds them');
  return valueAt(document, json);
}

/** With a JSON path, the pattern only chooses the lines. A log holds other lines too, so those that are no JSON are passed over. */
export function valuesInLines(text: string, { pattern = '', json }: Picker): string[] {
  if (json === undefined)
    return Array.from(text.matchAll(new RegExp(pattern, 'gm')), ([whole, ...groups]) =>
      (groups.length > 0 ? (groups.find((group) => group !== undefined) ?? '') : whole).trim(),
    ).filter(Boolean);
  const chooses = new RegExp(pattern);
  const lines = text.split(/\r?\n/).filter((line) => chooses.test(line));
  return lines.flatMap((line) => valueAt(parseJson(line.replace(/^[^{]*/, '')), json));
}

function valueAt(document: unknown, path: string): string[] {
  let value = document;
  for (const key of keysOfJsonPath(path) ?? []) {
    if (Array.isArray(value) && /^-\d+$/.test(key)) value = value.at(Number(key));
    else if (typeof value === 'object' && value && Object.hasOwn(value, key)) value = Reflect.get(value, key);
    else return [];
  }
  return value === undefined ? [] : [textOfJson(value)];
}

function cellsOf(text: string, { column = '', where = {} }: Picker, inputs: InputRow, refuse: RefuseText): string[] {
  const { header, rows } = readSheet(text.replace(TABLE_FRAME, ''), (problem, line) =>
    refuse(`${line ? `on line ${line}, ` : ''}${problem}`),
  );
  const indexOf = (name: string): number => {
    const index = findLabelled(name, [...header.cells.keys()], (at) => header.cells[at]);
    // With no header, the first row is data, which no message is to show.
    if (index === undefined)
      throw refuse(`its header has no column "${name}"; correct the name, or have a header written`);
    return index;
  };
  const picked = indexOf(column);
  const wanted = Object.entries(where).map(([name, field]) => [indexOf(name), plainText(inputs[field] ?? '')] as const);
  return rows
    .filter(({ cells }) => wanted.every(([index, value]) => plainText(cells[index] ?? '') === value))
    .map(({ cells }) => cells[picked] ?? '');
}
