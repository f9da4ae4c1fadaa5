import { resolve } from 'node:path';
import { mapValues } from 'es-toolkit/object';
import type { GivenValues } from '../../config/given-values.ts';
import type { Config } from '../../config/schema.ts';
import { parseDuration } from '../../model/budget.ts';
import { GuiripError } from '../../model/errors.ts';
import { findLabelled, isLabel } from '../../model/fields.ts';
import type { FormSpec } from '../../model/form-spec.ts';
import { nearest } from '../../model/nearest.ts';
import { type ResultSource, SOURCE_KINDS } from '../../model/result-source.ts';

/** The sources of one of the config's forms, whose file has these `fields`. */
export function sourcesOf({ file, sources = {} }: Config['forms'][number], fields: string[]): ResultSource[] {
  return Object.entries(sources).flatMap(([label, source]) => {
    const { cwd = '', pattern, json, column, where, within, timeout } = source;
    const fieldNamed = (name: string): string => {
      const field = findLabelled(name, fields, String);
      if (field === undefined)
        throw unknown(label, `chooses rows by "${name}", which is no field of ${file}`, name, fields);
      return field;
    };
    const picker = { pattern, json, column, where: where && mapValues(where, fieldNamed) };
    const limits = { withinMs: parseDuration(within) ?? 0, timeoutMs: parseDuration(timeout) ?? 0 };
    return SOURCE_KINDS.flatMap((kind) => {
      const at = source[kind];
      return at ? { label, kind, at, cwd: resolve(cwd), ...picker, ...limits } : [];
    });
  });
}

/** Refuses what would leave a source unread: a misspelt name has its output looked for on the page. */
export function checkSources(formSpecs: readonly FormSpec[], given: GivenValues, { backend }: Config): void {
  for (const { file, sources, tests, rows, simulate } of formSpecs)
    for (const { label } of sources) {
      if (backend === 'recorded')
        throw new GuiripError(
          'bad-config',
          `With a recorded backend, no form reaches the server, so "${label}" cannot be checked. Record with "backend: live", or remove that output and its source.`,
        );
      const simulated = rows.map((row) => simulate(mapValues(row, (block) => given.typed(block))));
      const outputs = [...tests.map(({ expect }) => expect), ...simulated].flatMap(Object.keys);
      if (!outputs.some((output) => isLabel(label, output)))
        throw unknown(label, `is for an output that no row of ${file} expects`, label, outputs);
    }
}

function unknown(label: string, problem: string, name: string, known: string[]): GuiripError {
  const near = nearest(name, known);
  const advice = near ? `The nearest is "${near}"` : 'Correct the name';
  return new GuiripError('bad-config', `The config's source of "${label}" ${problem}. ${advice}.`);
}
