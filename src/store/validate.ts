import { inspect } from 'node:util';
import { uniq } from 'es-toolkit/array';
import { z } from 'zod';
import type { Refuse } from '../model/errors.ts';
import { nearest } from '../model/nearest.ts';

const MAY_HOLD_SECRETS = new Set<PropertyKey | undefined>(['login', 'http', 'setup']);

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
  date: 'a date such as 2025-06-16',
  datetime: 'a time such as 2025-06-16T10:30:00Z',
};

/** Parses the input, or throws its first problem in plain words. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, refuse: Refuse): T {
  const { data, error } = schema.safeParse(input, { error: explain });
  if (!error) return data;
  // A misspelt key also makes the right one missing, and the spelling is the cause.
  const issues = error.issues.flatMap(withinUnion);
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  const issue = unknown ?? issues[0];
  const at = [...(issue?.path ?? []), ...(unknown?.keys.slice(0, 1) ?? [])];
  throw refuse([at.length > 0 && z.core.toDotPath(at), issue?.message].filter(Boolean).join(': '), at);
}

/** Where the value has the shape of just one branch, the problem is one within that. */
function withinUnion(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const isWithin = ({ code, path }: z.core.$ZodIssue): boolean => path.length > 0 || code === 'unrecognized_keys';
  const [only, other] = issue.code === 'invalid_union' ? issue.errors.filter((branch) => branch.every(isWithin)) : [];
  if (!only || other) return [issue];
  return only.flatMap((inner) => withinUnion({ ...inner, path: [...issue.path, ...inner.path] }));
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'it is missing';
  const given = MAY_HOLD_SECRETS.has(issue.path?.[0])
    ? 'this value'
    : inspect(issue.input, { depth: 0, maxArrayLength: 3, maxStringLength: 60, breakLength: Infinity });
  switch (issue.code) {
    case 'unrecognized_keys': {
      const keys = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `there is no such key; ${suggest(issue.keys[0] ?? '', keys)}`;
    }
    case 'invalid_value':
      return `${given} is not allowed; ${suggest(String(issue.input), issue.values.map(String))}`;
    case 'invalid_type':
      // YAML reads a bare 90 as a number; what the text "90" lacks says more than "give text".
      if (issue.inst instanceof z.ZodString && typeof issue.input === 'number')
        return issue.inst.safeParse(given).error?.issues[0]?.message ?? `put ${given} in quotes`;
      return `give ${typeInWords(issue.expected)}, not ${given}`;
    case 'invalid_union':
      return `give ${uniq(issue.errors.flat().map(wanted)).join(' or ')}, not ${given}`;
    case 'too_small':
      return issue.origin === 'number' ? `give ${issue.minimum} or more, not ${given}` : undefined;
    case 'too_big':
      return issue.origin === 'number' ? `give ${issue.maximum} or less, not ${given}` : undefined;
    default:
      return undefined;
  }
}

function typeInWords(type: string): string {
  return TYPE_WORDS[type] ?? type;
}

/** What one branch of a union would have taken. */
function wanted(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_value') return issue.values.join(' or ');
  if (issue.code === 'custom') return issue.message.replace(/^give /, '');
  if (issue.code === 'invalid_format') return typeInWords(issue.format);
  return issue.code === 'invalid_type' ? typeInWords(issue.expected) : 'another value';
}

function suggest(word: string, choices: readonly string[]): string {
  const near = nearest(word, choices);
  return near ? `the nearest is "${near}"` : `choose from ${choices.join(', ')}`;
}
