import { uniq } from 'es-toolkit/array';
import { cutShort } from '../../../replayer/record/prefix.ts';
import { EventNames, matcherOf, widgetNames } from '../../config/event-names.ts';
import type { Config, Guidance } from '../../config/schema.ts';
import type { Step } from '../../model/action.ts';
import { nameOfAction } from '../../model/action.ts';
import { GESTURES } from '../../model/gestures/index.ts';
import type { SkippedEvent } from '../../model/gui.ts';
import type { State } from '../../model/state.ts';
import { indexOfWidget } from '../../model/state.ts';
import type { RecordedTest, Recording } from '../../model/suite.ts';
import { routeOf } from '../../model/template.ts';
import { isTimingStep } from '../../model/timing.ts';
import { Excludes } from '../../safety/excludes.ts';

/** The config's `exclude` as a recording stores it. */
export function resolvedExcludes({ events, exclude }: Guidance): string[] {
  const names = new EventNames(events);
  return uniq(exclude.map((name) => names.resolve(name))).sort();
}

/** A recording's tests, each up to the first step that has been excluded since it was recorded. */
export function withoutExcluded(
  { tests, settings }: Recording,
  guidance: Guidance & Pick<Config, 'timing'>,
): RecordedTest[] {
  if (guidance.exclude.length === 0 && guidance.timing) return [...tests];
  const names = new EventNames(guidance.events);
  // Recording heeded its own names with the live forms at hand. Format version 1 does not tell which those were.
  const exclude = guidance.exclude.filter((name) => !settings?.exclude.includes(names.resolve(name)));
  const added = new Excludes({ ...guidance, exclude });
  if (exclude.length > 0) refuseSlips(tests, added, guidance);
  const isExcluded = matcherOf(guidance, 'exclude');
  return tests.map((test) => {
    const first = test.steps.findIndex((step, index) => {
      const state = test.observations[index]?.state ?? [];
      return (
        (!guidance.timing && isTimingStep(step)) ||
        [
          step.event,
          step.base?.event ?? [],
          step.gesture === 'wait' ? 'wait' : [],
          ...withQuery(step, state),
          ...includedIn(step),
        ]
          .flat()
          .some(isExcluded) ||
        buttonsPressedBy(step, state).some(added.matches)
      );
    });
    return first < 0 ? test : cutShort(test, first);
  });
}

/** The steps at which `withoutExcluded` has cut tests, and the later ones that no test takes any more. */
export function stepsCutFrom({ tests }: Recording, kept: readonly RecordedTest[]): SkippedEvent[] {
  const cuts = tests.map(({ steps }, index) => steps.slice(kept[index]?.steps.length).map(({ event }) => event));
  const excluded = uniq(cuts.flatMap((events) => events.slice(0, 1)));
  const told = new Set([...excluded, ...kept.flatMap(({ steps }) => steps.map(({ event }) => event))]);
  const later = uniq(cuts.flat()).filter((event) => !told.has(event));
  return [
    ...excluded.map((event) => ({ event, reason: 'the config excludes it, or a button that it may press' })),
    ...later.map((event) => ({ event, reason: 'it comes only after an excluded step' })),
  ];
}

/** A recording lacks the events that were excluded then, so only a name that is close to one of its own is refused. */
function refuseSlips(tests: readonly RecordedTest[], excludes: Excludes, guidance: Guidance): void {
  const events = uniq(tests.flatMap(({ steps }) => steps.map(({ event }) => event)));
  const ids = new Set<string>();
  for (const { observations } of tests) for (const { state } of observations) for (const { id } of state) ids.add(id);
  const shown = new Set([...ids].flatMap((id) => widgetNames(id)));
  const names = new EventNames(guidance.events);
  excludes.noteEvents([...events, ...[...ids].map((id) => `click ${id}`)]);
  for (const event of events) {
    const slip = excludes.nearMissOf(event);
    if (slip !== undefined && !widgetNames(names.resolve(slip)).some((name) => shown.has(name)))
      throw names.unknown(events, slip, 'In the config, exclude', 'bad-config');
  }
}

/** A name in the config may hold the query of a link's destination, which the event's id does not. */
function withQuery(step: Step, state: State): string[] {
  const url = step.widget && state[indexOfWidget(state, step.widget, step.nth)]?.url;
  return url ? [`${nameOfAction(step)} to ${routeOf(url)}`] : [];
}

/** A long press ends in a click. */
function includedIn(step: Step): string[] {
  const { includes: gesture } = GESTURES[step.gesture];
  return gesture ? [nameOfAction({ ...step, gesture }) + step.event.slice(nameOfAction(step).length)] : [];
}

/** A recording does not hold forms. Enter in a field is taken to press the buttons that come next. */
function buttonsPressedBy(step: Step, state: State): string[] {
  if (step.gesture !== 'key' || step.value !== 'Enter' || step.widget === undefined) return [];
  const later = state.slice(indexOfWidget(state, step.widget, step.nth) + 1).filter(({ plain }) => !plain);
  const buttons = later.slice(
    Math.max(
      0,
      later.findIndex(({ role }) => role === 'button'),
    ),
  );
  const end = buttons.findIndex(({ role }) => role !== 'button');
  const page = step.event.slice(nameOfAction(step).length);
  return buttons.slice(0, end < 0 ? undefined : end).map(({ id }) => `click ${id}${page}`);
}
