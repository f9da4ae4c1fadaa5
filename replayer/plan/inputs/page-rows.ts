import { chunk, uniq } from 'es-toolkit/array';
import type { Config } from '../../../src/config/schema.ts';
import { DUPLICATE, FREE_TEXTS, inputRows } from '../../../src/criteria/inputs/index.ts';
import { inTurns } from '../../../src/model/collections.ts';
import { assignment, entryFor, eventOf, meansLabel, sampleOfOptions } from '../../../src/model/fields.ts';
import type { Model } from '../../../src/model/gui.ts';
import type { BlockConstraint } from '../../../src/model/partitions.ts';
import type { Row } from '../../../src/model/suite.ts';
import { type Form, type FormField, formsOf } from './forms.ts';
import { itemFor, unknownField } from './literals.ts';

/** So many values of one field share a test. Each replaces the last, so the others stay at their base. */
const VALUES_IN_ROW = 6;
/** Pairwise takes in so many of a form's fields. */
const MOST_PAIRED = 40;

/** A field that is left as the page has it, or is filled in on the way to the submit. */
const UNTOUCHED = '';

/** A field's blocks, each as the item of a row. */
interface Partition {
  field: FormField;
  base: string;
  valid: string[];
  invalid: string[];
}

/** Base choice and then pairwise on every form. The fields take turns, so that a short budget reaches each. */
export function valueRows(model: Model, overrides: Config['fields'], seed: number): Row[] {
  const forms = formsOf(model).map((form) => ({ form, partitions: partitionsOf(form, overrides) }));
  return [
    ...inTurns(forms.flatMap(({ form, partitions }) => partitions.map((one) => baseChoice(one, partitions, form)))),
    ...inTurns(forms.map(({ form, partitions }) => pairwise(partitions, form, seed))),
  ];
}

/** Refuses an override that fits no field. */
export function checkOverrides(model: Model, overrides: Config['fields']): void {
  const forms = formsOf(model);
  const labels = forms.flatMap(({ fields }) => fields.map(({ label }) => label));
  const stranger = Object.keys(overrides).find((name) => !labels.some((label) => meansLabel(name, label)));
  if (stranger !== undefined) throw unknownField(stranger, forms, 'In the config, fields');
  for (const form of forms) partitionsOf(form, overrides);
}

function partitionsOf({ fields, submit }: Form, overrides: Config['fields']): Partition[] {
  const partitions = fields.map((field): Partition => {
    const [name, given] = entryFor(field.label, overrides) ?? [];
    const items = (texts?: string[]): string[] | undefined =>
      texts && uniq(texts.map((text) => itemFor(field, text, `In the config, fields.${name}`)));
    const own = (list: 'blocks' | 'invalid'): string[] =>
      field.events.flatMap(({ id, input }) => input[list].map((block) => assignment(id, block)));
    const odd = field.events.flatMap(({ id, input }) =>
      input.freeText && !given?.blocks ? [...FREE_TEXTS.keys(), DUPLICATE].map((block) => assignment(id, block)) : [],
    );
    const [base = UNTOUCHED, ...others] = items(given?.blocks) ?? [UNTOUCHED, ...sampleOfOptions(own('blocks'))];
    const invalid = items(given?.invalid) ?? (given?.blocks ? [] : [...own('invalid'), ...odd]);
    return { field, base, valid: others.filter((item) => item !== base && !invalid.includes(item)), invalid };
  });
  // With nothing to send, an option or a tick is an event like any other, and has its tests already.
  return partitions.filter(({ field }) => submit !== undefined || field.events[0]?.gesture === 'type');
}

function baseChoice(varied: Partition, partitions: Partition[], { submit }: Form): Row[] {
  const bases = partitions.filter((other) => other !== varied && other.base !== UNTOUCHED).map(({ base }) => base);
  const items = [...(varied.base === UNTOUCHED ? [] : [varied.base]), ...varied.valid, ...varied.invalid];
  const sent = (item: string): string[] => (submit === undefined ? [item] : [...bases, item, submit]);
  return chunk(items, VALUES_IN_ROW).map((some) => some.flatMap(sent));
}

function pairwise(all: Partition[], { submit }: Form, seed: number): Row[] {
  const partitions = all.filter(({ base, valid }) => valid.length > 0 || base !== UNTOUCHED).slice(0, MOST_PAIRED);
  if (submit === undefined || partitions.length < 2) return [];
  const spec = {
    partitions: Object.fromEntries(partitions.map(({ base, valid }, index) => [index, [base, ...valid]])),
    constraints: partitions.flatMap((_, index) => revealing(partitions, index)),
  };
  const isVaried = (item: string, index: number): boolean => item !== partitions[index]?.base;
  return inputRows(spec, { criterion: 'pairwise', seed, effort: 'quick' })
    .rows.map(Object.values)
    .filter((items) => items.filter(isVaried).length > 1)
    .map((items) => [...items.filter((item) => item !== UNTOUCHED), submit]);
}

/** A field that shows only once another has some value can be varied only beside that value. */
function revealing(partitions: Partition[], index: number): BlockConstraint[] {
  const { field, valid = [] } = partitions[index] ?? {};
  const path = field?.events[0]?.path ?? [];
  return partitions.flatMap((other, otherIndex): BlockConstraint[] => {
    const needed = other.valid.filter((item) => path.includes(eventOf(item)));
    const isChoice = other.field.events[0]?.gesture !== 'type';
    return otherIndex !== index && isChoice && needed.length > 0 && valid.length > 0
      ? [{ when: { [index]: valid }, only: { [otherIndex]: needed } }]
      : [];
  });
}
