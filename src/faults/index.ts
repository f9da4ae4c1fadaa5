export { type Measured, TestBench } from './bench.ts';
export { Codebase } from './codebase.ts';
export { coverageTotals } from './instrument/hits.ts';
export { matrixTestOf } from './matrix.ts';
export { Pool } from './pool.ts';
export { countsOf, scoresOf } from './score.ts';
export { type Fault, FaultTrial, type Kills } from './trial.ts';
export { codeOf, idOfTest, verdictOn } from './verdicts.ts';
