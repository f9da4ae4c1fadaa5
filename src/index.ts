export { collapse } from '../ripper/graph/collapse.ts';
export { adequacy } from './api/adequacy.ts';
export { check, record } from './api/check.ts';
export { diff } from './api/diff.ts';
export { generate } from './api/generate.ts';
export { inputs } from './api/inputs.ts';
export { reduce } from './api/reduce.ts';
export { replay } from './api/replay.ts';
export { rip } from './api/rip.ts';
export type { Run } from './api/run/recording-run.ts';
export { snapshot } from './api/snapshot.ts';
export type { Options, Progress, SuiteOptions } from './config/options.ts';
export type { Step } from './model/action.ts';
export type { AdequacyReport } from './model/adequacy.ts';
export { type ErrorCode, GuiripError } from './model/errors.ts';
export type { Difference, Finding, Oracle, Result } from './model/finding.ts';
export type { InteractionGraph, Model } from './model/gui.ts';
export type { InputOptions, InputSpec, Inputs } from './model/partitions.ts';
export type { Observation, Widget } from './model/state.ts';
export type { Criterion, Recording, Snapshot, Suite } from './model/suite.ts';
export {
  readModel,
  readRecording,
  readSnapshot,
  readSuite,
  writeModel,
  writeRecording,
  writeSnapshot,
  writeSuite,
} from './store/index.ts';
