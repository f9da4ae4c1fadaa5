import { existsSync } from 'node:fs';
import { type Document, isSeq } from 'yaml';
import { z } from 'zod';
import type { ApprovedChange, ApprovedDifference } from '../model/approvals.ts';
import type { SchemaShape } from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const differenceSchema = z.strictObject({
  widget: z.string(),
  property: z.string(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  place: z.string(),
} satisfies SchemaShape<ApprovedDifference>);

const changeSchema = z.strictObject({
  id: z.string(),
  title: z.string().default(''),
  differences: z.array(differenceSchema),
} satisfies SchemaShape<ApprovedChange>);

const fileSchema = z.strictObject({ approved: z.array(changeSchema).nullish() });

const HEADING = 'Changes that are intended. guirip reports any other. Once a change is merged, its entry can go.';

/** An editor, or a user, may take the quotes off 1.50, which is not 1.5. */
function open(path: string): Promise<{ document: Document; value: z.output<typeof fileSchema> }> {
  return new StoredFile(path, 'approvals').openYaml(fileSchema, 'approved');
}

/** Where there is no file, nothing is approved. */
export async function readApprovals(path: string): Promise<ApprovedChange[]> {
  return existsSync(path) ? ((await open(path)).value.approved ?? []) : [];
}

/** Keeps the entries and the comments that the file has. */
export async function addApprovals(path: string, changes: readonly ApprovedChange[]): Promise<void> {
  const file = new StoredFile(path, 'approvals');
  const document = existsSync(path) ? (await open(path)).document : file.newYaml(HEADING, () => ({}));
  if (!isSeq(document.get('approved'))) document.set('approved', document.createNode([]));
  for (const change of changes)
    document.addIn(['approved'], document.createNode(change, { aliasDuplicateObjects: false }));
  await file.writeYaml(document);
}
