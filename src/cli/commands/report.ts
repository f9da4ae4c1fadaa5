import { resolve } from 'node:path';
import type { Command } from 'commander';
import { lastReport, printable } from '../../light.ts';
import { commandWith, type Flags } from '../flags.ts';
import { print } from '../print.ts';

export function reportCommand(): Command {
  return commandWith('report', ['out', 'json']).description("open the last run's report in a browser").action(run);
}

async function run(flags: Pick<Flags, 'out' | 'json'>): Promise<void> {
  const report = lastReport(flags.out);
  print(flags, { report }, () => printable(resolve(report)));
  // A script or a CI job has nobody to look at a window.
  if (flags.json || !process.stdout.isTTY) return;
  const { default: open } = await import('open');
  await open(resolve(report));
}
