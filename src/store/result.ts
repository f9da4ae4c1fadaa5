import { z } from 'zod';
import { CHANGE_KINDS, type CodeChange } from '../model/change.ts';
import type { Reach } from '../model/evidence.ts';
import type { Difference, Finding, FormCoverage, PageCoverage, Result, Tally } from '../model/finding.ts';
import { FINDING_KINDS } from '../model/finding.ts';
import type { Traceability } from '../model/form-spec.ts';
import { writeAtomically } from './disk.ts';
import {
  count,
  maskSchema,
  optionalText,
  type SchemaShape,
  skippedSchema,
  stepSchema,
  texts,
  widgetSchema,
} from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const kind = z.enum(FINDING_KINDS);

// Not strict, since a user's oracle may put more on a difference.
export const differenceSchema = z.object({
  kind,
  widget: z.string(),
  place: z.string(),
  property: z.string(),
  expected: optionalText,
  actual: optionalText,
  stack: optionalText,
} satisfies SchemaShape<Difference>);

const seen = { steps: z.array(stepSchema), differences: z.array(differenceSchema) };

const codeChange = {
  kind: z.enum(CHANGE_KINDS),
  name: optionalText,
  file: z.string(),
  line: count.optional(),
  column: count.optional(),
} satisfies SchemaShape<CodeChange>;

const findings = z.array(
  z.object({
    id: z.string(),
    kind,
    summary: z.string(),
    title: optionalText,
    isMinor: z.literal(true).optional(),
    ...seen,
    folded: z.array(z.object(seen)).optional(),
    changedCode: z.array(z.object(codeChange)).optional(),
  } satisfies SchemaShape<Finding>),
);

const tally = z.object({ covered: count, total: count, infeasible: count } satisfies SchemaShape<Tally>);

const pageSchema = z.object({
  name: z.string(),
  route: z.string(),
  reached: z.boolean(),
  reason: optionalText,
} satisfies SchemaShape<PageCoverage>);

const formSchema = z.object({
  name: z.string(),
  page: z.string(),
  sent: z.boolean(),
  reason: optionalText,
} satisfies SchemaShape<FormCoverage>);

const named = z.record(z.string(), z.string());
const outcomes = ['passed', 'failed', 'not-run'] as const;

const traceabilitySchema = z.object({
  requirements: z.array(
    z.object({
      requirement: z.string(),
      text: z.string(),
      tests: z.array(count),
      result: z.enum([...outcomes, 'no-test']),
    }),
  ),
  tests: z.array(z.object({ inputs: named, expected: named, result: z.enum(outcomes), failures: texts })),
} satisfies SchemaShape<Traceability>);

/** What later commands need to know of the run. */
export interface LastRun {
  /** Builds that guirip has started are gone by then, and are not named. */
  builds: { recorded?: string; candidate?: string };
  /** A digest of the code that the candidate's start page loaded. */
  candidateVersion?: string;
  /** By the finding's id. */
  reach: Record<string, Reach>;
}

const reachSchema = z.object({
  spots: texts,
  knocksOn: z.boolean(),
  added: z.array(widgetSchema).optional(),
} satisfies SchemaShape<Reach>);

const resultSchema = z.object({
  builds: z.object({ recorded: optionalText, candidate: optionalText }).default({}),
  candidateVersion: optionalText,
  reach: z.record(z.string(), reachSchema).default({}),
  findings,
  approved: findings.optional(),
  flaky: findings,
  unconfirmed: findings,
  alreadyThere: findings,
  masks: z.array(maskSchema),
  traceability: traceabilitySchema.optional(),
  stats: z.object({ tests: count, steps: count.optional(), events: count, seconds: z.number() }),
  coverage: z.object({
    events: tally,
    pairs: tally,
    tuples: tally.optional(),
    blocks: tally.optional(),
    timing: tally.optional(),
  }),
  pages: z.array(pageSchema).optional(),
  forms: z.array(formSchema).optional(),
  skipped: z.array(skippedSchema),
  complete: z.boolean(),
  stoppedEarly: z.literal(true).optional(),
  changes: z.array(z.object({ ...codeChange, ran: z.boolean() })).optional(),
} satisfies SchemaShape<Result & LastRun>);

export function readResult(path: string): Promise<Result & LastRun> {
  return new StoredFile(path, 'result').readJson(resultSchema);
}

export function writeResult(path: string, result: Result, lastRun?: LastRun): Promise<void> {
  return writeAtomically(
    path,
    `${JSON.stringify({ ...new StoredFile(path, 'result').header, ...result, ...lastRun }, null, 2)}\n`,
  );
}
