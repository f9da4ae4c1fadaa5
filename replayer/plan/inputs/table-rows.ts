import { EventNames } from '../../../src/config/event-names.ts';
import type { Guidance } from '../../../src/config/schema.ts';
import { GuiripError } from '../../../src/model/errors.ts';
import { assignment, EXPECTED, eventOf, findLabelled, meansLabel } from '../../../src/model/fields.ts';
import type { FormSpec } from '../../../src/model/form-spec.ts';
import type { Model } from '../../../src/model/gui.ts';
import type { Row } from '../../../src/model/suite.ts';
import { type FormField, formsOf } from './forms.ts';
import { itemFor, unknownField } from './literals.ts';

/** A test for each row of the user's table: its values, then the submit after which its results are checked. */
export function tableRows({ file, submit, values, rows }: FormSpec, model: Model, guidance: Guidance): Row[] {
  const forms = formsOf(model);
  const names = Object.keys(values);
  const isNamed = ({ label }: FormField): boolean => names.some((name) => meansLabel(name, label));
  // The form that holds most of the fields has the first claim to a label that others use too.
  const ranked = forms.toSorted((a, b) => b.fields.filter(isNamed).length - a.fields.filter(isNamed).length);
  const fields = names.map((name): [string, FormField] => {
    const all = ranked.flatMap((form) => form.fields);
    const field = findLabelled(name, all, ({ label }) => label);
    if (!field) throw unknownField(name, forms, file);
    return [name, field];
  });
  const event = submit === undefined ? ranked[0]?.submit : submitNamed(submit, model, guidance);
  if (event === undefined)
    throw new GuiripError('bad-config', `${file}: nothing was found that sends its form. Name it with "submit".`);
  return rows.map((row) => {
    const items = fields.map(([name, field]) => ({ field, item: itemFor(field, row[name] ?? '', file) }));
    const shown = items.filter(({ field }) => !items.some((other) => hides(other, field)));
    return [...shown.map(({ item }) => item), assignment(event, EXPECTED)];
  });
}

/** Whether the way to a field needs a choice that this item does not make. */
function hides(other: { field: FormField; item: string }, { events: [first] }: FormField): boolean {
  const needed = other.field.events.find(({ id, gesture }) => gesture !== 'type' && first?.path.includes(id));
  if (!needed) return false;
  if (needed.input.option !== undefined) return eventOf(other.item) !== needed.id;
  return other.item !== assignment(needed.id, needed.input.blocks[0] ?? 'checked');
}

function submitNamed(name: string, { events }: Model, guidance: Guidance): string {
  const names = new EventNames(guidance.events, events);
  const ids = events.map(({ id }) => id);
  const matches = names.among(ids, name);
  const clicks = events.filter(({ id, gesture, dismiss }) => matches.includes(id) && gesture === 'click' && !dismiss);
  const where = 'In the config, forms.submit';
  if (matches.length === 0) throw names.unknown(ids, name, where, 'bad-config');
  return EventNames.only(clicks.length > 0 ? clicks.map(({ id }) => id) : matches, name, where, 'bad-config');
}
