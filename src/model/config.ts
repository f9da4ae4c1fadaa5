import { z } from 'zod';
import { parseDuration } from './budget.ts';
import { PROPERTIES } from './state.ts';

const duration = z
  .string()
  .refine((text) => parseDuration(text) !== undefined, 'give a number and a unit, such as 90s, 5m or 1h');

const pattern = z.string().check((context) => {
  try {
    new RegExp(context.value);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    context.issues.push({ code: 'custom', message: error.message, input: context.value });
  }
});

const compare = z.strictObject({
  properties: z.array(z.enum(PROPERTIES)).default(PROPERTIES.filter((property) => property !== 'box')),
  ignoreRegions: z.array(z.string()).default([]),
  ignorePatterns: z.array(pattern).default([]),
  tolerance: z
    .strictObject({ absolute: z.number().min(0).default(0), relative: z.number().min(0).default(0) })
    .prefault({}),
});

/** What is held still so that two runs agree. `false` leaves it to the browser. */
const page = z.strictObject({
  date: z.union([z.iso.datetime({ offset: true }), z.iso.date(), z.literal(false)]).default('2025-06-16T10:30:00Z'),
  seededRandom: z.boolean().default(true),
  timeZone: z.union([z.string(), z.literal(false)]).default('UTC'),
  locale: z.union([z.string(), z.literal(false)]).default('en-US'),
  viewport: z.strictObject({ width: z.int().min(200), height: z.int().min(200) }).default({ width: 1280, height: 720 }),
});

/** One name needs no brackets around it. */
const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]);

const constraint = z.strictObject({
  needs: names.optional(),
  disables: names.optional(),
  ends: z.boolean().optional(),
});

export const configSchema = z.strictObject({
  budget: duration.optional(),
  seed: z.int().default(1),
  workers: z.int().min(1).max(64).optional(),
  compare: compare.prefault({}),
  page: page.prefault({}),
  oracles: z.array(z.string()).default([]),
  events: z.record(z.string(), z.string()).default({}),
  groups: z.record(z.string(), names).default({}),
  constraints: z.record(z.string(), constraint).default({}),
  exclude: names.default([]),
});

/** The config with its defaults filled in. */
export type Config = z.output<typeof configSchema>;
/** The user's word on the model. */
export type Guidance = Pick<Config, 'events' | 'groups' | 'constraints' | 'exclude'>;
export type CompareConfig = Config['compare'];

/** The config as users write it. */
export type ConfigInput = z.input<typeof configSchema>;
