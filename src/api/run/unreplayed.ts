import type { Result } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import type { RecordedTest } from '../../model/suite.ts';
import { siteCoverage } from './site-coverage.ts';

/** A replay knows only its recording, which may hold a fraction of the app. The model knows the rest. */
export function withUnreplayed(result: Result, judged: readonly RecordedTest[], model: Model | undefined): Result {
  if (!model) return result;
  const told = new Set([...judged.flatMap(({ steps }) => steps), ...result.skipped].map(({ event }) => event));
  const others = [...model.skipped, ...model.events.map(({ id }) => ({ event: id, reason: 'it is in no test' }))];
  const whole = { ...result, skipped: [...result.skipped, ...others.filter(({ event }) => !told.has(event))] };
  return { ...whole, ...siteCoverage(model, judged, whole) };
}
