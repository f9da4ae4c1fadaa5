import type { Evidence } from './evidence.ts';
import type { RecordedTest } from './suite.ts';

/** What a command's reports need beside its result. A run fills it in. */
export interface Artifacts {
  /** By the finding's id. */
  evidence: Map<string, Evidence>;
  /** No spec is to be written, so no assertion is looked for. */
  picturesOnly?: boolean;
  /** The start page, relative to a spec's `baseURL`. */
  start: string;
  /** The tests that were judged, as far as they ran. */
  judged: readonly RecordedTest[];
}

export function newArtifacts(): Artifacts {
  return { evidence: new Map(), start: '', judged: [] };
}
