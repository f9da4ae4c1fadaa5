import { z } from 'zod';
import { GuiripError } from '../errors.ts';
import { readText, systemReason } from './disk.ts';

const entry = z.object({ name: z.string(), value: z.string() });

const storageStateSchema = z.object({
  cookies: z.array(
    entry
      .extend({
        domain: z.string(),
        path: z.string().default('/'),
        expires: z.number().default(-1),
        httpOnly: z.boolean().default(false),
        secure: z.boolean().default(false),
        sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
      })
      .loose(),
  ),
  origins: z.array(z.looseObject({ origin: z.url(), localStorage: z.array(entry).default([]) })).default([]),
});

export type StorageState = z.output<typeof storageStateSchema>;

/** Reads Playwright's file of cookies and storage. Its errors quote nothing of it. */
export async function readStorageState(path: string): Promise<StorageState> {
  const refuse = (problem: string): Error =>
    new GuiripError(
      'bad-file',
      `${path} ${problem}. Make one with "npx playwright open --save-storage=FILE <target>".`,
    );
  try {
    const { data } = storageStateSchema.safeParse(JSON.parse(await readText(path)));
    if (data) return data;
  } catch (error) {
    throw refuse(
      error instanceof SyntaxError ? 'is cut short, or is not JSON' : `cannot be read (${systemReason(error)})`,
    );
  }
  throw refuse("is not one of Playwright's storage states");
}
