import { z } from 'zod';
import type { CodeMap } from '../model/change.ts';
import { writeAtomically } from './disk.ts';
import { count, optionalText, type SchemaShape, texts } from './schemas.ts';
import { StoredFile } from './stored-file.ts';

const codeMapSchema = z.object({
  scripts: texts,
  events: z.array(z.object({ id: z.string(), widget: optionalText, leadsTo: optionalText, path: texts })),
  functions: z.record(z.string(), z.array(count)),
} satisfies SchemaShape<CodeMap>);

export function readCodeMap(path: string): Promise<CodeMap> {
  return new StoredFile(path, 'code-map').readJson(codeMapSchema);
}

export function writeCodeMap(path: string, map: CodeMap): Promise<void> {
  return writeAtomically(path, `${JSON.stringify({ ...new StoredFile(path, 'code-map').header, ...map })}\n`);
}
