import { join } from 'node:path';

export type OutPaths = Record<'model' | 'suite' | 'recording' | 'snapshot' | 'result', string>;

/** The commands that can go on where they were stopped. */
export type Resumable = 'check' | 'rip' | 'record' | 'replay';

export function pathsIn(folder: string): OutPaths {
  return {
    model: join(folder, 'model.yaml'),
    suite: join(folder, 'suite.yaml'),
    recording: join(folder, 'recording.jsonl'),
    snapshot: join(folder, 'snapshot.json'),
    result: join(folder, 'result.json'),
  };
}

export function unfinishedPathsIn(folder: string, command: Resumable): Record<'progress' | 'recording', string> {
  return {
    progress: join(folder, `unfinished-${command}.json`),
    recording: join(folder, `unfinished-${command}.jsonl`),
  };
}
