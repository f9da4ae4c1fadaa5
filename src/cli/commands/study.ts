import { join } from 'node:path';
import type { Command } from 'commander';
import { KEEP_IN } from '../../config/options.ts';
import { printable } from '../../report/words.ts';
import { shownTarget } from '../../safety/secrets.ts';
import { writeAtomically } from '../../store/disk.ts';
import { subfolderIn } from '../../store/paths.ts';
import { finishing } from '../finishing.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SEEDING_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { print } from '../print.ts';
import { readIfThere } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function studyCommand(): Command {
  return commandWith('study', [...BROWSER_FLAGS, ...SEEDING_FLAGS])
    .description('measure which suites find seeded faults in this app, within 30m unless --budget is given')
    .argument('<target>', 'the build that is taken to be right')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const { include: scripts, seeded, out } = flags;
  const options = await optionsFrom(flags);
  const paths = await claimFolder(out);
  const folder = subfolderIn(out, 'study');
  const { report } = await claimFolder(folder);
  const { readModel } = await import('../../store/index.ts');
  const model = await readIfThere(paths.model, readModel);
  const { study } = await import('../../api/study.ts');
  const { studyCsv } = await import('../../report/data/csv.ts');
  const { htmlStudy } = await import('../../report/html/page.ts');
  const { formatStudy } = await import('../../report/terminal/study.ts');
  const { regenerateText } = await import('../backups.ts');
  const csvOf = (id: string): string => join(folder, `${id}.csv`);

  const done = await finishing(out, 'study', async () => {
    const ended = await withProgress((onProgress) =>
      study(target, { ...options, model, scripts, seeded, onProgress, [KEEP_IN]: out }),
    );
    for (const result of ended.results) await regenerateText(csvOf(result.id), studyCsv(result));
    await writeAtomically(report, await htmlStudy(ended, shownTarget(target)));
    return ended;
  });
  const { matrix, scaledDown } = done;
  const results = done.results.map(({ id, title, advice, plot }) => ({
    id,
    title,
    advice,
    conclusive: plot !== undefined,
    csv: csvOf(id),
  }));
  const json = { results, scaledDown, stats: { tests: matrix.tests.length, faults: matrix.faults.length }, report };
  print(flags, json, (look) => `${formatStudy(done, look)}\n\nReport: ${printable(report)}`);
}
