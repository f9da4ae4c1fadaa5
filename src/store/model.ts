import { z } from 'zod';
import { getOrCreate } from '../model/collections.ts';
import type { FieldInput } from '../model/fields.ts';
import {
  EVENT_KINDS,
  type Given,
  type Group,
  type GuiEvent,
  type GuiForm,
  type GuiLink,
  type GuiWindow,
  type InteractionGraph,
  type Model,
} from '../model/gui.ts';
import { LIMITS } from '../model/limits.ts';
import {
  actionShape,
  count,
  inKeyOrder,
  mark,
  optionalText,
  type SchemaShape,
  skippedSchema,
  texts,
} from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const EVENT_LISTS = ['path', 'enables', 'disables', 'affects', 'follows'] as const;

/** Every event may share one list of all events. */
const MOST_REPEATED = 2 * LIMITS.eventsInModel ** 2;

const list = texts.default([]);

const windowSchema = z.strictObject({
  name: z.string(),
  kind: z.enum(['page', 'dialog', 'menu', 'popup']),
  routes: texts.optional(),
} satisfies SchemaShape<GuiWindow>);

const linkSchema = z.strictObject({ name: z.string(), to: z.string(), events: list } satisfies SchemaShape<GuiLink>);

const formSchema = z.strictObject({ name: z.string(), page: z.string(), events: list } satisfies SchemaShape<GuiForm>);

const givenSchema = z.strictObject({
  name: z.string().optional(),
  needs: texts.optional(),
  disables: texts.optional(),
  ends: z.boolean().optional(),
} satisfies SchemaShape<Given>);

const inputSchema = z.strictObject({
  field: z.string(),
  option: optionalText,
  blocks: list,
  invalid: list,
  freeText: mark,
  options: texts.optional(),
} satisfies SchemaShape<FieldInput>);

const groupSchema = z.strictObject({ name: z.string(), events: texts } satisfies SchemaShape<Group>);

const eventShape = {
  id: z.string(),
  formerIds: texts.optional(),
  window: z.string(),
  kind: z.enum(EVENT_KINDS),
  leadsTo: optionalText,
  family: optionalText,
  ...actionShape,
  given: givenSchema.optional(),
  rows: count.optional(),
  form: optionalText,
  submits: mark,
  input: inputSchema.optional(),
  accepts: optionalText,
  path: list,
  enables: list,
  disables: list,
  changes: list,
  reads: texts.optional(),
  affects: list,
  follows: list,
} satisfies SchemaShape<GuiEvent>;

const eventSchema = z.strictObject(eventShape);

/** These are worked out from the rest, and written only for the reader. */
const annotatedEventSchema = eventSchema
  .extend({ reaching: z.unknown().optional(), needs: z.unknown().optional() })
  .transform(({ reaching: _reaching, needs: _needs, ...event }) => event);

const modelSchema = z
  .strictObject({
    windows: z.array(windowSchema).default([]),
    links: z.array(linkSchema).optional(),
    forms: z.array(formSchema).optional(),
    initial: list,
    events: z.array(annotatedEventSchema).default([]),
    timing: texts.optional(),
    groups: z.array(groupSchema).default([]),
    skipped: z.array(skippedSchema).default([]),
    background: list,
  } satisfies SchemaShape<Model>)
  .superRefine(checkIds, { when: ({ issues }) => issues.length === 0 });

function checkIds({ initial, events }: Model, context: z.RefinementCtx): void {
  const known = new Set<string>();
  for (const [index, { id }] of events.entries()) {
    if (known.has(id)) context.addIssue({ code: 'custom', path: ['events', index], message: `"${id}" is there twice` });
    known.add(id);
  }
  const checkList = (ids: string[], at: PropertyKey[]): void => {
    const index = ids.findIndex((id) => !known.has(id));
    if (index < 0) return;
    context.addIssue({ code: 'custom', path: [...at, index], message: `no event has the id "${ids[index]}"` });
  };
  checkList(initial, ['initial']);
  for (const [index, event] of events.entries()) {
    for (const key of EVENT_LISTS) checkList(event[key], ['events', index, key]);
  }
}

export function readModel(path: string): Promise<Model> {
  return new StoredFile(path, 'model').readYaml(modelSchema, MOST_REPEATED);
}

export function writeModel(path: string, model: Model, graph?: InteractionGraph): Promise<void> {
  const interactions = new Map(graph?.events.map((event) => [event.id, event]));
  // An array that occurs twice is written once, with an anchor.
  const sharedLists = new Map<string, string[]>();
  const shared = (ids: string[]): string[] => getOrCreate(sharedLists, JSON.stringify(ids), () => [...ids]);
  const initial = shared(model.initial);
  const events = model.events.map((event) => {
    const { follows, ...rest } = inKeyOrder(eventSchema, event);
    const { reaching = [], needs = [] } = interactions.get(event.id) ?? {};
    const input = event.input && withoutEmptyLists(inKeyOrder(inputSchema, event.input));
    return withoutEmptyLists({
      ...rest,
      ...(input && { input }),
      reaching: [...reaching],
      needs: [...needs],
      follows: shared(follows),
    });
  });
  const { windows, links = [], forms = [], timing = [], groups, skipped, background } = model;
  const file = new StoredFile(path, 'model');
  const document = file.newYaml(
    'The event-flow graph. "reaching", "needs", "given" and "groups" follow from the rest and the config: edit that instead.',
    () => withoutEmptyLists({ windows, initial, events, timing, links, forms, groups, skipped, background }),
  );
  return file.writeYaml(document);
}

function withoutEmptyLists(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !Array.isArray(value) || value.length > 0));
}
