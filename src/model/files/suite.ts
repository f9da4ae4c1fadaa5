import { z } from 'zod';
import { CRITERIA, type Suite } from '../suite.ts';
import { type Shape, texts } from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const suiteSchema = z.strictObject({
  criterion: z.enum(CRITERIA).optional(),
  strength: z.int().min(1).optional(),
  rows: z.array(texts),
} satisfies Shape<Suite>);

export function readSuite(path: string): Promise<Suite> {
  return new StoredFile(path, 'suite').readYaml(suiteSchema);
}

export function writeSuite(path: string, { criterion, strength, rows }: Suite): Promise<void> {
  return new StoredFile(path, 'suite').writeYaml(
    'One test a line. The steps that enable and reach each event are added while recording.',
    (document) => ({ criterion, strength, rows: rows.map((row) => document.createNode(row, { flow: true })) }),
  );
}
