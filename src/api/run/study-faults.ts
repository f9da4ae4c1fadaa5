import { takeWhile } from 'es-toolkit/array';
import {
  coverageTotals,
  type Fault,
  FaultTrial,
  type Kills,
  MutantPool,
  type MutantRunner,
  matrixTestOf,
} from '../../faults/index.ts';
import type { Budget } from '../../model/budget.ts';
import type { Matrix, MatrixFault } from '../../model/matrix.ts';
import type { Mutant } from '../../model/mutant.ts';
import { seededRandom } from '../../model/random.ts';
import { type SampleScope, sampleMutants } from '../../study/index.ts';
import type { FaultSample } from './checkpoints.ts';
import type { Job } from './job.ts';
import type { PoolTest } from './study-pool.ts';

/** Runs the tests of some kinds of suite on a sample of faults, into a kill matrix. */
export class StudyFaults {
  private readonly own: Map<number, PoolTest>;
  private readonly pool: MutantPool;
  private readonly mutants: Map<string, Mutant>;

  /** The `seeded` builds come before the sample's mutants. */
  constructor(
    private readonly job: Job,
    private readonly runner: MutantRunner,
    private readonly seeded: readonly Fault[],
    tests: readonly PoolTest[],
    private readonly scope: SampleScope,
  ) {
    this.own = new Map([...tests.entries()].filter(([, { kind }]) => scope.kinds.includes(kind)));
    this.pool = new MutantPool(tests, this.own.keys());
    this.mutants = new Map(runner.codebase.mutants().map((mutant) => [mutant.id, mutant]));
  }

  /** Chooses the mutants that few of these tests infect, and says how. */
  draw(): { sample: FaultSample; notes: string[] } {
    const { codebase } = this.runner;
    const candidates = Array.from(this.mutants.values(), (mutant) => ({
      id: mutant.id,
      owner: codebase.entryOf(mutant) ?? mutant.script,
      infecting: this.pool.witnessesOf(mutant).infecting,
    }));
    const kinds = new Map(Array.from(this.own, ([index, { kind }]) => [index, kind]));
    const { sample: ids, note } = sampleMutants(candidates, kinds, this.scope, seededRandom(this.job.config.seed));
    return { sample: { ids, kills: {} }, notes: candidates.length > 0 && this.own.size > 0 ? [note] : [] };
  }

  /** Adds to the sample's kills for as long as the budget lasts. `afterEach` is told how many faults are left. */
  async judge(sample: FaultSample, budget: Budget, afterEach: (left: number) => Promise<void>): Promise<void> {
    const due = this.faultsOf(sample).filter((fault) => !isJudged(fault, sample));
    let left = due.length;
    const onJudged = (fault: Fault, kills: Kills): Promise<void> => {
      sample.kills[idOf(fault)] = Object.fromEntries([...kills].map(([test, { taken }]) => [test, taken]));
      return afterEach(--left);
    };
    const atOnce = this.job.workers.count;
    await new FaultTrial(this.runner, this.pool, { isFull: true, atOnce, budget, onJudged }).judge(due);
  }

  /** Of the first faults, as far as all were judged. */
  matrixOf(sample: FaultSample, events: string[]): Matrix {
    const faults = takeWhile(this.faultsOf(sample), (fault) => isJudged(fault, sample));
    const ids = new Set(faults.map(idOf));
    const killsOf = (test: number): [string, number][] =>
      [...ids].flatMap((id) => {
        const taken = sample.kills[id]?.[test];
        return taken === undefined ? [] : [[id, taken]];
      });
    return {
      events,
      faults: faults.map((fault) => this.described(fault)),
      totals: coverageTotals(this.runner.codebase.instrumented()),
      tests: Array.from(this.own, ([index, test]) =>
        matrixTestOf(test, test.kind, Object.fromEntries(killsOf(index)), ids),
      ),
    };
  }

  faultsOf({ ids }: FaultSample): Fault[] {
    return [...this.seeded, ...ids.flatMap((id) => this.mutants.get(id) ?? [])];
  }

  private described(fault: Fault): MatrixFault {
    if ('instances' in fault) return { id: fault.target, label: fault.target, build: true };
    const { id, place, operator } = fault;
    return { id, label: `${place.file}:${place.start.line} ${operator}`, entry: this.runner.codebase.entryOf(fault) };
  }
}

function idOf(fault: Fault): string {
  return 'instances' in fault ? fault.target : fault.id;
}

function isJudged(fault: Fault, { kills }: FaultSample): boolean {
  return Object.hasOwn(kills, idOf(fault));
}
