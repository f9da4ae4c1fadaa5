import { uniq, uniqBy } from 'es-toolkit/array';
import { countUp } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Group } from '../../model/gui.ts';
import type { PoolPlan } from '../../model/matrix.ts';
import { seededRandom, shuffled } from '../../model/random.ts';
import type { Row } from '../../model/suite.ts';
import { sum } from '../statistics/summary.ts';
import { type SuiteName, TestPool } from './pool.ts';
import { smokeNotes, suiteNotes, walkNotes } from './scaled-down.ts';
import { isArray, leastSteps, type Scope, Suites, type Wish } from './suites.ts';
import { WALKS, walkLength, walkRounds } from './walks.ts';

/** Shares of the pool. */
const SHARES = {
  /** Most experiments rest on the walks. They also get what the suites leave. */
  walks: 0.4,
  /** The smoke suite is kept whole if it takes no more than this. */
  wholeSmoke: 1 / 3,
  sampledSmoke: 0.08,
};
/** The paper took few groups further, and the covers of higher strengths take long to make. */
const STRENGTHS = [2, 3, 4];
const CRITERIA = ['t-star-cover', 't-plus-cover', 't-cover', 'covering-array'] as const;

const WALK: SuiteName = { criterion: 'random' };
const SMOKE: SuiteName = { criterion: 'smoke', strength: 2 };

export interface PoolRequest {
  /** The events that may be combined. */
  events: readonly string[];
  groups: readonly Group[];
  smoke: readonly Row[];
  /** What the pool may cost: one for each event of a row, and four for its page load. */
  steps: number;
  seed: number;
}

/** The rows to record, for all experiments together. */
export function planPool({ events, groups, smoke, steps, seed }: PoolRequest): PoolPlan {
  if (events.length === 0) {
    throw new GuiripError('no-events', 'There are no events to combine, so there is nothing to study. Check the rip.');
  }
  const random = seededRandom(seed);
  const pool = new TestPool();
  const length = walkLength(events.length, steps * SHARES.walks);
  const rounds = walkRounds(events, WALKS.perEvent, length, random);
  let walks = addWhileFits(pool, WALK, rounds.shift() ?? [], steps);
  const addRounds = (limit: number): void => {
    while (rounds[0] && pool.steps + pool.costOf(rounds[0]) <= limit) {
      walks += addWhileFits(pool, WALK, rounds.shift() ?? [], limit);
    }
  };
  addRounds(steps * SHARES.walks);

  const mostForSmoke = pool.costOf(smoke) <= steps * SHARES.wholeSmoke ? Infinity : steps * SHARES.sampledSmoke;
  const leavingRoomForSmoke = (): number => steps - Math.min(mostForSmoke, pool.costOf(smoke));
  const wishes = wishesFor(scopesOf(events, groups));
  const suites = new Suites(pool, seed);
  grantInOrder(suites, wishes, steps, leavingRoomForSmoke);
  addRounds(leavingRoomForSmoke());
  const smokeTests = addWhileFits(pool, SMOKE, shuffled(smoke, random), steps);
  addRounds(steps);
  suites.matchArraysWithWalks(steps);
  for (const scope of uniq([...suites.granted.keys()].map(({ scope }) => scope))) addFreeSmoke(pool, scope, smoke);

  return {
    tests: pool.tests,
    scaledDown: [
      ...walkNotes(walks, events.length, length),
      ...smokeNotes(smokeTests, smoke.length),
      ...suiteNotes(wishes, suites.granted),
    ],
  };
}

/** Gives how many rows were added. */
function addWhileFits(pool: TestPool, suite: SuiteName, rows: readonly Row[], limit: number): number {
  for (const [added, row] of rows.entries()) {
    if (pool.steps + pool.costOf([row]) > limit) return added;
    pool.add(suite, [row]);
  }
  return rows.length;
}

function scopesOf(events: readonly string[], groups: readonly Group[]): Scope[] {
  const namesUsed = new Map<string, number>();
  const ofGroups = groups.map(({ name, events: members }): Scope => {
    const before = countUp(namesUsed, name);
    return {
      group: before === 0 ? name : `${name} (${before + 1})`,
      events: events.filter((event) => members.includes(event)),
    };
  });
  const scopes: Scope[] = [{ events }, ...ofGroups].filter((scope) => scope.events.length > 1);
  return uniqBy(scopes, (scope) => JSON.stringify(scope.events));
}

/** By strength, and then cheapest first. */
function wishesFor(scopes: readonly Scope[]): Wish[] {
  return STRENGTHS.flatMap((strength) =>
    scopes
      .flatMap((scope) => CRITERIA.map((criterion): Wish => ({ scope, criterion, strength })))
      .sort((a, b) => leastSteps(a) - leastSteps(b)),
  );
}

function grantInOrder(suites: Suites, wishes: readonly Wish[], steps: number, leavingRoomForSmoke: () => number): void {
  const overAll = wishes.filter((wish) => wish.scope.group === undefined && wish.strength === 2 && !isArray(wish));
  // A t*-cover is a t-cover too, so that one can wait for an array, from which every criterion can be picked.
  for (const criterion of ['t-star-cover', 't-plus-cover']) {
    const wish = overAll.find((one) => one.criterion === criterion);
    if (wish) suites.grant(wish, leavingRoomForSmoke());
  }
  const array = wishes.find(isArray);
  if (array) {
    // An array over all events holds the smoke suite.
    const limit = array.scope.group === undefined ? steps : leavingRoomForSmoke();
    const forTheRest = sum(overAll.filter((wish) => !suites.granted.has(wish)).map((wish) => leastSteps(wish)));
    suites.grantShortened(array, limit - forTheRest);
    suites.grantShortened(array, limit);
  }
  const limit = leavingRoomForSmoke();
  // An array would crowd out many covers, so it waits for those of the next strength.
  const turn = (wish: Wish): number => wish.strength + (isArray(wish) ? 1.5 : 0);
  const others = wishes.toSorted((a, b) => turn(a) - turn(b));
  for (const wish of uniq([...overAll, ...others])) suites.grant(wish, limit);
}

/** A group's smoke tests are mostly there already, as the starts of its array's rows or in the whole smoke suite. */
function addFreeSmoke(pool: TestPool, { group, events }: Scope, smoke: readonly Row[]): void {
  const rows = smoke.filter((row) => row.every((event) => events.includes(event)));
  if (group !== undefined && pool.costOf(rows) === 0) pool.add({ ...SMOKE, group }, rows);
}
