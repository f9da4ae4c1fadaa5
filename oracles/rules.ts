import type { CompareConfig } from '../src/config/schema.ts';
import type { Oracle } from '../src/model/finding.ts';
import type { Mask } from '../src/model/suite.ts';

/** What counts as a difference. */
export interface Rules {
  compare: CompareConfig;
  masks: readonly Mask[];
  /** The user's own. The built-in oracles always run. */
  oracles: readonly Oracle[];
}
