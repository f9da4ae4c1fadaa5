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
  /** The list has options that are no events. */
  sampled?: true;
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

/** The items of the rows that give a field a value. */
export function blocksIn(rows: readonly (readonly string[])[]): string[] {
  return [...new Set(rows.flat())].filter((item) => (assignmentIn(item)?.block ?? EXPECTED) !== EXPECTED);
}

/** Whether a user's name means this label. Letter case, a unit in brackets and marks such as `*` do not count. */
export function meansLabel(name: string, label: string | undefined): boolean {
  return label !== undefined && (name === label || (wordsOf(name) !== '' && wordsOf(name) === wordsOf(label)));
}

function wordsOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/\(.*?\)/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Whether a user's text ticks a box. Gives nothing for a text that says neither. */
export function ticks(text: string): boolean | undefined {
  if (/^(y|yes|true|on|checked|x|1)$/i.test(text)) return true;
  return /^(n|no|false|off|unchecked|0|)$/i.test(text) ? false : undefined;
}
