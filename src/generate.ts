import { eventRows, smokeRows, stages } from '../replayer/plan.ts';
import { combinableEvents } from '../ripper/groups.ts';
import { generateRows } from './criteria/index.ts';
import type { Model } from './model/gui.ts';
import type { SuiteOptions } from './model/options.ts';
import type { Suite } from './model/suite.ts';

export const DEFAULT_LENGTH = 10;

/** Abstract rows for a model, or over a bare list of events. */
export function generate(source: Model | readonly string[], options: SuiteOptions & { seed?: number } = {}): Suite {
  const { criterion, strength = 2, length = DEFAULT_LENGTH, seed = 1 } = options;
  const model = 'events' in source ? source : undefined;
  const events = 'events' in source ? combinableEvents(source).map(({ id }) => id) : source;
  if (criterion === 'events') return { rows: model ? eventRows(model.events, 0) : events.map((event) => [event]) };
  if (criterion === 'smoke')
    return { rows: model ? smokeRows(model) : events.flatMap((first) => events.map((second) => [first, second])) };
  if (model && criterion === undefined && options.strength === undefined)
    return { rows: [...stages({ model: () => model, length, seed })].flat() };
  return { rows: generateRows(events, { criterion: criterion ?? 'covering-array', strength, length, seed }) };
}
