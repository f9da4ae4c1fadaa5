import { isDeepStrictEqual } from 'node:util';
import { uniqBy } from 'es-toolkit/array';
import { chainThrough } from '../../ripper/graph/chain.ts';
import { keyOfStep, type Step } from '../../src/model/action.ts';
import type { Widget } from '../../src/model/state.ts';

import type { Sighting } from './causes.ts';
import type { Trigger } from './folding.ts';
import { isBoundToFail, stepOrderOf } from './step-order.ts';

/** A sequence no longer than this is run again as it is. */
const SHORT = 2;

/** A shortcut keeps at most so many of the last steps. */
const MOST_KEPT = 10;

/** Of more changes than so many, each of the latest is tried alone before all are tried together. */
const CHANGES = { few: 2, triedAlone: 8 };

const MOST_WAYS_AROUND = 2;

/**
 * Sequences that end as the symptom's do, without their detours: the way to the last step alone, then with the steps
 * that changed what differs, and then with the latest steps. Each run of a long test costs as much as many of these.
 */
export function shortcutsOf({ steps, differences, trial }: Sighting): Step[][] {
  const { length } = steps;
  if (length <= SHORT) return [];
  const order = stepOrderOf(trial.expected);
  const places = new Set(differences.map(({ place }) => place));
  const shownAt = (taken: number): Widget[] =>
    trial.expected.observations[taken]?.state.filter(({ place }) => places.has(place)) ?? [];
  const earlier = [...steps.keys()].slice(0, -1);
  const latest = earlier.slice(1 - MOST_KEPT);
  const onPage = earlier.slice(earlier.findLastIndex(order.leftPage) + 1);
  const changes = latest.filter((index) => !isDeepStrictEqual(shownAt(index), shownAt(index + 1)));
  // Most faults need one earlier event at most.
  const singles = changes.length > CHANGES.few ? changes.slice(-CHANGES.triedAlone).reverse() : [];
  // What follows typing seldom shows anything without it.
  const alone = steps.at(-2)?.gesture === 'type' ? onPage.slice(1 - MOST_KEPT) : [];
  const chains = [alone, ...singles.map((index) => [index]), changes, onPage, latest].map((kept) =>
    chainThrough([...kept, length - 1], order),
  );
  return uniqBy(
    chains.filter((chain) => chain.length < length),
    String,
  ).map((chain) => chain.flatMap((index) => steps[index] ?? []));
}

/** Sequences that end as the symptom's does, and are meant not to set off the faults that came before it. */
export function waysAround(symptom: Sighting, triggers: readonly Trigger[]): Step[][] {
  const without = (steps: readonly Step[], events: string[]): Step[] =>
    steps.filter(({ event }, index) => !events.includes(event) || index === steps.length - 1);
  const shortcuts = shortcutsOf(symptom).reverse();
  const bases = symptom.steps.length > MOST_KEPT && shortcuts.length > 0 ? shortcuts : [symptom.steps, ...shortcuts];
  const direct = bases.map((steps) =>
    without(
      steps,
      triggers.map(({ event }) => event),
    ),
  );
  // Where the steps need the event that sets a fault off, leaving out another step of that fault may avoid it.
  const others = triggers.flatMap(({ cause }) => cause?.steps.slice(0, -1).reverse() ?? []);
  const indirect = others
    .map(({ event }) => without(bases[0] ?? [], [event]))
    .filter(({ length }) => length < (bases[0]?.length ?? 0));
  const feasible = [...direct, ...indirect].filter((steps) => !isBoundToFail(steps, symptom.trial.expected));
  return uniqBy(feasible, (steps) => steps.map(keyOfStep).join()).slice(0, MOST_WAYS_AROUND);
}
