import type { Shared } from '../pool/shared.ts';
import type { Instance } from '../targets/build.ts';
import type { StepLog } from './step-log.ts';
import type { Windows } from './windows.ts';
/** What a step is performed and observed with. */
export interface TabParts {
  readonly windows: Windows;
  readonly stepLog: StepLog;
  readonly instance: Instance;
  readonly shared: Shared;
}
