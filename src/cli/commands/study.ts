import { join } from 'node:path';
import type { Command } from 'commander';
import { pathsIn, printable, subfolderIn } from '../../light.ts';
import { BROWSER_FLAGS, commandWith, type Flags, optionsFrom, SEEDING_FLAGS } from '../flags.ts';
import { print } from '../print.ts';
import { runJob } from '../run-job.ts';

export function studyCommand(): Command {
  return commandWith('study', [...BROWSER_FLAGS, ...SEEDING_FLAGS])
    .description('measure which suites find seeded faults in this app, within 30m unless --budget is given')
    .argument('<target>', 'the build that is taken to be right')
    .action(run);
}

async function run(target: string, flags: Flags): Promise<void> {
  const { include: scripts, seeded, out } = flags;
  const options = await optionsFrom(flags);
  const { study, terminal } = await import('../../index.ts');
  const done = await runJob((controls) => study(target, { ...options, scripts, seeded, ...controls }));
  const folder = subfolderIn(out, 'study');
  const { report } = pathsIn(folder);
  const { matrix, scaledDown } = done;
  const results = done.results.map(({ id, title, advice, plot }) => ({
    id,
    title,
    advice,
    conclusive: plot !== undefined,
    csv: join(folder, `${id}.csv`),
  }));
  const json = { results, scaledDown, stats: { tests: matrix.tests.length, faults: matrix.faults.length }, report };
  print(flags, json, (look) => `${terminal.formatStudy(done, look)}\n\nReport: ${printable(report)}`);
}
