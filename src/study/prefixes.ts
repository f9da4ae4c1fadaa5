import { getOrCreate } from '../model/collections.ts';
import type { MatrixTest, Tag } from '../model/matrix.ts';
import type { Row } from '../model/suite.ts';
import { sum } from './statistics/summary.ts';

/** The start of a recorded row, which is a test in its own right. */
export interface Prefix {
  test: MatrixTest;
  /** In events that ran. */
  length: number;
}

export function prefixOf(test: MatrixTest, length: number): Prefix {
  return { test, length: Math.min(length, test.ran.length) };
}

/** A tag counts planned events, of which some may have been dropped as infeasible. */
export function taggedPrefix(test: MatrixTest, { length }: Tag): Prefix {
  return prefixOf(
    test,
    test.row.slice(0, length).reduce((ran, event) => (test.ran[ran] === event ? ran + 1 : ran), 0),
  );
}

export function eventsOf({ test, length }: Prefix): Row {
  return test.ran.slice(0, length);
}

export function stepsOf(suite: readonly Prefix[]): number {
  return sum(suite.map(({ test, length }) => test.costs[length] as number));
}

export type Firsts = (readonly [item: string, position: number])[];

/** The items (faults, events or code) that each prefix has met, as bit sets. */
export class PrefixSets {
  /** How many items the tests meet together. */
  readonly size: number;
  /** For each test, the sets of its prefixes one after the other. */
  private readonly sets = new Map<MatrixTest, Int32Array>();
  /** Reused, since suites are counted by the hundred thousand. */
  private readonly union: Int32Array;

  constructor(tests: readonly MatrixTest[], firstsOf: (test: MatrixTest) => Firsts) {
    const bits = new Map<string, number>();
    const numbered = tests.map((test) => ({
      test,
      firsts: firstsOf(test).map(([item, position]) => ({ bit: getOrCreate(bits, item, () => bits.size), position })),
    }));
    this.size = bits.size;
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

  /** Gives a function that counts the suite with one more test. */
  counterWith(suite: readonly Prefix[]): (added: Prefix) => number {
    this.count(suite);
    const met = this.union.slice();
    return (added) => {
      this.union.set(met);
      return countBits(this.unite(added));
    };
  }

  /** The shortest start of the suite that meets every item, or all of it where none does. */
  untilComplete(suite: readonly Prefix[]): Prefix[] {
    this.union.fill(0);
    const last = suite.findIndex((prefix) => countBits(this.unite(prefix)) === this.size);
    return suite.slice(0, last < 0 ? undefined : last + 1);
  }

  private unite({ test, length }: Prefix): Int32Array {
    const { union } = this;
    const words = this.sets.get(test) as Int32Array;
    const start = length * union.length;
    for (let word = 0; word < union.length; word++) (union[word] as number) |= words[start + word] as number;
    return union;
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
