import { existsSync } from 'node:fs';
import { EMPTY_CODE_MAP } from '../../../ripper/aim/code-map.ts';
import type { AimOptions } from '../../config/options.ts';
import type { CodeMap } from '../../model/change.ts';
import { GuiripError } from '../../model/errors.ts';
import { readCodeMap } from '../../store/code-map.ts';
import type { OutFolder } from './out-folder.ts';

/** The map only orders tests, so one that cannot be read stops no run. */
export async function storedCodeMap(out: OutFolder | undefined, { cache }: AimOptions): Promise<CodeMap> {
  if (!out || cache === false || !existsSync(out.paths.codeMap)) return EMPTY_CODE_MAP;
  return readCodeMap(out.paths.codeMap).catch((error) => {
    if (!(error instanceof GuiripError)) throw error;
    out.note(`${out.paths.codeMap} is damaged or of another version, so this run starts without it.`);
    return EMPTY_CODE_MAP;
  });
}
