import type { Document } from 'yaml';
import { z } from 'zod';
import { CRITERIA, type Suite } from '../model/suite.ts';
import { type SchemaShape, texts } from './schemas.ts';
import { StoredFile } from './stored-file.ts';

export const SUITE_COMMENT =
  'One test a line. Rows that end in "# generated" are replaced. Those that you add, edit or comment on stay.';

/** A key with nothing after it, as when all rows are commented out, is empty. */
export const suiteSchema = z.strictObject({
  criterion: z.preprocess((value) => value ?? undefined, z.enum(CRITERIA).optional()),
  strength: z.preprocess((value) => value ?? undefined, z.int().min(1).optional()),
  rows: z.preprocess((value) => (value === null ? [] : value), z.array(texts)),
} satisfies SchemaShape<Suite>);

export function readSuite(path: string): Promise<Suite> {
  return new StoredFile(path, 'suite').readYaml(suiteSchema);
}

export function writeSuite(path: string, suite: Suite): Promise<void> {
  const file = new StoredFile(path, 'suite');
  return file.writeYaml(newSuiteDocument(file, suite));
}

export function newSuiteDocument(file: StoredFile, { criterion, strength, rows }: Suite): Document {
  return file.newYaml(SUITE_COMMENT, (document) => ({
    criterion,
    strength,
    rows: rows.map((row) => document.createNode(row, { flow: true })),
  }));
}
