export { type Kill, type Measured, TestBench } from './bench.ts';
export { Codebase, type Instrumented } from './codebase.ts';
export { coverageTotals, reachOf } from './instrument/hits.ts';
export { matrixTestOf } from './matrix.ts';
export { Pool } from './pool.ts';
export { type Fault, FaultTrial, type Kills } from './trial.ts';
