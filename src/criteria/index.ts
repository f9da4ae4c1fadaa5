export { type AdequacyRequest, measureAdequacy, measureCriterion } from './adequacy.ts';
export { Feasibility, type FeasibilityAmong } from './feasibility.ts';
export { generateRows, type RowRequest } from './generate.ts';
export { rowsCovering, trialOf } from './patch.ts';
export {
  completeGraph,
  MOST_PRIME_PATHS,
  measurePaths,
  pathsToured,
  primePaths,
} from './prime-paths.ts';
export { type ReduceRequest, reduceRows } from './reduce.ts';
export { isRowCriterion, type RowCriterion } from './shape.ts';
export { leastRows } from './size.ts';
export { withEnablers } from './trials.ts';
export { type Follows, randomWalks } from './walks.ts';
