export { analyse } from './analyse.ts';
export { figureInWords } from './figures.ts';
export { sampleMutants } from './pool/fault-sample.ts';
export { planPool } from './pool/plan.ts';
export { StepShares, type Turn } from './pool/step-shares.ts';
