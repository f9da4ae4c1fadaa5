import pLimit from 'p-limit';
import { beginsWith } from '../../replayer/record/prefix.ts';
import type { Build } from '../browser/targets/build.ts';
import type { Budget } from '../model/budget.ts';
import type { Mutant } from '../model/mutant.ts';
import type { RecordedTest } from '../model/suite.ts';
import type { Kill, MutantRunner } from './mutant-runner.ts';
import type { MutantPool } from './pool.ts';

/** A test that killed a mutant so few characters away is likely to kill this one. */
const NEIGHBOURHOOD = 400;
const MOST_FAVOURITES = 2;

export type Fault = Mutant | Build;

/** By the test's index. A test that is not here left the fault alive, or was not needed. */
export type Kills = Map<number, Kill>;

export interface TrialOptions {
  /** Go on after the first kill. */
  isFull: boolean;
  atOnce: number;
  budget: Budget;
  onJudged(fault: Fault, kills: Kills): Promise<void> | void;
}

/** Runs the pool on one fault after another. */
export class FaultTrial {
  private readonly killers: { mutant: Mutant; test: number }[] = [];

  constructor(
    private readonly runner: MutantRunner,
    private readonly pool: MutantPool,
    private readonly options: TrialOptions,
  ) {}

  /** Gives the kills of the first faults, as far as all were judged in time. Quick verdicts beyond would bias a sample. */
  async judge(faults: readonly Fault[]): Promise<Kills[]> {
    const limit = pLimit(this.options.atOnce);
    const verdicts = await Promise.all(faults.map((fault) => limit(() => this.judgeOne(fault))));
    const end = verdicts.indexOf(undefined);
    return verdicts.slice(0, end < 0 ? undefined : end).filter((kills) => kills !== undefined);
  }

  private async judgeOne(fault: Fault): Promise<Kills | undefined> {
    const { isFull, budget, onJudged } = this.options;
    const kills: Kills = new Map();
    const run = (test: RecordedTest, known = [...kills.values()]): Promise<Kill | undefined> =>
      'instances' in fault ? this.runner.tryBuild(test, fault, known) : this.runner.tryMutant(test, fault, known);
    for (const index of 'instances' in fault ? this.pool.all : this.orderFor(fault)) {
      const test = this.pool.tests[index]?.test;
      if (budget.spent || !test) return undefined;
      const kill = this.killOfSameStart(test, kills) ?? (await run(test));
      if (!kill) continue;
      kills.set(index, kill);
      if (isFull) continue;
      if (!('instances' in fault)) this.killers.push({ mutant: fault, test: index });
      break;
    }
    await onJudged(fault, kills);
    return kills;
  }

  /** A test that starts with the steps which killed the fault in another need not be run. */
  private killOfSameStart(test: RecordedTest, kills: Kills): Kill | undefined {
    const stepsOf = (index: number): RecordedTest['steps'] => this.pool.tests[index]?.test.steps ?? [];
    return [...kills].find(([index, { taken }]) => beginsWith(test, stepsOf(index).slice(0, taken)))?.[1];
  }

  /** The cheapest test, then those that killed the nearest mutants, then the rest by their cost. */
  private orderFor(mutant: Mutant): number[] {
    const { infecting } = this.pool.witnessesOf(mutant);
    const distance = ({ mutant: other }: { mutant: Mutant }): number =>
      other.script === mutant.script ? Math.abs(other.offset - mutant.offset) : Number.POSITIVE_INFINITY;
    const favourites = this.killers
      .filter((killer) => distance(killer) <= NEIGHBOURHOOD && infecting.includes(killer.test))
      .sort((a, b) => distance(a) - distance(b))
      .map(({ test }) => test);
    return [
      ...new Set([...infecting.slice(0, 1), ...[...new Set(favourites)].slice(0, MOST_FAVOURITES), ...infecting]),
    ];
  }
}
