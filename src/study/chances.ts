import type { Matrix, MatrixFault, MatrixTest, SuiteKind } from '../model/matrix.ts';
import { type Prefix, prefixOf, stepsOf } from './prefixes.ts';
import type { PerFault } from './statistics/interval.ts';

/** A way to choose tests from the pool. */
export interface Chooser {
  name: string;
  tests: readonly MatrixTest[];
  /** What all its tests cost. */
  steps: number;
  /** For each fault, the chance that its choice of so many steps finds it. */
  chances(faults: readonly MatrixFault[], steps: number): PerFault<MatrixTest>;
}

/** Some tests' cost, and how many of them find one fault. */
export interface KillCount {
  steps: number;
  kills: number;
}

export function finds({ test, length }: Prefix, { id }: MatrixFault): boolean {
  return (test.killed[id] ?? Infinity) <= length;
}

export function killCountOf(suite: readonly Prefix[], fault: MatrixFault): KillCount {
  return { steps: stepsOf(suite), kills: suite.filter((prefix) => finds(prefix, fault)).length };
}

export function killCountWithout(all: KillCount, prefix: Prefix | undefined, fault: MatrixFault): KillCount {
  return prefix ? { steps: all.steps - stepsOf([prefix]), kills: all.kills - Number(finds(prefix, fault)) } : all;
}

/** That a random part of the tests, which costs `budget` on average, finds the fault. */
export function chanceOf({ steps, kills }: KillCount, budget: number): number {
  if (kills === 0) return 0;
  const share = budget / steps;
  // With a test left out, the others stand for a little more than themselves, and so does a find that only one makes.
  return share > 1 ? (kills === 1 ? share : 1) : 1 - (1 - share) ** kills;
}

/** Chooses at random. The chances are worked out, so no suite has to be drawn. */
export function atRandom(name: string, suite: readonly Prefix[]): Chooser {
  const prefixes = new Map<MatrixTest | undefined, Prefix>(suite.map((prefix) => [prefix.test, prefix]));
  const tests = suite.map(({ test }) => test);
  return {
    name,
    tests,
    steps: stepsOf(suite),
    chances(faults, steps): PerFault<MatrixTest> {
      const tallies = faults.map((fault) => ({ fault, all: killCountOf(suite, fault) }));
      return {
        tests,
        values: (without) =>
          tallies.map(({ fault, all }) => chanceOf(killCountWithout(all, prefixes.get(without), fault), steps)),
      };
    },
  };
}

/** The tests of one kind, cut at the length. */
export function ofKind({ tests }: Matrix, kind: SuiteKind, length?: number): Chooser {
  return atRandom(
    kind,
    tests.filter((test) => test.kind === kind).map((test) => prefixOf(test, length)),
  );
}

/** A fault that all these tests miss says nothing of any of them. */
export function foundBy(tests: readonly MatrixTest[], { faults }: Matrix): MatrixFault[] {
  return faults.filter(({ id }) => tests.some(({ killed }) => Object.hasOwn(killed, id)));
}
