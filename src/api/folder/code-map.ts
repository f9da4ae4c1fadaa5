import { existsSync } from 'node:fs';
import { EMPTY_CODE_MAP } from '../../../ripper/aim/code-map.ts';
import type { AimOptions } from '../../config/options.ts';
import type { CodeMap } from '../../model/change.ts';
import { GuiripError } from '../../model/errors.ts';
import { readCodeMap, writeCodeMap } from '../../store/code-map.ts';
import { codeMapIn } from '../../store/paths.ts';
import { requireMark } from './marks.ts';
import type { OutFolder } from './out-folder.ts';

// The map only orders tests, so no trouble with its file stops a run.

export async function storedCodeMap(out: OutFolder | undefined, { cache }: AimOptions): Promise<CodeMap> {
  if (!out || cache === false || !existsSync(codeMapIn(out.path))) return EMPTY_CODE_MAP;
  return readCodeMap(codeMapIn(out.path)).catch((error) => {
    if (!(error instanceof GuiripError)) throw error;
    out.note(`${codeMapIn(out.path)} is damaged or of another version, so this run starts without it.`);
    return EMPTY_CODE_MAP;
  });
}

export async function saveCodeMap(out: OutFolder, map: CodeMap): Promise<void> {
  try {
    await requireMark(codeMapIn(out.path), 'codeMap');
    await writeCodeMap(codeMapIn(out.path), map);
  } catch (error) {
    if (!(error instanceof GuiripError)) throw error;
    out.note(error.message);
  }
}
