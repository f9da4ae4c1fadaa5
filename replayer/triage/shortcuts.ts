import { isDeepStrictEqual } from 'node:util';
import { sortBy, union, uniqBy } from 'es-toolkit/array';
import { chainThrough, withoutStranded } from '../../ripper/graph/chain.ts';
import { stepOrderOf } from '../../ripper/graph/step-order.ts';
import type { Step } from '../../src/model/action.ts';
import type { Widget } from '../../src/model/state.ts';
import type { Sighting } from './causes.ts';
import type { Trigger } from './folding.ts';
import { foresightOf, isBoundToFail } from './foresight.ts';

/** A sequence no longer than this is run again as it is. */
const SHORT = 2;

/** A shortcut keeps at most so many of the last steps. */
const MOST_KEPT = 10;

/** Of more changes than so many, each of the latest is tried alone before all are tried together. */
const CHANGES = { few: 2, triedAlone: 8 };

/** A form's last text field may be followed by some that are clicked. */
const FIELDS_AFTER_TYPING = 3;

const MOST_WAYS_AROUND = 2;

/**
 * Sequences that end as the symptom's do, without their detours: the way to the last step alone, then with the steps
 * that changed what differs, and then with the latest steps. Each run of a long test costs as much as many of these.
 */
export function shortcutsOf(symptom: Sighting): Step[][] {
  return chainsOf(symptom).map((chain) => stepsAt(chain, symptom));
}

function chainsOf({ steps, differences, trial }: Sighting): number[][] {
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
  // A form's button seldom shows the fault with its fields empty, so the shortest try keeps what was typed.
  const recent = onPage.slice(1 - MOST_KEPT);
  const alone = recent.slice(-FIELDS_AFTER_TYPING).some((index) => steps[index]?.gesture === 'type') ? recent : [];
  const disruption = steps.findLastIndex((step) => step.disruption);
  const sinceDisruption = disruption < 0 ? [] : earlier.slice(disruption);
  const chains = [alone, ...singles.map((index) => [index]), changes, onPage, latest].map((kept) =>
    union(steps[0]?.gesture === 'device' ? [0] : [], chainThrough([...kept, ...sinceDisruption, length - 1], order)),
  );
  return uniqBy(
    chains.filter((chain) => chain.length < length),
    String,
  );
}

/** Sequences that end as the symptom's does, and are meant not to set off the faults that came before it. */
export function waysAround(symptom: Sighting, triggers: readonly Trigger[]): Step[][] {
  const { steps, trial } = symptom;
  const { runnable } = foresightOf(trial.expected, steps.length);
  const without = (chain: readonly number[], events: string[]): readonly number[] => {
    const isAvoided = (index: number): boolean =>
      index < steps.length - 1 && events.includes(steps[index]?.event ?? '');
    const kept = chain.filter((index) => !isAvoided(index));
    // Where an avoided step seems to be needed, the rest is tried as it is: another step may bring up the same widget.
    return runnable(kept).some(isAvoided) ? kept : runnable(kept);
  };
  const shortcuts = chainsOf(symptom).sort((a, b) => b.length - a.length);
  const bases = steps.length > MOST_KEPT && shortcuts.length > 0 ? shortcuts : [[...steps.keys()], ...shortcuts];
  const [longest = []] = bases;
  const events = triggers.map(({ event }) => event);
  const direct = bases.map((chain) => without(chain, events));
  // Where the steps need the event that sets a fault off, leaving out another step of that fault may avoid it.
  const others = triggers.flatMap(({ cause }) => cause?.steps.slice(0, -1).reverse() ?? []);
  const indirect = others.map(({ event }) => without(longest, [event])).filter(({ length }) => length < longest.length);
  const order = stepOrderOf(trial.expected);
  const ways = sortBy(uniqBy([...direct, ...indirect], String), [
    (chain): number => Number(withoutStranded(chain, order).length < chain.length),
  ]);
  return ways
    .map((chain) => stepsAt(chain, symptom))
    .filter((way) => !isBoundToFail(way, trial.expected))
    .slice(0, MOST_WAYS_AROUND);
}

function stepsAt(chain: readonly number[], { steps }: Sighting): Step[] {
  return chain.flatMap((index) => steps[index] ?? []);
}
