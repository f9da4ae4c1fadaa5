import { z } from 'zod';
import { keysOfJsonPath } from '../model/json-path.ts';
import { SOURCE_KINDS } from '../model/result-source.ts';
import { duration, pattern } from './formats.ts';

const notEmpty = z.string().refine((text) => text.trim() !== '', 'it is empty');

const byBuild = z.union([notEmpty, z.record(z.string(), notEmpty)]);

const jsonPath = z.string().refine((path) => keysOfJsonPath(path), 'give a path such as orders[-1].total');

const source = z
  .strictObject({
    log: byBuild.optional(),
    file: byBuild.optional(),
    command: byBuild.optional(),
    cwd: z.string().optional(),
    pattern: pattern.optional(),
    json: jsonPath.optional(),
    column: notEmpty.optional(),
    where: z.record(z.string(), z.string()).optional(),
    within: duration.default('3s'),
    timeout: duration.default('30s'),
  })
  .refine((one) => SOURCE_KINDS.filter((kind) => one[kind]).length === 1, 'give one of log, file and command')
  .refine(({ log, pattern, json }) => !log || pattern || json, 'give a pattern or json, to find the value in the log')
  .refine(({ column, pattern, json }) => !column || !(pattern || json), 'give a column alone, with no pattern or json')
  .refine(({ where, column }) => !where || column, '"where" chooses rows of a table, so give a column too');

/** By the name of an output, where it is read outside the page. */
export const sourcesSchema = z.record(z.string(), source);
