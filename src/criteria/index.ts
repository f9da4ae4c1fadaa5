export { type Adequacy, type AdequacyRequest, type MissingTuple, measureAdequacy } from './adequacy.ts';
export { generateRows, type RowRequest } from './generate.ts';
export { type ReduceRequest, reduceRows } from './reduce.ts';
export type { RowCriterion } from './shape.ts';
export { leastRows } from './size.ts';
