import { z } from 'zod';
import { keyNamed } from '../model/keys.ts';
import { LIMITS } from '../model/limits.ts';
import { INPUT_CRITERIA } from '../model/partitions.ts';
import { DEFAULT_PROPERTIES, PROPERTIES } from '../model/properties/index.ts';
import { duration, pattern } from './formats.ts';
import { sourcesSchema } from './sources.ts';
import { webServerSchema } from './web-server.ts';

const tolerance = z.strictObject({ absolute: z.number().min(0).default(0), relative: z.number().min(0).default(0) });

const compare = z.strictObject({
  properties: z.array(z.enum(PROPERTIES)).default([...DEFAULT_PROPERTIES]),
  ignoreRegions: z.array(z.string()).default([]),
  ignorePatterns: z.array(pattern).default([]),
  tolerance: tolerance.prefault({}),
});

function isKnownToIntl(locale: string | undefined, timeZone?: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat(locale, { timeZone }));
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** Intl takes a zone in any letter case, and Chromium only in the usual one. */
const timeZone = z
  .string()
  .refine((name) => isKnownToIntl(undefined, name), 'give a zone such as Europe/Berlin')
  .transform((name) => new Intl.DateTimeFormat(undefined, { timeZone: name }).resolvedOptions().timeZone);

const locale = z
  .string()
  .refine((tag) => isKnownToIntl(tag), 'give a language tag such as de-DE')
  .transform((tag) => new Intl.Locale(tag).toString());

/** Logs and databases print a time with spaces in it, and its offset with no colon. */
const instant = z
  .string()
  .transform((time) => time.replace(/^(\S+) /, '$1T').replace(/ ?([+-]\d\d):?(\d\d)$/, '$1:$2'))
  .pipe(z.iso.datetime({ offset: true }));

/** What is held still so that two runs agree. `false` leaves it to the browser. */
const page = z.strictObject({
  date: z.union([instant, z.iso.date(), z.literal(false)]).optional(),
  seededRandom: z.boolean().optional(),
  timeZone: z.union([timeZone, z.literal(false)]).default('UTC'),
  locale: z.union([locale, z.literal(false)]).default('en-US'),
  viewport: z.strictObject({ width: z.int().min(200), height: z.int().min(200) }).default({ width: 1280, height: 720 }),
});

/** One name needs no brackets around it. */
const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]);

const constraint = z.strictObject({
  needs: names.optional(),
  disables: names.optional(),
  ends: z.boolean().optional(),
});

/** A program may give a PIN as a number. */
const text = z.union([z.string(), z.number().transform(String)]);

const key = z
  .string()
  .refine((typed) => keyNamed(typed) !== undefined, 'give a key such as Enter, ArrowDown or Control+s')
  .transform((typed) => keyNamed(typed) ?? typed);

const scriptStep = z
  .strictObject({
    goto: z.string(),
    fill: z.record(z.string(), text),
    select: z.record(z.string(), text),
    click: text,
    press: key,
  })
  .partial()
  .refine(
    (step) => Object.keys(step).length === 1,
    'give each step one of goto, fill, select, click and press, after a dash of its own',
  );

const login = z
  .strictObject({
    steps: z.array(scriptStep).optional(),
    module: z.string().optional(),
    needed: z.boolean().default(true),
  })
  .refine(({ steps, module }) => !(steps && module), 'give steps or a module, not both');

const http = z.strictObject({
  credentials: z.strictObject({ username: text, password: text }).optional(),
  headers: z.record(z.string(), text).default({}),
  ignoreCertificateErrors: z.boolean().default(false),
  requestsPerSecond: z.number().min(1).optional(),
});

const origin = z
  .string()
  .refine(
    (address) => /^https?:\/\//i.test(address) && URL.canParse(address),
    'give an origin such as https://docs.example.com',
  )
  .transform((address) => new URL(address).origin);

const scope = z.strictObject({
  origins: z.array(origin).default([]),
  excludeUrls: names.default([]),
  blockThirdParties: z.boolean().default(false),
});

const blocks = z.union([z.array(text), text.transform((one) => [one])]);

/** The first of the `blocks` is the base. A list or a text alone stands for them. */
const field = z.union([
  z.strictObject({ blocks: blocks.optional(), invalid: blocks.optional() }),
  blocks.transform((list): { blocks?: string[]; invalid?: string[] } => ({ blocks: list })),
]);

const form = z.strictObject({
  file: z.string(),
  submit: z.string().optional(),
  simulator: z.string().optional(),
  criteria: z
    .array(z.enum(['tree', ...INPUT_CRITERIA]))
    .min(1)
    .default(['tree', 'multiple-base-choice', 'pairwise']),
  strength: z.int().min(1).optional(),
  tolerance: tolerance.optional(),
  sources: sourcesSchema.optional(),
});

export const configSchema = z.strictObject({
  budget: duration.optional(),
  seed: z.int().default(1),
  workers: z.int().min(1).max(LIMITS.workers).optional(),
  webServer: webServerSchema.optional(),
  approvals: z.string().optional(),
  compare: compare.prefault({}),
  page: page.prefault({}),
  devices: z.union([names, z.literal(false).transform((): string[] => [])]).optional(),
  timing: z.boolean().default(true),
  oracles: z.array(z.string()).default([]),
  events: z.record(z.string(), z.string()).default({}),
  groups: z.record(z.string(), names).default({}),
  constraints: z.record(z.string(), constraint).default({}),
  exclude: names.default([]),
  fields: z.record(z.string(), field).default({}),
  forms: z.array(form).default([]),
  login: login.prefault({}),
  storageState: z.union([z.string(), z.looseObject({})]).optional(),
  http: http.prefault({}),
  entries: names.default([]),
  setup: z.array(scriptStep).default([]),
  reset: z.string().optional(),
  backend: z.enum(['live', 'recorded']).default('live'),
  writes: z.enum(['allow', 'block']).optional(),
  allowWrites: names.default([]),
  allowEvents: names.default([]),
  scope: scope.prefault({}),
});

/** The config with its defaults filled in. */
export type Config = z.output<typeof configSchema>;
/** The user's word on the model. */
export type Guidance = Pick<Config, 'events' | 'groups' | 'constraints' | 'exclude' | 'allowEvents'>;
export type ScriptStep = z.output<typeof scriptStep>;
export type CompareConfig = Config['compare'];

/** The config as users write it. */
export type ConfigInput = z.input<typeof configSchema>;

const USUAL_DATE = '2025-06-16T10:30:00Z';

/** A server that keeps what it is sent may check times, and refuse an id that it has seen before. */
export function mayHoldStill({ writes, reset, backend }: Config): boolean {
  return writes !== 'allow' || reset !== undefined || backend === 'recorded';
}

/** The date that pages start at, if it is fixed, and whether their random numbers are seeded. */
export function heldStill(config: Config): { date: string | false; seededRandom: boolean } {
  const { page } = config;
  const mayHold = mayHoldStill(config);
  const { date = mayHold && USUAL_DATE, seededRandom = mayHold } = page;
  return { date: date && !date.includes('T') ? noonOf(date, page.timeZone || undefined) : date, seededRandom };
}

/** Read as it stands, a date is midnight in Greenwich, and so the day before in all of the Americas. */
function noonOf(date: string, timeZone: string | undefined): string {
  const named = new Date(`${date}T12:00:00Z`).toLocaleDateString('en', { timeZone, timeZoneName: 'longOffset' });
  return `${date}T12:00:00${/[+-]\d\d:\d\d/.exec(named)?.[0] ?? 'Z'}`;
}
