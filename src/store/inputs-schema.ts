import { uniqBy } from 'es-toolkit/array';
import { z } from 'zod';
import type { Refuse } from '../model/errors.ts';
import type { Condition, InputSpec } from '../model/partitions.ts';
import { validate } from './validate.ts';

/** A program's object may hold a part many times, or hold itself. */
const MOST_NODES = 500_000;
const MOST_DEPTH = 100;

/** Keys in any letter case. One with nothing after it, as when its entries are commented out, is left out. */
function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((value, context): unknown => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const entries = Object.entries(value).map(([key, entry]): [string, unknown] => [key.toLowerCase(), entry]);
    if (uniqBy(entries, ([key]): string => key).length < entries.length)
      context.issues.push({ code: 'custom', message: 'two keys differ only in letter case; join them', input: value });
    return Object.fromEntries(entries.filter(([, entry]): boolean => entry !== null && entry !== ''));
  }, z.strictObject(shape));
}

/** One item needs no brackets around it. */
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item));
}

const text = z.string({
  error: ({ input }): string | undefined =>
    input === null ? 'it has no value; between braces, put a text with a comma in quotes' : undefined,
});
const texts = z.record(z.string(), text);
// In YAML a name with nothing after it cannot be told from one with an empty text.
const someBlocks = z
  .unknown()
  .refine((value): boolean => value !== '', 'it has no blocks; an empty one is written [""]');
const blocks = z.record(z.string(), someBlocks.pipe(listOf(text)));

const condition: z.ZodType<Condition> = z.lazy(() =>
  section({
    when: texts.optional(),
    requirements: listOf(text).optional(),
    expect: texts.optional(),
    branches: listOf(condition).optional(),
  }),
);

const schema: z.ZodType<InputSpec> = section({
  partitions: blocks.optional(),
  invalid: blocks.optional(),
  bases: listOf(texts).optional(),
  constraints: listOf(
    section({ when: blocks.optional(), only: blocks.optional(), never: blocks.optional() }),
  ).optional(),
  requirements: texts.optional(),
  tree: listOf(condition).optional(),
});

export function parseInputSpec(input: unknown, refuse: Refuse): InputSpec {
  let nodes = 0;
  const count = (node: unknown, depth: number): void => {
    if (++nodes > MOST_NODES || depth > MOST_DEPTH) {
      const limits = `${MOST_NODES.toLocaleString('en-US')} entries or ${MOST_DEPTH} levels`;
      throw refuse(`it has more than ${limits}; make it smaller`, []);
    }
    if (typeof node !== 'object' || node === null) return;
    // The schema would drop this key without a word.
    if (Object.hasOwn(node, '__proto__')) throw refuse('nothing may be named "__proto__"; rename it', []);
    for (const child of Object.values(node)) count(child, depth + 1);
  };
  count(input, 0);
  return validate(schema, input, refuse);
}
