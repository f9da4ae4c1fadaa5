export { counterpart } from './align/widgets.ts';
export { describeDifference } from './describe.ts';
export { diffRecordings, diffSnapshots } from './diff.ts';
export { findingOf, isCosmetic } from './finding.ts';
export { type Judgement, judge } from './judge.ts';
export { clockMasks } from './noise/clock.ts';
export { learnMasks } from './noise/learn.ts';
export type { Rules } from './rules.ts';
