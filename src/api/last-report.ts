import { existsSync, statSync } from 'node:fs';
import { GuiripError } from '../model/errors.ts';
import { DEFAULT_OUT, pathsIn, SUBFOLDERS, subfolderIn } from '../store/paths.ts';

/** The path of the newest HTML report in the folder. */
export function lastReport(out = DEFAULT_OUT): string {
  const places = [out, ...SUBFOLDERS.map((name) => subfolderIn(out, name))].map((folder) => pathsIn(folder).report);
  const [report] = places.filter(existsSync).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (report) return report;
  throw new GuiripError('bad-file', `There is no ${places[0]}. Run "guirip check" first, or give its --out.`);
}
