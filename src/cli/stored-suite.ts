import { existsSync } from 'node:fs';
import type { Suite } from '../model/suite.ts';
import { counted } from '../report/words.ts';
import { SuiteDocument } from '../store/suite-document.ts';
import { backUp } from './backups.ts';
import { unlessDamaged } from './out-folder.ts';
import { printNote } from './print.ts';

/** Puts the rows in place of those that were generated before. The user's rows and comments stay. */
export async function saveSuite(path: string, suite: Suite): Promise<void> {
  await replaceRows(path, await opened(path), suite);
}

/** For a command that was not asked for a suite: it adds nothing to one that is all the user's, or cannot be read. */
export async function refreshSuite(path: string, suite: Suite): Promise<void> {
  const document = await opened(path);
  const isHandWritten = !document || (document.rows.length > 0 && document.userRows.length === document.rows.length);
  if (isHandWritten) printNote(`Left ${path} as it is. This run made its own tests; "guirip record" runs that suite.`);
  else await replaceRows(path, document, suite);
}

async function opened(path: string): Promise<SuiteDocument | undefined> {
  return existsSync(path) ? await SuiteDocument.open(path).catch(unlessDamaged) : SuiteDocument.empty(path);
}

async function replaceRows(path: string, stored: SuiteDocument | undefined, suite: Suite): Promise<void> {
  if (!stored || stored.isUnmarked) {
    const cause = stored ? 'does not mark its generated rows' : 'cannot be read';
    printNote(`${path} ${cause}, so rows of yours may be replaced. The old one is ${await backUp(path)}.`);
  }
  const document = stored ?? SuiteDocument.empty(path);
  const kept = document.userRows.length;
  document.replaceGenerated(suite);
  await document.save();
  if (kept > 0)
    printNote(
      `Kept ${counted(kept, 'row')} of yours in ${path}. "guirip record" with no new criterion runs them first.`,
    );
}
