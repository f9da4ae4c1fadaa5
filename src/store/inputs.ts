import { stat } from 'node:fs/promises';
import type { KeyPath, Refuse } from '../model/errors.ts';
import { GuiripError } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import type { InputSpec } from '../model/partitions.ts';
import { readText, systemReason } from './disk.ts';
import { type LocatedSpec, specFromCsv } from './inputs-csv.ts';
import { parseInputSpec } from './inputs-schema.ts';
import type { RefuseLine } from './sheet.ts';
import { atLine, YamlSource } from './yaml-source.ts';

const CSV_NAME = /\.(csv|tsv|txt)$/i;

export interface InputsFile {
  readonly spec: InputSpec;
  /** For what is found wrong later, such as a contradiction: its errors name the file and the line. */
  readonly refuse: Refuse;
}

/** Reads partitions, a requirement tree or ready rows from YAML, JSON or CSV. Every cell stays text. */
export async function readInputs(path: string): Promise<InputsFile> {
  const refuseLine = (problem: string, line?: number): Error =>
    new GuiripError('bad-file', `${atLine(path, line)}: ${problem}.`);
  const text = await readInputsText(path, refuseLine);
  const { spec, lineOf } = (CSV_NAME.test(path) ? specFromCsv : specFromYaml)(text, refuseLine);
  return { spec, refuse: (problem: string, at: KeyPath): Error => refuseLine(problem, lineOf(at)) };
}

async function readInputsText(path: string, refuse: RefuseLine): Promise<string> {
  const unreadable = (error: unknown): never => {
    throw refuse(`it cannot be read (${systemReason(error)}); correct the path`);
  };
  if ((await stat(path).catch(unreadable)).size > LIMITS.inputsBytes)
    throw new GuiripError('too-large', `${path} is larger than ${LIMITS.inputsBytes / 1e6} MB. Split it.`);
  const text = await readText(path).catch(unreadable);
  // These are valid UTF-8, but come from a text that was decoded wrongly before.
  const garbled = text.split(/\r\n?|\n/).findIndex((line): boolean => /[\0\ufffd]/.test(line));
  if (garbled < 0) return text;
  throw refuse('this is not UTF-8 text; save the file as UTF-8, or from a spreadsheet as "CSV UTF-8"', garbled + 1);
}

function specFromYaml(text: string, refuse: RefuseLine): LocatedSpec {
  const source = new YamlSource(text, 'failsafe');
  const lineOf = (at: KeyPath): number => source.lineOf(at);
  const value = source.value(refuse);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw refuse('it has no "partitions" or "tree"; add one, or if this is CSV, end its name in .csv', 1);
  return { spec: parseInputSpec(value, (problem, at) => refuse(problem, lineOf(at))), lineOf };
}
