import { afterSelecting } from './strategies/after-selecting.ts';
import { amongRecords } from './strategies/among-records.ts';
import { eachEvent } from './strategies/each-event.ts';
import { endings } from './strategies/endings.ts';
import { groupPairsAndValues } from './strategies/group-pairs-and-values.ts';
import { longRows } from './strategies/long-rows.ts';
import { pairs } from './strategies/pairs.ts';
import { pairsFromStart } from './strategies/pairs-from-start.ts';
import { smallGroupTriples, triples } from './strategies/triples.ts';
import { unperformedEvents } from './strategies/unperformed-events.ts';
import { values } from './strategies/values.ts';
import type { Strategy } from './strategy.ts';

/** What runs when no criterion or suite is given, in the order that finds most. */
export const DEFAULT_PLAN: readonly Strategy[] = [
  eachEvent,
  afterSelecting,
  amongRecords,
  unperformedEvents,
  pairsFromStart,
  groupPairsAndValues,
  smallGroupTriples,
  pairs,
  values,
  endings,
  triples,
  longRows,
];
