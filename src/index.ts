export { collapse } from '../ripper/graph/collapse.ts';
export { driftBetween } from '../ripper/graph/drift.ts';
export { adequacy } from './api/adequacy.ts';
export type { ApproveOptions } from './api/approve.ts';
export type { CheckOptions } from './api/check.ts';
export type { DiffOptions } from './api/diff.ts';
export type { ExportedSpecs, ExportOptions } from './api/export-specs.ts';
export { readFinding } from './api/folder/last-run.ts';
export { generate } from './api/generate.ts';
export { inputs } from './api/inputs.ts';
export {
  approve,
  check,
  diff,
  exportSpecs,
  merge,
  mutate,
  record,
  replay,
  rip,
  save,
  snapshot,
  startBuilds,
  study,
} from './api/lazy.ts';
export type { Merged, MergeOptions } from './api/merge.ts';
export type { MutateOptions, MutationRun } from './api/mutate.ts';
export { overlapOf } from './api/overlap.ts';
export type { RecordOptions } from './api/record.ts';
export { reduce } from './api/reduce.ts';
export type { ReplayOptions } from './api/replay.ts';
export type { Run } from './api/run/recording-run.ts';
export { readShards, type Shards } from './api/run/shard-results.ts';
export type { StartOptions } from './api/start-builds.ts';
export type { StudyOptions } from './api/study.ts';
export { loadConfig } from './config/load.ts';
export type { Options, ReportOptions, SuiteOptions } from './config/options.ts';
export type { Step } from './model/action.ts';
export type { AdequacyReport } from './model/adequacy.ts';
export type { StartedBuilds } from './model/builds.ts';
export type { ChangeCoverage, CodeChange } from './model/change.ts';
export { type ErrorCode, GuiripError } from './model/errors.ts';
export type { Difference, Finding, Folded, Oracle, Result } from './model/finding.ts';
export type { InteractionGraph, Model } from './model/gui.ts';
export type { Mutation } from './model/mutation.ts';
export type { InputOptions, InputSpec, Inputs } from './model/partitions.ts';
export type { Progress, RunEvent } from './model/run-event.ts';
export type { Shard } from './model/shard.ts';
export type { Observation, Widget } from './model/state.ts';
export type { Study } from './model/study.ts';
export type { Criterion, Recording, Snapshot, Suite } from './model/suite.ts';
export { inputsAsCsv } from './report/data/inputs-csv.ts';
export type { Approval } from './report/terminal/approval.ts';
export * as terminal from './report/terminal/index.ts';
export {
  readModel,
  readRecording,
  readRows,
  readSnapshot,
  readSuite,
  writeModel,
  writeRecording,
  writeSnapshot,
  writeSuite,
} from './store/index.ts';
