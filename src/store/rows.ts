import { z } from 'zod';
import { GuiripError } from '../model/errors.ts';
import { nearest } from '../model/nearest.ts';
import type { Row, Suite } from '../model/suite.ts';
import { readText, systemReason } from './disk.ts';
import { readSuite } from './suite.ts';
import { validate } from './validate.ts';
import { atLine, YamlSource } from './yaml-source.ts';

export interface BareRows {
  events: string[];
  rows: Row[];
}

const names = z.array(z.union([z.string(), z.number().transform(String)]));

const rowsSchema = z.object({ events: names, rows: z.array(names) }).superRefine(({ events, rows }, context) => {
  const known = new Set(events);
  const index = rows.findIndex((row) => row.some((event) => !known.has(event)));
  const stranger = rows[index]?.find((event) => !known.has(event));
  if (stranger === undefined) return;
  const near = nearest(stranger, events);
  const message = `"${stranger}" is not among the events${near ? `; the nearest is "${near}"` : ''}`;
  context.addIssue({ code: 'custom', path: ['rows', index], message });
});

/** Reads a suite, or a user's own `{events, rows}` in JSON or YAML. */
export async function readRows(path: string): Promise<Suite | BareRows> {
  const refuse = (problem: string, line?: number): Error =>
    new GuiripError(
      'bad-file',
      `${atLine(path, line)}: ${problem}. Give a suite, a recording, or a file with "events" and "rows".`,
    );
  const text = await readText(path).catch((error) =>
    Promise.reject(refuse(`it cannot be read (${systemReason(error)})`)),
  );
  const source = new YamlSource(text);
  const value = source.value(refuse);
  if (typeof value === 'object' && value !== null && 'format' in value) return readSuite(path);
  return validate(rowsSchema, value, (problem, at) => refuse(problem, source.lineOf(at)));
}
