import type { CompareConfig } from '../src/config/schema.ts';
import type { Oracle } from '../src/model/finding.ts';
import type { Mask } from '../src/model/suite.ts';

/** What counts as a difference. */
export interface Rules {
  compare: CompareConfig & {
    /** A file of format version 1 holds the secrets of prefilled fields, which are hidden in all newer states. */
    hasPlainSecrets?: boolean;
    /** Requests that only read are compared too, since a recorded backend has no reply to any other. */
    hasReads?: boolean;
  };
  masks: readonly Mask[];
  /** The user's own. The built-in oracles always run. */
  oracles: readonly Oracle[];
}
