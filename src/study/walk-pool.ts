import { tabulate } from '../criteria/counting.ts';
import type { Matrix, MatrixTest } from '../model/matrix.ts';
import { type Random, randomBelow, shuffled } from '../model/random.ts';
import { firstRuns, kills } from './firsts.ts';
import { WALKS } from './pool/walks.ts';
import { type Prefix, PrefixSets, prefixOf } from './prefixes.ts';
import { median } from './statistics/summary.ts';

/** An event that ran in less than this share of the usual number of walks is mostly infeasible. */
const RARE = 0.25;

export function walksOver(tests: readonly MatrixTest[], group?: string): MatrixTest[] {
  return tests.filter(({ tags }) => tags.some((tag) => tag.criterion === 'random' && tag.group === group));
}

export function randomLength(longest: number, random: Random): number {
  return WALKS.shortest + randomBelow(Math.max(1, longest - WALKS.shortest + 1), random);
}

/** Draws suites from the walks over all events. No suite has two starts of one walk, as the shorter would add nothing. */
export class WalkPool {
  readonly tests: MatrixTest[];
  /** From the shortest test to the longest. */
  readonly lengths: number[];
  /** What a suite must run to count as running every event. Waiting for a rare one would take up all the walks. */
  readonly events: string[];
  readonly faults: PrefixSets;
  readonly eventsRun: PrefixSets;

  constructor({ tests, events }: Matrix) {
    this.tests = walksOver(tests);
    const longest = Math.max(WALKS.shortest, ...this.tests.map(({ ran }) => ran.length));
    this.lengths = tabulate(longest - WALKS.shortest + 1, (index) => WALKS.shortest + index);
    const walksWith = (event: string): number => this.tests.filter(({ ran }) => ran.includes(event)).length;
    const run = events.filter((event) => walksWith(event) > 0);
    const usual = median(run.map(walksWith));
    this.events = run.filter((event) => walksWith(event) >= RARE * usual);
    this.faults = new PrefixSets(this.tests, kills);
    this.eventsRun = new PrefixSets(this.tests, (test) => firstRuns(test, this.events));
  }

  /** Every walk, in a random order, cut at the length or else at a random one. */
  draw(random: Random, length?: number): Prefix[] {
    const longest = this.lengths.at(-1) as number;
    return shuffled(this.tests, random).map((test) => prefixOf(test, length ?? randomLength(longest, random)));
  }

  runsEveryEvent(suite: readonly Prefix[]): boolean {
    return this.eventsRun.count(suite) === this.events.length;
  }
}
