export { coverageTotals } from '../instrument/hits.ts';
export { Codebase } from './codebase.ts';
export { matrixTestOf } from './matrix.ts';
export { type MeasuredTest, MutantRunner } from './mutant-runner.ts';
export { MutantPool } from './pool.ts';
export { countsOf, scoresOf } from './score.ts';
export { type Fault, FaultTrial, type Kills } from './trial.ts';
export { codeOf, idOfTest, verdictOn } from './verdicts.ts';
