import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { GuiripError } from '../../model/errors.ts';
import { printable } from '../../report/words.ts';
import { pathsIn, SUBFOLDERS, subfolderIn } from '../../store/paths.ts';
import { commandWith, type Flags } from '../flags.ts';
import { print } from '../print.ts';

export function reportCommand(): Command {
  return commandWith('report', ['out', 'json']).description("open the last run's report in a browser").action(run);
}

async function run(flags: Pick<Flags, 'out' | 'json'>): Promise<void> {
  const places = [flags.out, ...SUBFOLDERS.map((name) => subfolderIn(flags.out, name))].map(
    (folder) => pathsIn(folder).report,
  );
  const [report] = places.filter(existsSync).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (!report)
    throw new GuiripError('bad-file', `There is no ${places[0]}. Run "guirip check" first, or give its --out.`);
  print(flags, { report }, () => printable(resolve(report)));
  // A script or a CI job has nobody to look at a window.
  if (flags.json || !process.stdout.isTTY) return;
  const { default: open } = await import('open');
  await open(resolve(report));
}
