import { existsSync } from 'node:fs';
import { unlessDamaged } from '../../model/errors.ts';
import type { Row, Suite } from '../../model/suite.ts';
import { counted } from '../../model/text.ts';
import { SuiteDocument } from '../../store/suite-document.ts';
import { backUp } from './backups.ts';
import type { OutFolder } from './out-folder.ts';

/** Puts the rows in place of those that were generated before. The user's rows and comments stay. */
export async function saveSuite(out: OutFolder, suite: Suite): Promise<void> {
  await replaceRows(out, await opened(out.paths.suite), suite);
}

/** For a command that was not asked for a suite: it adds nothing to one that is all the user's, or cannot be read. */
export async function refreshSuite(out: OutFolder, suite: Suite): Promise<void> {
  const path = out.paths.suite;
  const document = await opened(path);
  const isHandWritten = !document || (document.rows.length > 0 && document.userRows.length === document.rows.length);
  if (isHandWritten) out.note(`Left ${path} as it is.`);
  else await replaceRows(out, document, suite);
}

async function opened(path: string): Promise<SuiteDocument | undefined> {
  return existsSync(path) ? await SuiteDocument.open(path).catch(unlessDamaged) : SuiteDocument.empty(path);
}

async function replaceRows(out: OutFolder, stored: SuiteDocument | undefined, suite: Suite): Promise<void> {
  const path = out.paths.suite;
  if (!stored || stored.isUnmarked) {
    const cause = stored ? 'does not mark its generated rows' : 'cannot be read';
    out.note(`${path} ${cause}, so rows of yours may be replaced. The old one is ${await backUp(path)}.`);
  }
  const document = stored ?? SuiteDocument.empty(path);
  const kept = document.userRows.length;
  document.replaceGenerated(suite);
  await document.save();
  if (kept > 0)
    out.note(
      `Kept ${counted(kept, 'row')} of yours in ${path}. "guirip check", and "guirip record" with no new criterion, run them first.`,
    );
}

/** The rows that the user has written into the stored suite. */
export async function userRowsIn(out: OutFolder): Promise<Row[]> {
  const path = out.paths.suite;
  const document = await opened(path);
  const rows = document && !document.isUnmarked ? document.userRows : [];
  if (rows.length > 0) out.note(`Running ${counted(rows.length, 'row')} of yours from ${path} first.`);
  return rows;
}
