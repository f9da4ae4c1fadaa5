import { uniqBy } from 'es-toolkit/array';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import { EventNames } from '../../src/config/event-names.ts';
import type { Guidance } from '../../src/config/schema.ts';
import { isRowCriterion } from '../../src/criteria/index.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { assignment, assignmentIn } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import type { Suite } from '../../src/model/suite.ts';
import { DEFAULT_STRENGTH, lengthOf } from '../../src/model/suite.ts';
import { type Goal, goalsFor, isDivisible } from './goals.ts';
import { patches } from './patches.ts';
import type { Proposals, Strategy } from './strategy.ts';

/** The suite with ids for the names in its rows, and without the events that may not be performed. */
export function resolved(suite: Suite, { events, skipped }: Model, guidance: Guidance): Suite {
  const names = new EventNames(guidance.events, events);
  const ids = events.map(({ id }) => id);
  const meanings = new Map<string, string[]>([
    ...skipped.map(({ event }): [string, string[]] => [event, []]),
    ...ids.map((id): [string, string[]] => [id, [id]]),
  ]);
  const lookUp = (name: string): string[] => {
    const matches = names.among(ids, name);
    if (matches.length === 0) throw names.unknown(ids, name, 'In the suite', 'bad-file');
    return [EventNames.only(matches, name, 'In the suite', 'bad-file')];
  };
  const itemsFor = (item: string): string[] => {
    const { event: name = item, block } = assignmentIn(item) ?? {};
    return getOrCreate(meanings, name, () => lookUp(name)).map((id) => (block ? assignment(id, block) : id));
  };
  return { ...suite, rows: suite.rows.map((row) => row.flatMap(itemsFor)) };
}

/** What a suite was made to cover, as far as its rows do. */
export function goalsOf({ criterion, strength = DEFAULT_STRENGTH, rows }: Suite, model: Model): Goal[] {
  if (criterion === 'smoke' || criterion === 'prime-paths') {
    const events = combinableEvents(model).map(({ id }) => id);
    const paths = rows.filter((row) => row.length > 0 && row.every((item) => events.includes(item)));
    return [{ events, criterion, paths: uniqBy(paths, (path) => path.join('\n')) }];
  }
  const length = lengthOf({ rows });
  if (!isRowCriterion(criterion) || strength > length) return [];
  return goalsFor(model, { criterion, strength, length, planned: rows }).filter(({ events }) => events.length > 0);
}

/** A suite's rows, and then new ones for what they have lost to events that failed or had to be enabled. */
export function suiteStrategy(suite: Suite, model: Model): Strategy {
  const goals = goalsOf(suite, model);
  return {
    name: 'suite',
    *propose({ tracker }): Proposals {
      yield { rows: suite.rows, divisible: goals.length > 0 && isDivisible(goals) };
      if (tracker) yield* patches(() => goals, tracker);
    },
  };
}
