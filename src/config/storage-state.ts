import { z } from 'zod';
import { GuiripError } from '../model/errors.ts';
import { readText, systemReason } from '../store/disk.ts';
import type { Config } from './schema.ts';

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

/** The path of a file that holds a storage state, or the state itself. */
export type StorageStateSource = NonNullable<Config['storageState']>;

/** `npx playwright open --save-storage` would leave out IndexedDB, where some logins live. */
const ADVICE = 'Log in with Playwright, and save one with "context.storageState({ path, indexedDB: true })"';

export function nameOfStorageState(source: StorageStateSource | undefined): string {
  return typeof source === 'string' ? source : 'the inline "storageState"';
}

/** Reads Playwright's cookies and storage. Its errors quote nothing of them. */
export async function readStorageState(source: StorageStateSource): Promise<StorageState> {
  const refuse = (problem: string): Error =>
    new GuiripError('bad-file', `${nameOfStorageState(source)} ${problem}. ${ADVICE}.`);
  try {
    const { data } = storageStateSchema.safeParse(
      typeof source === 'string' ? JSON.parse(await readText(source)) : source,
    );
    if (data) return data;
  } catch (error) {
    throw refuse(
      error instanceof SyntaxError ? 'is cut short, or is not JSON' : `cannot be read (${systemReason(error)})`,
    );
  }
  throw refuse("is not one of Playwright's storage states");
}
