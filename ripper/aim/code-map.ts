import { sortBy, uniq, uniqBy } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import type { ChangeTarget, CodeMap } from '../../src/model/change.ts';
import { getOrCreate, inTurns } from '../../src/model/collections.ts';
import type { Row } from '../../src/model/suite.ts';
import { type Aim, LEAST_RELEVANCE } from './aim.ts';
import { type CodeRuns, rarityOf } from './code-runs.ts';

const MOST = { eventsOfFunction: 12, rowsOfTarget: 3, rows: 6 };

export const EMPTY_CODE_MAP: CodeMap = { scripts: [], events: [], functions: {} };

/** What a run has learned. `keys` has the key of each function by its probe. */
export interface RunKnowledge extends Pick<CodeMap, 'scripts' | 'events'> {
  runs: CodeRuns;
  keys: ReadonlyMap<number, string>;
}

/** Of the earlier map, the events stay that this run did not get to and that ran code which the build still has. */
export function codeMapOf({ scripts, events, runs, keys }: RunKnowledge, earlier: CodeMap): CodeMap {
  const byFunction = new Map<string, Set<string>>();
  const enter = (key: string | undefined, id: string | undefined): void => {
    if (key && id) getOrCreate(byFunction, key, () => new Set<string>()).add(id);
  };
  for (const { id } of events) for (const probe of runs.by(id)) enter(keys.get(probe), id);
  for (const key of keys.values())
    for (const index of earlier.functions[key] ?? []) enter(key, earlier.events[index]?.id);
  const used = new Set([...byFunction.values()].flatMap((ids) => [...ids]));
  const all = uniqBy([...events, ...earlier.events.filter(({ id }) => used.has(id))], ({ id }) => id);
  const indexes = new Map(all.map(({ id }, index) => [id, index]));
  const indexesOf = (ids: Set<string>): number[] =>
    [...ids].slice(0, MOST.eventsOfFunction).flatMap((id) => indexes.get(id) ?? []);
  return {
    scripts,
    events: all.map(({ id, widget, leadsTo, path }) => ({ id, widget, leadsTo, path })),
    functions: Object.fromEntries(Array.from(byFunction, ([key, ids]) => [key, indexesOf(ids)])),
  };
}

/** The paths to the events that ran the changed code or came near it, or that its strings name, each with its event. */
export function rowsToChanges({ events, functions }: CodeMap, aim: Aim, keys: ReadonlyMap<number, string>): Row[] {
  const bestFor = (target: ChangeTarget): CodeMap['events'] => {
    const relevance = events.map((event) => aim.hintOf(target, event));
    for (const [probe, closeness] of target.near) {
      const runners = functions[keys.get(probe) ?? ''] ?? [];
      for (const index of runners)
        relevance[index] = Math.max(relevance[index] ?? 0, closeness * rarityOf(runners.length));
    }
    const scored = events
      .map((event, index) => ({ event, score: relevance[index] ?? 0 }))
      .filter(({ score }) => score >= LEAST_RELEVANCE);
    return sortBy(scored, [({ score }): number => -score, ({ event }): number => event.path.length])
      .slice(0, MOST.rowsOfTarget)
      .map(({ event }) => event);
  };
  return uniq(inTurns(aim.targets.map(bestFor)))
    .slice(0, MOST.rows)
    .map(({ id, path }) => [...path, id]);
}

/**
 * Tells how much some events touch what has changed since the map was made. `present` are the keys of the functions in
 * the scripts that differ now. A key ends with the name of its script.
 */
export function touchOf(
  { events, functions }: CodeMap,
  present: readonly string[],
): (ids: readonly string[]) => number {
  const scriptOf = (key: string): string => key.slice(key.indexOf(' '));
  const [kept, scripts] = [new Set(present), new Set(present.map(scriptOf))];
  const weights = new Map<string | undefined, number>();
  for (const [key, runners] of Object.entries(functions))
    for (const index of scripts.has(scriptOf(key)) && !kept.has(key) ? runners : []) {
      const id = events[index]?.id;
      weights.set(id, (weights.get(id) ?? 0) + 1 / runners.length);
    }
  return (ids) => sumBy(uniq(ids), (id) => weights.get(id) ?? 0);
}
