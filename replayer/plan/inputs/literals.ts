import { uniq } from 'es-toolkit/array';
import { GuiripError } from '../../../src/model/errors.ts';
import { assignment, CHOSEN, findLabelled, ticks } from '../../../src/model/fields.ts';
import { nearest } from '../../../src/model/nearest.ts';
import { quote } from '../../../src/model/text.ts';
import type { Form, FormField } from './forms.ts';

const MOST_LISTED = 12;

/** The item of a row that gives the field a value of the user's. `where` starts an error's message. */
export function itemFor({ label, events }: FormField, text: string, where: string): string {
  const [first] = events;
  if (!first) throw new RangeError('A field needs an event');
  if (first.gesture === 'type') return assignment(first.id, JSON.stringify(text));
  const options = uniq(events.flatMap(({ input }) => input.options ?? input.option ?? []));
  const option = findLabelled(text, options, String);
  const chosen = events.find(({ input }) => input.option === option);
  if (option !== undefined)
    return chosen ? assignment(chosen.id, CHOSEN) : assignment(first.id, JSON.stringify(option));
  const ticked = options.length > 0 ? undefined : ticks(text);
  if (ticked !== undefined) return assignment(first.id, ticked ? 'checked' : 'unchecked');
  const choices = options.length > 0 ? options : ['yes', 'no'];
  throw new GuiripError('bad-config', `${where}: ${quote(label)} cannot be ${quote(text)}. ${wayOut(text, choices)}`);
}

export function unknownField(name: string, forms: readonly Form[], where: string): GuiripError {
  const labels = forms.flatMap(({ fields }) => fields.map(({ label }) => label));
  return new GuiripError(
    'bad-config',
    `${where}: no field that was found has the label ${quote(name)}. ${wayOut(name, labels)}`,
  );
}

function wayOut(word: string, choices: string[]): string {
  const near = nearest(word, choices);
  if (near !== undefined) return `The nearest is ${quote(near)}.`;
  const listed = uniq(choices)
    .slice(0, MOST_LISTED)
    .map((choice) => quote(choice));
  return listed.length > 0 ? `Give one of ${listed.join(', ')}.` : 'Take it out, or give a larger --budget.';
}
