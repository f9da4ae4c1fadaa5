import { join } from 'node:path';
import type { Shard } from '../model/shard.ts';

export type OutPaths = Record<
  'model' | 'suite' | 'recording' | 'snapshot' | 'result' | 'report' | 'junit' | 'summary' | 'digests',
  string
>;

export const DEFAULT_OUT = '.guirip';
export const DEFAULT_CONFIG = 'guirip.yaml';
export const DEFAULT_APPROVALS = 'guirip-approvals.yaml';
export const FINDINGS = 'findings';

/**
 * The ending of a spec in the --out folder. Vitest and Jest would collect a `.spec.ts` there as a unit test. Their
 * default patterns mind the letter case, and Playwright's does not.
 */
export const SPEC_IN_OUT = '.Spec.ts';

const RESUMABLE = ['check', 'rip', 'record', 'replay', 'study'] as const;

/** The commands that can go on where they were stopped. */
export type Resumable = (typeof RESUMABLE)[number];

export function isResumable(command: string): command is Resumable {
  return RESUMABLE.some((name) => name === command);
}

export function pathsIn(folder: string): OutPaths {
  return {
    model: join(folder, 'model.yaml'),
    suite: join(folder, 'suite.yaml'),
    recording: join(folder, 'recording.jsonl'),
    snapshot: join(folder, 'snapshot.json'),
    result: join(folder, 'result.json'),
    report: join(folder, 'report.html'),
    junit: join(folder, 'junit.xml'),
    summary: join(folder, 'summary.md'),
    digests: join(folder, 'digests.json'),
  };
}

export function codeMapIn(folder: string): string {
  return join(folder, 'code-map.json');
}

/** What the candidate did in the last run, where that had findings. */
export function candidateTracesIn(folder: string): string {
  return join(folder, 'candidate.jsonl');
}

export function unfinishedPathsIn(folder: string, command: Resumable): Record<'progress' | 'recording', string> {
  return {
    progress: join(folder, `unfinished-${command}.json`),
    recording: join(folder, `unfinished-${command}.jsonl`),
  };
}

/** From the --out folder, as the report links to them. */
export function findingPathsIn(id: string): Record<'spec' | 'trace', string> {
  return { spec: `${FINDINGS}/${id}${SPEC_IN_OUT}`, trace: `${FINDINGS}/${id}.trace.zip` };
}

/** These leave the last run's report and specs as they are, so each has a folder for its own. */
export const SUBFOLDERS = ['diff', 'mutation', 'study', 'shards'] as const;

export function subfolderIn(folder: string, name: (typeof SUBFOLDERS)[number]): string {
  return join(folder, name);
}

/** Only a shard of `record` has a recording. */
export function shardPathsIn(folder: string, command: string, shard: Shard): Record<'result' | 'recording', string> {
  const result = join(subfolderIn(folder, 'shards'), `${command}-${shard.index}-of-${shard.count}.json`);
  return { result, recording: recordingBeside(result) };
}

export function recordingBeside(shardResult: string): string {
  return `${shardResult}l`;
}
