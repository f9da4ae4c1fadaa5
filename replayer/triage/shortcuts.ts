import { isDeepStrictEqual } from 'node:util';
import { uniqBy } from 'es-toolkit/array';
import { chainThrough } from '../../ripper/graph/chain.ts';
import { keyOfStep, type Step } from '../../src/model/action.ts';
import type { Widget } from '../../src/model/state.ts';
import { indexOfWidget } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';
import { routeOf } from '../../src/model/template.ts';
import type { Sighting } from './causes.ts';
import type { Trigger } from './folding.ts';

/** A sequence no longer than this is run again as it is. */
const SHORT = 2;

/** A shortcut keeps at most so many of the last steps. */
const MOST_KEPT = 10;

const MOST_WAYS_AROUND = 2;

/**
 * Sequences that end as the symptom's do, without their detours: the way to the last step alone, then with the steps
 * that changed what differs, and then with the latest steps. Each run of a long test costs as much as many of these.
 */
export function shortcutsOf({ steps, differences, trial }: Sighting): Step[][] {
  const { length } = steps;
  const { observations } = trial.expected;
  if (length <= SHORT) return [];
  const pageAt = (taken: number): string => routeOf(observations[taken]?.state[0]?.url ?? '').split('?')[0] ?? '';
  const wasPossible = (index: number, taken: number): boolean => {
    const { widget, nth, gesture } = steps[index] ?? {};
    if (widget === undefined) return gesture === 'visit' || (gesture !== 'back' && pageAt(taken) === pageAt(index));
    const [own, other] = [index, taken].map((at) => {
      const state = observations[at]?.state ?? [];
      return state[indexOfWidget(state, widget, nth)];
    });
    // A link does the same on whichever page it stands.
    const isSame = own?.url === undefined ? pageAt(taken) === pageAt(index) : own.url === other?.url;
    return other !== undefined && other.enabled !== 'false' && isSame;
  };
  const places = new Set(differences.map(({ place }) => place));
  const shownAt = (taken: number): Widget[] =>
    observations[taken]?.state.filter(({ place }) => places.has(place)) ?? [];
  const last = length - 1;
  const latest = [...steps.keys()].slice(-MOST_KEPT);
  const touching = latest.filter((index) => !isDeepStrictEqual(shownAt(index), shownAt(index + 1)));
  const onPage = latest.slice(latest.findLastIndex((index) => pageAt(index) !== pageAt(last)) + 1);
  // What follows typing seldom shows anything without it.
  const alone = steps[last - 1]?.gesture === 'type' ? onPage : [];
  const chains = [alone, ...(touching.some((index) => index < last) ? [touching] : []), onPage, latest].map((kept) =>
    chainThrough([...kept, last], 0, wasPossible),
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

/** Whether a trace that begins as the steps do shows that the widget of the next one is not there. */
export function isBoundToFail(steps: readonly Step[], trace: Trace): boolean {
  const parting = steps.findIndex((step, index) => keyOfStep(step) !== keyOfStep(trace.steps[index]));
  const { widget, nth, optional } = steps[parting] ?? {};
  const state = trace.observations[parting]?.state;
  return widget !== undefined && !optional && state !== undefined && indexOfWidget(state, widget, nth) < 0;
}

/** Whether a run of steps may be needless although none of them is alone: it leads nowhere, or opens what it uses. */
export function goTogether(start: number, size: number, trace: Trace): boolean {
  const { steps, observations } = trace;
  const isLoop = isDeepStrictEqual(observations[start]?.state, observations[start + size]?.state);
  return isLoop || isBoundToFail(steps.toSpliced(start, size - 1), trace);
}
