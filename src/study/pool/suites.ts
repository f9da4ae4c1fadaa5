import { generateRows, leastRows, type RowCriterion } from '../../criteria/index.ts';
import { type Random, seededRandom } from '../../model/random.ts';
import { LOAD_STEPS } from '../../model/shard.ts';
import type { Row } from '../../model/suite.ts';
import type { TestPool } from './pool.ts';
import { walkRounds } from './walks.ts';

/** The paper's. */
export const ROW_LENGTH = 10;
/** Any shorter, and an array of strength 2 is little more than the smoke suite. */
const SHORTEST_ARRAY = 4;
/** No suite is made that needs more steps, however large the budget. */
const LARGEST_SUITE = 100_000;

/** Events that are combined: those of a group, or all. */
export interface Scope {
  group?: string;
  events: readonly string[];
}

export interface Wish {
  scope: Scope;
  criterion: RowCriterion;
  strength: number;
}

export function leastSteps({ scope, criterion, strength }: Wish, length = ROW_LENGTH): number {
  return leastRows(scope.events.length, { criterion, strength, length }) * (LOAD_STEPS + length);
}

/** Puts the suites of the criteria into a pool, each whole or not at all. */
export class Suites {
  /** The length of the rows of each suite that is in. */
  readonly granted = new Map<Wish, number>();
  private readonly walkCounts = new Map<Scope, number>();
  private readonly pool: TestPool;
  private readonly seed: number;
  private readonly random: Random;

  constructor(pool: TestPool, seed: number) {
    this.pool = pool;
    this.seed = seed;
    this.random = seededRandom(seed + 1);
  }

  /** A group's cover comes with as many random walks over the group, to be compared with. */
  grant(wish: Wish, limit: number, length = ROW_LENGTH): void {
    const room = limit - this.pool.steps;
    if (this.granted.has(wish) || leastSteps(wish, length) > Math.min(room, LARGEST_SUITE)) return;
    const { scope, criterion, strength } = wish;
    const rows = generateRows(scope.events, { criterion, strength, length, seed: this.seed, effort: 'quick' });
    const walks = criterion === 'covering-array' ? [] : this.walksUpTo(rows.length, scope);
    if (this.pool.costOf([...rows, ...walks]) > room) return;
    this.pool.add({ criterion, group: scope.group, strength }, rows);
    this.addWalks(walks, scope);
    this.granted.set(wish, length);
  }

  /** With the longest rows that fit. */
  grantShortened(array: Wish, limit: number): void {
    for (let length = ROW_LENGTH; length >= SHORTEST_ARRAY; length--) this.grant(array, limit, length);
  }

  /** Arrays are large, so their walks come only when all else is in. */
  matchArraysWithWalks(limit: number): void {
    for (const { scope, strength } of [...this.granted.keys()].filter(isArray)) {
      const rows = this.pool.tests.filter(({ tags }) =>
        tags.some((tag) => isArray(tag) && tag.group === scope.group && tag.strength === strength),
      );
      const walks = this.walksUpTo(rows.length, scope);
      if (this.pool.steps + this.pool.costOf(walks) <= limit) this.addWalks(walks, scope);
    }
  }

  private walksUpTo(count: number, scope: Scope): Row[] {
    const lacking = count - (this.walkCounts.get(scope) ?? 0);
    if (scope.group === undefined || lacking <= 0) return [];
    const rounds = Math.ceil(lacking / scope.events.length);
    return walkRounds(scope.events, rounds, ROW_LENGTH, this.random).flat().slice(0, lacking);
  }

  private addWalks(walks: readonly Row[], scope: Scope): void {
    this.pool.add({ criterion: 'random', group: scope.group }, walks);
    this.walkCounts.set(scope, (this.walkCounts.get(scope) ?? 0) + walks.length);
  }
}

export function isArray({ criterion }: { criterion: string }): boolean {
  return criterion === 'covering-array';
}
