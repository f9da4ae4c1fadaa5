export { analyse } from './analyse.ts';
export { type Split, splitBudget } from './pool/budget.ts';
export { type PoolRequest, planPool } from './pool/plan.ts';
export { type Interval, proportionInterval } from './statistics/proportion.ts';
