export { analyse } from './analyse.ts';
export { splitBudget } from './pool/budget.ts';
export { planPool } from './pool/plan.ts';
