import { z } from 'zod';
import type { Action, Step } from '../model/action.ts';
import { FATES } from '../model/fate.ts';
import { GESTURE_NAMES } from '../model/gestures/index.ts';
import type { SkippedEvent } from '../model/gui.ts';
import { PROPERTIES, type Property } from '../model/properties/index.ts';
import { CRASH_KINDS, type Crash, type Widget } from '../model/state.ts';
import { type PageSetup, type RecordingSettings, type SnapshotSettings, TYPINGS } from '../model/stored-settings.ts';
import type { Mask, Reply } from '../model/suite.ts';

/** A schema for every key, optional ones too: a field that is added to a type cannot be forgotten in its file. */
export type SchemaShape<T> = { [K in keyof Required<T>]: z.ZodType<T[K]> };

export const optionalText = z.string().optional();
export const texts = z.array(z.string());
export const count = z.int().min(0);
export const mark = z.literal(true).optional();

export const actionShape = {
  gesture: z.enum(GESTURE_NAMES),
  widget: optionalText,
  value: optionalText,
  onto: optionalText,
  dismiss: mark,
  stay: mark,
} satisfies SchemaShape<Action>;

const stepShape = {
  label: z.string(),
  event: z.string(),
  ...actionShape,
  nth: z.int().optional(),
  optional: mark,
  disruption: z.strictObject({ request: z.string(), fate: z.enum(FATES) }).optional(),
  gives: z.tuple([z.string(), z.string()]).optional(),
  expects: z.record(z.string(), z.string()).optional(),
};

export const stepSchema = z.strictObject({
  ...stepShape,
  base: z.strictObject(stepShape).optional(),
} satisfies SchemaShape<Step>);

const properties = Object.fromEntries(PROPERTIES.map((name) => [name, optionalText]));

export const widgetSchema = z.strictObject({
  id: z.string(),
  place: z.string(),
  ...(properties as Record<Property, typeof optionalText>),
  role: z.string(),
  plain: mark,
} satisfies SchemaShape<Omit<Widget, 'identity' | 'otherId' | 'steady'>>);

export const crashSchema = z.strictObject({
  kind: z.enum(CRASH_KINDS),
  message: z.string(),
  stack: optionalText,
} satisfies SchemaShape<Crash>);

export const maskSchema = z.strictObject({
  place: z.string(),
  property: z.string(),
  between: z.tuple([z.string(), z.string()]),
  varies: z.enum(['code', 'words']),
  example: z.string(),
  chance: z.literal(true).optional(),
} satisfies SchemaShape<Mask>);

export const replySchema = z.strictObject({
  request: z.string(),
  sent: optionalText,
  status: z.int(),
  headers: z.record(z.string(), z.string()),
  body: z.string(),
  binary: mark,
} satisfies SchemaShape<Reply>);

export const skippedSchema = z.strictObject({
  event: z.string(),
  reason: z.string(),
} satisfies SchemaShape<SkippedEvent>);

const unlessFalse = z.union([z.string(), z.literal(false)]);

/** A key that is added here needs a default: what held before it was stored. */
export const snapshotSettingsSchema = z.strictObject({
  properties: z.array(z.enum(PROPERTIES)),
  ignoreRegions: texts,
  fonts: optionalText,
  page: z.strictObject({
    date: unlessFalse,
    seededRandom: z.boolean(),
    timeZone: unlessFalse,
    locale: unlessFalse,
    viewport: z.strictObject({ width: count, height: count }),
  } satisfies SchemaShape<PageSetup>),
} satisfies SchemaShape<SnapshotSettings>);

export const recordingSettingsSchema = z.strictObject({
  ...snapshotSettingsSchema.shape,
  typing: z.enum(TYPINGS),
  exclude: texts,
} satisfies SchemaShape<RecordingSettings>);

/** Writes an object's keys in its schema's order, so that equal values give equal text. */
export function inKeyOrder<T extends object>(schema: z.ZodObject & z.ZodType<T>, value: T): T {
  const keys = Object.keys(schema.shape) as (keyof T)[];
  return Object.fromEntries(keys.filter((key) => value[key] !== undefined).map((key) => [key, value[key]])) as T;
}
