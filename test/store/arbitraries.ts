import fc from 'fast-check';
import type { Step } from '../../src/model/action.ts';
import type { Result } from '../../src/model/finding.ts';
import { GESTURE_NAMES } from '../../src/model/gestures/index.ts';
import { EVENT_KINDS, type Model } from '../../src/model/gui.ts';
import { PROPERTIES } from '../../src/model/properties/index.ts';
import { CRASH_KINDS, type Observation, type Widget } from '../../src/model/state.ts';
import type { Mask, Recording, Snapshot, Suite } from '../../src/model/suite.ts';

const YAML_TRAPS = [
  'null',
  'true',
  '1e3',
  '~',
  '...',
  '---',
  '- a',
  'a: b',
  '#',
  '*x',
  '[a, b]',
  ' ',
  '\n',
  '\r',
  '\u2028',
  '"',
];

const text = fc.oneof(
  fc.string(),
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(...YAML_TRAPS), maxLength: 3 }),
);

const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 4 });

const object = <R extends object, O extends object>(
  required: { [K in keyof R]: fc.Arbitrary<R[K]> },
  optional?: { [K in keyof O]: fc.Arbitrary<O[K]> },
) =>
  fc.record<Record<string, unknown>>(
    { ...required, ...optional },
    { requiredKeys: Object.keys(required), noNullPrototype: true },
  ) as fc.Arbitrary<R & Partial<O>>;

const gesture = fc.constantFrom(...GESTURE_NAMES);
const mark = fc.constant(true as const);
const actionDetails = { widget: text, value: text, onto: text, dismiss: mark, stay: mark };
const step: fc.Arbitrary<Step> = object(
  { gesture, event: text, label: text },
  {
    ...actionDetails,
    nth: fc.nat(),
    expects: fc.constant({ Term: '30' }),
    base: object({ gesture, event: text, label: text }),
  },
);
const widget: fc.Arbitrary<Widget> = object({ id: text, place: text, role: text }, { name: text, text, plain: mark });
const crash = object({ kind: fc.constantFrom(...CRASH_KINDS), message: text }, { stack: text });
const skipped = few(object({ event: text, reason: text }));

const mask: fc.Arbitrary<Mask> = object({
  place: text,
  property: text,
  between: fc.tuple(text, text),
  varies: fc.constantFrom('code', 'words'),
  example: text,
});

const observationOf = (widgets: fc.Arbitrary<Widget>): fc.Arbitrary<Observation> =>
  object({ state: fc.array(widgets), crashes: few(crash), draws: fc.nat(3) });

export const models: fc.Arbitrary<Model> = fc.uniqueArray(text, { minLength: 1, maxLength: 5 }).chain((ids) => {
  const some = fc.subarray(ids);
  const lists = { path: some, follows: some, enables: some, disables: some, affects: some, changes: few(text) };
  const event = (id: string) =>
    object(
      { id: fc.constant(id), gesture, window: text, kind: fc.constantFrom(...EVENT_KINDS), ...lists },
      {
        ...actionDetails,
        rows: fc.nat(),
        form: text,
        input: object({ field: text, blocks: few(text), invalid: few(text) }, { option: text }),
        given: object({ name: text }, { needs: some, ends: fc.boolean() }),
      },
    );
  return object({
    windows: few(object({ name: text, kind: fc.constantFrom('page', 'dialog') }, { routes: few(text) })),
    links: fc.array(object({ name: text, to: text, events: few(text) }), { minLength: 1, maxLength: 2 }),
    forms: fc.array(object({ name: text, page: text, events: few(text) }), { minLength: 1, maxLength: 2 }),
    initial: some,
    events: fc.tuple(...ids.map(event)),
    groups: few(object({ name: text, events: some })),
    skipped,
    background: few(text),
  });
});

export const suites: fc.Arbitrary<Suite> = object({ rows: fc.array(few(text)) });

const unlessFalse = fc.oneof(text, fc.constant(false));
const settings = {
  properties: fc.subarray([...PROPERTIES]),
  ignoreRegions: few(text),
  page: object({
    date: unlessFalse,
    seededRandom: fc.boolean(),
    timeZone: unlessFalse,
    locale: unlessFalse,
    viewport: object({ width: fc.nat(), height: fc.nat() }),
  }),
};

export const snapshots: fc.Arbitrary<Snapshot> = object(
  { masks: few(mask), observation: observationOf(widget) },
  { settings: object(settings) },
);

/** States draw on a small pool of widgets, so that they overlap as real ones do. */
export const recordings: fc.Arbitrary<Recording> = fc.array(widget, { minLength: 1, maxLength: 6 }).chain((pool) => {
  const observations = few(observationOf(fc.constantFrom(...pool)));
  const tests = few(object({ row: few(text), ran: few(text), steps: few(step), observations }, { stuck: text }));
  return object(
    { seed: fc.integer(), background: few(text), masks: few(mask), tests },
    { settings: object({ ...settings, typing: fc.constantFrom('each-key', 'last-key'), exclude: few(text) }) },
  );
});

const kind = fc.constantFrom('state', 'unreachable', 'crash');
const difference = object({ kind, widget: text, place: text, property: text }, { expected: text, actual: text });
const seen = { steps: few(step), differences: few(difference) };
const findings = few(object({ id: text, kind, summary: text, ...seen, folded: few(object(seen)) }));
const tally = object({ covered: fc.nat(), total: fc.nat(), infeasible: fc.nat() });

export const results: fc.Arbitrary<Result> = object({
  findings,
  flaky: findings,
  unconfirmed: findings,
  alreadyThere: findings,
  masks: few(mask),
  stats: object({ tests: fc.nat(), events: fc.nat(), seconds: fc.nat() }, { steps: fc.nat() }),
  coverage: object({ events: tally, pairs: tally }),
  pages: few(object({ name: text, route: text, reached: fc.boolean() }, { reason: text })),
  forms: few(object({ name: text, page: text, sent: fc.boolean() }, { reason: text })),
  skipped,
  complete: fc.boolean(),
  builds: object({}, { recorded: text, candidate: text }),
  reach: fc.constant({ a1: { spots: ['p'], knocksOn: true } }),
});
