import { z } from 'zod';
import type { Observation } from '../model/state.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import {
  count,
  crashSchema,
  maskSchema,
  optionalText,
  recordingSettingsSchema,
  replySchema,
  type SchemaShape,
  stepSchema,
  texts,
  widgetSchema,
} from './schemas.ts';

export const headerSchema = z.strictObject({
  settings: recordingSettingsSchema.optional(),
  seed: z.int(),
  background: texts,
  reaching: texts.optional(),
  masks: z.array(maskSchema),
} satisfies SchemaShape<Omit<Recording, 'tests'>>);

const observationSchema = z.strictObject({
  state: count,
  draws: count.optional(),
  crashes: z.array(crashSchema).optional(),
  results: z.record(z.string(), z.string()).optional(),
} satisfies Record<keyof Observation, z.ZodType>);

/** A part is a widget's number, or the start and length of a run that is copied from the state `from`. */
const stateSchema = z.strictObject({
  from: count.optional(),
  parts: z.array(z.union([count, z.tuple([count, count])])),
});

const testSchema = z.strictObject({
  row: texts,
  /** Left out where the whole row ran. */
  ran: texts.optional(),
  steps: z.array(count),
  observations: z.array(observationSchema),
  stuck: optionalText,
  replies: z.array(count).optional(),
} satisfies Record<keyof RecordedTest, z.ZodType>);

/** A line after the header has one of these keys. Widgets, steps, replies and states are numbered in order, from 0. */
export const lineSchema = z
  .strictObject({
    widget: widgetSchema,
    step: stepSchema,
    reply: replySchema,
    state: stateSchema,
    test: testSchema,
    tests: count,
  })
  .partial();

export type RecordingLine = z.output<typeof lineSchema>;
export type StateLine = z.output<typeof stateSchema>;
export type TestLine = z.output<typeof testSchema>;
