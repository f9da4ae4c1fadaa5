import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Recording } from '../../model/suite.ts';
import { readRecording, writeRecording } from '../../store/index.ts';
import { candidateTracesIn } from '../../store/paths.ts';
import type { CandidateRun } from '../run/events.ts';
import { requireMark } from './marks.ts';
import type { OutFolder } from './out-folder.ts';

/** Keeps what the candidate did, so that `approve` need not play the tests again. Gives the version that did it. */
export async function keepCandidateRun(
  out: OutFolder,
  run: CandidateRun | undefined,
  recording: Recording,
): Promise<string | undefined> {
  const path = candidateTracesIn(out.path);
  await requireMark(path, 'recording');
  if (!run) return rm(path, { force: true }).then(() => undefined);
  await writeRecording(path, { ...recording, masks: [], tests: run.traces });
  return run.version;
}

export async function storedCandidateRun(
  folder: string,
  version: string | undefined,
): Promise<CandidateRun | undefined> {
  const path = candidateTracesIn(folder);
  if (!version || !existsSync(path)) return undefined;
  return { version, traces: (await readRecording(path)).tests };
}
