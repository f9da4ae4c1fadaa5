import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import { DEFAULT_CONFIG } from '../store/paths.ts';

/** The folder's config, if it has one. Of two, neither is chosen: the other may hold what must never be done. */
export function defaultConfigIn(folder: string): string | undefined {
  const [path, other] = [DEFAULT_CONFIG, 'guirip.yml'].map((name) => join(folder, name)).filter(existsSync);
  if (other === undefined) return path;
  throw new GuiripError(
    'bad-config',
    `There is both a ${path} and a ${other}. Join them in one, or name one with --config.`,
  );
}
