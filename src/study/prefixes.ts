import { getOrCreate } from '../model/collections.ts';
import type { MatrixTest } from '../model/matrix.ts';
import { sum } from './statistics/summary.ts';

/** The start of a recorded row, which is a test in its own right. */
export interface Prefix {
  test: MatrixTest;
  /** In events that ran. */
  length: number;
}

export function prefixOf(test: MatrixTest, length = Infinity): Prefix {
  return { test, length: Math.min(length, test.ran.length) };
}

export function stepsOf(suite: readonly Prefix[]): number {
  return sum(suite.map(({ test, length }) => test.costs[length] as number));
}

export type FirstPositions = (readonly [item: string, position: number])[];

/** The items (faults, events or code) that each prefix has met, as bit sets. */
export class PrefixSets {
  /** For each test, the sets of its prefixes one after the other. */
  private readonly sets = new Map<MatrixTest, Int32Array>();
  /** Reused, since suites are counted by the hundred thousand. */
  private readonly union: Int32Array;

  constructor(tests: readonly MatrixTest[], firstsOf: (test: MatrixTest) => FirstPositions) {
    const bits = new Map<string, number>();
    const numbered = tests.map((test) => ({
      test,
      firsts: firstsOf(test).map(([item, position]) => ({ bit: getOrCreate(bits, item, () => bits.size), position })),
    }));
    const width = Math.ceil(bits.size / 32);
    this.union = new Int32Array(width);
    for (const { test, firsts } of numbered) {
      const words = new Int32Array(width * (test.ran.length + 1));
      for (const { bit, position } of firsts) (words[position * width + (bit >>> 5)] as number) |= 1 << bit;
      for (let word = width; word < words.length; word++) (words[word] as number) |= words[word - width] as number;
      this.sets.set(test, words);
    }
  }

  count(suite: readonly Prefix[]): number {
    this.union.fill(0);
    for (const prefix of suite) this.unite(prefix);
    return countBits(this.union);
  }

  private unite({ test, length }: Prefix): void {
    const { union } = this;
    const words = this.sets.get(test) as Int32Array;
    const start = length * union.length;
    for (let word = 0; word < union.length; word++) (union[word] as number) |= words[start + word] as number;
  }
}

function countBits(words: Int32Array): number {
  let count = 0;
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as number;
    const pairs = word - ((word >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}
