import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import type { Finding } from '../../model/finding.ts';
import type { ShownFinding } from '../../report/report-data.ts';
import { findingSpec } from '../../report/spec/file.ts';
import { writeAtomically } from '../../store/disk.ts';
import { findingPathsIn } from '../../store/paths.ts';
import type { RunEvidence } from '../run/events.ts';
import { findingFilesIn } from './out-folder.ts';

export type FindingFiles = Pick<ShownFinding, 'spec' | 'trace'>;

/** Writes each finding's spec and trace in place of the last run's. Gives them by id. */
export async function writeFindingFiles(
  out: string,
  findings: readonly Finding[],
  { byFinding, start }: RunEvidence,
  config: Config,
): Promise<Map<string, FindingFiles>> {
  for (const path of [...(await findingFilesIn(out, 'spec')), ...(await findingFilesIn(out, 'trace'))]) await rm(path);

  const written = new Map<string, FindingFiles>();
  for (const finding of findings) {
    const { specPlan, trace } = byFinding.get(finding.id) ?? {};
    if (!specPlan) continue;
    const paths = findingPathsIn(finding.id);
    const source = findingSpec(finding, specPlan, { config, start });
    await writeAtomically(join(out, paths.spec), source);
    if (trace) await writeAtomically(join(out, paths.trace), trace);
    written.set(finding.id, { spec: { path: paths.spec, source }, trace: trace && paths.trace });
  }
  return written;
}
