const COSTS = {
  /** Runs of the pool on the golden build: to record, to learn noise, and to measure coverage. */
  goldenRuns: 3,
  /** The share of the pool that runs on one mutant. The other tests never infect it. */
  shareRun: 1 / 3,
  /** The share of such a test that runs, since a kill ends it. */
  shareBeforeKill: 0.75,
  /** Steps of the pool for each sampled mutant. Half an hour then gives about 4,000 steps and 80 mutants. */
  poolStepsPerMutant: 50,
};

/** The pace comes from one short trial, and a study whose golden runs do not end has nothing to show. */
const MOST_FOR_GOLDEN_RUNS = 0.5;

export interface Split {
  /** For `planPool`. */
  poolSteps: number;
  /** How many mutants to sample. */
  sample: number;
}

/**
 * The cost is the pool times the sample, so both grow with the root of the budget, until the sample holds every
 * mutant. Seeded builds are all run, and by every test, since they have no coverage.
 */
export function splitBudget({
  steps,
  mutants,
  builds = 0,
}: {
  steps: number;
  mutants: number;
  builds?: number;
}): Split {
  const runs = (sample: number): number =>
    COSTS.goldenRuns + (builds + sample * COSTS.shareRun) * COSTS.shareBeforeKill;
  let sample = Math.min(1, mutants);
  while (sample < mutants && (sample + 1) * COSTS.poolStepsPerMutant * runs(sample + 1) <= steps) sample++;
  return { poolSteps: Math.floor(steps / Math.max(runs(sample), COSTS.goldenRuns / MOST_FOR_GOLDEN_RUNS)), sample };
}
