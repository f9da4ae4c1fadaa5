/** A class of values that a field takes, with the one that stands for it now. */
export interface Block {
  name: string;
  value: string;
  /** The app may refuse it, which would hide what the other fields do. */
  invalid?: true;
}

/** What an event can do to a field, beside leaving it at its base value. */
export interface FieldInput<Listed = string> {
  /** The field's label. */
  field: string;
  /** The option or radio button that the event chooses. */
  option?: string;
  blocks: Listed[];
  invalid: Listed[];
  /** The field takes any text. */
  freeText?: true;
  /** All options of a list so long that only some are events. */
  options?: string[];
}

/** The one block of an option's event. */
export const CHOSEN = 'chosen';
/** Marks the submit after which the expected results are checked. */
export const EXPECTED = 'as expected';

/** An event with a block: a name such as `max`, or a text in JSON's quotes. It stands in a row as `event := block`. */
export interface Assignment {
  event: string;
  block: string;
}

const ASSIGNMENT = /^(.+) := ("(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*"|[\w -]+)$/s;

export function assignment(event: string, block: string): string {
  return `${event} := ${block}`;
}

export function assignmentIn(item: string): Assignment | undefined {
  const [, event, block] = ASSIGNMENT.exec(item) ?? [];
  return event && block ? { event, block } : undefined;
}

export function eventOf(item: string): string {
  return assignmentIn(item)?.event ?? item;
}

export function isExpecting(item: string): boolean {
  return assignmentIn(item)?.block === EXPECTED;
}

/** The items of the rows that give a field a value. */
export function blocksIn(rows: readonly (readonly string[])[]): string[] {
  return [...new Set(rows.flat())].filter((item) => assignmentIn(item) && !isExpecting(item));
}

/** Whether a user's name is this label, but for letter case, Unicode form, spacing and a closing `*` or `:`. */
export function isLabel(name: string, label: string | undefined): boolean {
  return label !== undefined && wordsOf(name) === wordsOf(label);
}

/** The name may also leave out what the label has in brackets, such as a unit. */
export function meansLabel(name: string, label: string | undefined): boolean {
  return isLabel(name, label) || (name !== '' && isLabel(name, label?.replace(/\(.*?\)/g, '')));
}

/** The item that a name fits best. */
export function findLabelled<T>(
  name: string,
  items: readonly T[],
  labelOf: (item: T) => string | undefined,
): T | undefined {
  return (
    items.find((item) => labelOf(item) === name) ??
    items.find((item) => isLabel(name, labelOf(item))) ??
    items.find((item) => meansLabel(name, labelOf(item)))
  );
}

/** The entry of the user's whose name fits a label best. */
export function entryFor<T>(label: string, entries: Readonly<Record<string, T>>): [string, T] | undefined {
  const all = Object.entries(entries);
  return all.findLast(([name]) => isLabel(name, label)) ?? all.findLast(([name]) => meansLabel(name, label));
}

function wordsOf(label: string): string {
  return label
    .normalize()
    .toLowerCase()
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, ' ')
    .replace(/[\s*:]+$/, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether a user's text ticks a box. Gives nothing for a text that says neither. */
export function ticks(text: string): boolean | undefined {
  if (/^(y|yes|true|on|checked|x|1)$/i.test(text)) return true;
  return /^(n|no|false|off|unchecked|0|)$/i.test(text) ? false : undefined;
}

const MOST_OPTIONS = 12;

/** Of a long list of options, the first few and the last are tried. */
export function sampleOfOptions<T>(options: T[]): T[] {
  return options.length > MOST_OPTIONS ? [...options.slice(0, 3), ...options.slice(-1)] : options;
}
