export { collapse } from '../ripper/collapse.ts';
export { adequacy } from './adequacy.ts';
export { check, record } from './check.ts';
export { diff } from './diff.ts';
export { generate } from './generate.ts';
export { inputs } from './inputs.ts';
export type { Step } from './model/action.ts';
export type { AdequacyReport } from './model/adequacy.ts';
export { type ErrorCode, GuiripError } from './model/errors.ts';
export {
  readModel,
  readRecording,
  readSnapshot,
  readSuite,
  writeModel,
  writeRecording,
  writeSnapshot,
  writeSuite,
} from './model/files/index.ts';
export type { Difference, Finding, Oracle, Result } from './model/finding.ts';
export type { InteractionGraph, Model } from './model/gui.ts';
export type { Options, Progress, SuiteOptions } from './model/options.ts';
export type { InputOptions, InputSpec, Inputs } from './model/partitions.ts';
export type { Observation, Widget } from './model/state.ts';
export type { Criterion, Recording, Snapshot, Suite } from './model/suite.ts';
export { reduce } from './reduce.ts';
export { replay } from './replay.ts';
export { rip } from './rip.ts';
export type { Run } from './run/recording-run.ts';
export { snapshot } from './snapshot.ts';
