import { cutShort } from '../../../replayer/record/prefix.ts';
import { EventNames, widgetNames } from '../../config/event-names.ts';
import type { Guidance } from '../../config/schema.ts';
import type { Step } from '../../model/action.ts';
import { nameOfAction } from '../../model/action.ts';
import { unique } from '../../model/collections.ts';
import type { State, Widget } from '../../model/state.ts';
import { indexOfWidget } from '../../model/state.ts';
import type { RecordedTest, Recording } from '../../model/suite.ts';
import { Excludes } from '../../safety/excludes.ts';
/** A recording's tests, each up to the first step that has been excluded since it was recorded. */
export function withoutExcluded({ tests }: Recording, guidance: Guidance): RecordedTest[] {
  if (guidance.exclude.length === 0) return [...tests];
  const excludes = new Excludes(guidance);
  refuseSlips(tests, excludes, guidance);
  return tests.map((test) => {
    const first = test.steps.findIndex((step, index) =>
      [step.event, ...buttonsPressedBy(step, test.observations[index]?.state ?? [])].some(excludes.matches),
    );
    return first < 0 ? test : cutShort(test, first);
  });
}

/** A recording lacks the events that were excluded then, so only a name that is close to one of its own is refused. */
function refuseSlips(tests: readonly RecordedTest[], excludes: Excludes, guidance: Guidance): void {
  const events = unique(tests.flatMap(({ steps }) => steps.map(({ event }) => event)));
  const widgets = new Set<Widget>();
  for (const { observations } of tests) for (const { state } of observations) for (const one of state) widgets.add(one);
  const shown = new Set([...widgets].flatMap(({ id }) => widgetNames(id)));
  const names = new EventNames(guidance.events);
  excludes.noteEvents([...events, ...[...widgets].map(({ id }) => `click ${id}`)]);
  for (const event of events) {
    const slip = excludes.nearMissOf(event);
    if (slip !== undefined && !widgetNames(names.resolve(slip)).some((name) => shown.has(name)))
      throw names.unknown(events, slip, 'In the config, exclude', 'bad-config');
  }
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
