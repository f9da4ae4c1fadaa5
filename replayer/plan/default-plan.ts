import { isLargeApp, isSmallApp } from './planning.ts';
import { acrossGroups } from './strategies/across-groups.ts';
import { afterChange } from './strategies/after-change.ts';
import { coveringArrays } from './strategies/covering-arrays.ts';
import { eachEvent } from './strategies/each-event.ts';
import { endings } from './strategies/endings.ts';
import { newStates } from './strategies/new-states.ts';
import { groupPairs, pairs } from './strategies/pairs.ts';
import { remainingEvents } from './strategies/remaining-events.ts';
import { smallGroupTriples, triples } from './strategies/triples.ts';
import { values } from './strategies/values.ts';
import { writeThenRead } from './strategies/write-then-read.ts';
import { onlyIf, type Strategy, takingTurns } from './strategy.ts';

/** What runs beside the walks when no criterion or suite is given, in the order that finds most. */
export const DEFAULT_PLAN: readonly Strategy[] = [
  eachEvent,
  // At equal cost, pairs inside groups found fewer faults than random walks, and as many of those that exploring missed.
  onlyIf(isLargeApp, takingTurns('context', [groupPairs, acrossGroups, afterChange, writeThenRead, values])),
  onlyIf(isSmallApp, pairs),
  onlyIf(isSmallApp, values),
  remainingEvents,
  smallGroupTriples,
  endings,
  onlyIf(isLargeApp, values, 'late-values'),
  // At equal cost, more strength and more positions inside groups found no more faults than their pairs.
  onlyIf(isLargeApp, pairs, 'all-pairs'),
  coveringArrays,
  newStates,
  triples,
];
