import { uniqBy } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import { type Follows, generateRows, type RowCriterion, randomWalks } from '../../criteria/index.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Group } from '../../model/gui.ts';
import type { SuiteKind } from '../../model/matrix.ts';
import { type Random, seededRandom, shuffled } from '../../model/random.ts';
import { LOAD_STEPS } from '../../model/shard.ts';
import { DEFAULT_LENGTH, type Row } from '../../model/suite.ts';

/** The pool of Xie and Memon. */
export const WALKS = { shortest: 2, longest: 20, perEvent: 5 };

/** A larger budget is better spent on more faults: each costs more in a larger pool, and all kinds come to find it. */
const MOST_STEPS_OF_KIND = 1000;

/** An array over more events is refused as too large, and the pool has room for only a few of its rows. */
const MOST_EVENTS_IN_ARRAY = 900;

/** Strength and position tell only in whole suites. At this shape each takes under 20 rows, so several groups fit. */
const SMALL_GROUP = { fewest: 3, events: 4, length: 6, most: 16 };

export interface PoolRequest {
  /** The EIG's edges among the events that may be combined. */
  follows: Follows;
  groups: readonly Group[];
  /** The default plan's rows for the pairs inside the groups. */
  groupPairs: readonly Row[];
  seed: number;
}

export interface PoolPlan {
  /** In the order in which to record them. Steered walks are not planned. */
  rows: Record<Exclude<SuiteKind, 'steered walks'>, readonly Row[]>;
  /** How many rows each of the `COVER_KINDS` has for the first group, for the first two, and so on. */
  groupEnds: number[];
  /** No kind gets more steps. */
  mostSteps: number;
}

export function planPool({ follows, groups, groupPairs, seed }: PoolRequest): PoolPlan {
  if (follows.size === 0) {
    throw new GuiripError('no-events', 'There are no events to combine, so there is nothing to study. Check the rip.');
  }
  const random = seededRandom(seed);
  const events = shuffled(follows.keys(), random).slice(0, MOST_EVENTS_IN_ARRAY);
  const stepsOfStart = WALKS.perEvent * (WALKS.longest + LOAD_STEPS);
  const shortRounds = Math.ceil(stepsOfStart / (WALKS.shortest + LOAD_STEPS));
  const inGroups = smallGroups(groups, follows, random).map((group) => suitesOver(group, seed));
  const array = { criterion: 'covering-array', strength: 2, length: DEFAULT_LENGTH, seed, effort: 'quick' } as const;
  return {
    mostSteps: Math.min(MOST_STEPS_OF_KIND, follows.size * stepsOfStart),
    groupEnds: inGroups.map((_, last) => sumBy(inGroups.slice(0, last + 1), ({ pairs }) => pairs.length)),
    rows: {
      'group pairs': groupPairs,
      'blind array': generateRows(events, array).slice(0, MOST_STEPS_OF_KIND),
      'random walks': randomWalks(follows, WALKS.perEvent, WALKS.longest, random),
      'short walks': uniqBy(randomWalks(follows, shortRounds, WALKS.shortest, random), (row) => JSON.stringify(row)),
      '2-covers': inGroups.flatMap(({ pairs }) => pairs),
      '3-covers': inGroups.flatMap(({ triples }) => triples),
      'group arrays': inGroups.flatMap(({ array }) => array),
    },
  };
}

/** A few events of each group, the most closely tied groups first. No event is taken twice. */
function smallGroups(groups: readonly Group[], follows: Follows, random: Random): string[][] {
  const taken: string[][] = [];
  for (const { events } of groups) {
    const left = events.filter((event) => follows.has(event) && !taken.some((group) => group.includes(event)));
    if (left.length >= SMALL_GROUP.fewest) taken.push(shuffled(left, random).slice(0, SMALL_GROUP.events));
  }
  return taken.slice(0, SMALL_GROUP.most);
}

/** Whole suites with equally many rows. The smaller ones are followed by others of their kind. */
function suitesOver(events: readonly string[], seed: number): Record<'pairs' | 'triples' | 'array', Row[]> {
  const suite = (criterion: RowCriterion, strength: number, turn = 0): Row[] =>
    generateRows(events, { criterion, strength, length: SMALL_GROUP.length, seed: seed + turn, effort: 'quick' });
  const size = Math.max(suite('t-cover', 3).length, suite('covering-array', 2).length);
  const filled = (criterion: RowCriterion, strength: number): Row[] => {
    const rows: Row[] = [];
    while (rows.length < size) rows.push(...suite(criterion, strength, rows.length));
    return rows.slice(0, size);
  };
  return { pairs: filled('t-cover', 2), triples: filled('t-cover', 3), array: filled('covering-array', 2) };
}
