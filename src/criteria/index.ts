export { type AdequacyRequest, measureAdequacy, measureCriterion } from './adequacy.ts';
export { Feasibility } from './feasibility.ts';
export { generateRows, type RowRequest } from './generate.ts';
export { rowsCovering, trialOf } from './patch.ts';
export { type ReduceRequest, reduceRows } from './reduce.ts';
export { isRowCriterion, type RowCriterion } from './shape.ts';
export { leastRows } from './size.ts';
