export { analyse } from './analyse.ts';
export { figureInWords } from './figures.ts';
export { ALL_KINDS, COVERS_ALONE, type SampleScope, sampleMutants } from './pool/fault-sample.ts';
export { planPool } from './pool/plan.ts';
export { StepShares, type Turn } from './pool/step-shares.ts';
