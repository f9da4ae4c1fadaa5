import { sortBy, uniq } from 'es-toolkit/array';
import type { Aim } from '../../ripper/aim/aim.ts';
import { type Focus, focusesOf, type Locked } from '../../ripper/aim/focus.ts';

import type { Config } from '../../src/config/schema.ts';
import { generateRows, measureCriterion, rowsCovering } from '../../src/criteria/index.ts';
import type { ChangeTarget } from '../../src/model/change.ts';
import { eventOf } from '../../src/model/fields.ts';
import type { Model } from '../../src/model/gui.ts';
import { interactionsOf, reachingEventsOf } from '../../src/model/interactions.ts';
import { DEFAULT_LENGTH, type Row, type Trace } from '../../src/model/suite.ts';
import { valueRows } from './inputs/page-rows.ts';

/** A round has fewer rows where they have little to do with a change. */
const ROWS_IN_ROUND = { most: 4, fewest: 2, fewerBelow: 0.4 };

/** What follows the first run of a changed statement: so many of the focus, each in a row of its own. */
const SEQUELS = 3;

/** A stage covers so many of the best events of a change. Tuples repeat events: undo, undo, edit. */
interface Stage {
  events: number;
  cover: 'sequels' | 'values' | 't-cover' | 'covering-array';
  strength: number;
}

const FIRST_STAGES: Stage[] = [
  { events: SEQUELS + 1, cover: 'sequels', strength: 2 },
  { events: 3, cover: 't-cover', strength: 2 },
  { events: 5, cover: 't-cover', strength: 2 },
  { events: 3, cover: 'values', strength: 1 },
];

/** These are for a change that has run, and has shown nothing yet. */
const DEEP_STAGES: Stage[] = [
  { events: 3, cover: 't-cover', strength: 3 },
  { events: 8, cover: 't-cover', strength: 2 },
  { events: 2, cover: 't-cover', strength: 4 },
  { events: 4, cover: 't-cover', strength: 3 },
  { events: 5, cover: 'covering-array', strength: 2 },
  { events: 3, cover: 'covering-array', strength: 3 },
];

export interface AimedPlanning {
  aim: Aim;
  /** Those of its targets that are to be covered now. */
  targets: readonly ChangeTarget[];
  model: Model;
  locked: readonly Locked[];
  /** All tests so far. */
  tests: readonly Trace[];
  /** The events that findings end with. */
  faulty: readonly string[];
}

/** Covers the events around each change, at rising strength. All changes pass a stage before any begins the next. */
export class AimedRows {
  /** The rows that were given out, feasible or not. */
  private readonly planned = new Map<string, Row>();

  /** The stages that have no row left for some events. */
  private readonly done = new Set<string>();

  constructor(private readonly config: Pick<Config, 'seed' | 'fields'>) {}

  /** Gives no rows once all stages are done, for what is known now. `promise` is how much they have to do with a change. */
  next(planning: AimedPlanning): { rows: Row[]; promise: number } {
    const { aim, targets, model, locked, faulty } = planning;
    const all = sortBy(
      targets.flatMap((target) => focusesOf(target, aim, model, locked).map((focus) => ({ target, focus }))),
      [({ target, focus }): number => -focus.relevance * aim.weightOf(target)],
    );
    const isOpen = ({ probe }: ChangeTarget): boolean =>
      probe === undefined || (aim.runs.hasRun(probe) && !faulty.some((event) => aim.runs.by(event).has(probe)));
    for (const stage of [...FIRST_STAGES, ...DEEP_STAGES]) {
      const isDeep = DEEP_STAGES.includes(stage);
      const rows: Row[] = [];
      let promise = 0;
      for (const { target, focus } of isDeep ? all.filter((one) => isOpen(one.target)) : all) {
        const key = JSON.stringify([stage, focus.events.slice(0, stage.events)]);
        if (this.done.has(key)) continue;
        const fresh = this.rowsFor(stage, target, focus, planning).filter((row) => !this.planned.has(String(row)));
        if (fresh.length > 0) promise ||= focus.relevance * aim.weightOf(target);
        else if (stage.cover !== 'sequels') this.done.add(key);
        const size = promise < ROWS_IN_ROUND.fewerBelow ? ROWS_IN_ROUND.fewest : ROWS_IN_ROUND.most;
        for (const row of fresh.slice(0, size - rows.length)) {
          this.planned.set(String(row), row);
          rows.push(row);
        }
        if (rows.length === size) break;
      }
      if (rows.length > 0) return { rows, promise };
    }
    return { rows: [], promise: 0 };
  }

  private rowsFor(
    { cover, strength, events: count }: Stage,
    target: ChangeTarget,
    focus: Focus,
    { aim, model, tests }: AimedPlanning,
  ): Row[] {
    const { seed, fields } = this.config;
    const events = focus.events.slice(0, count);
    if (cover === 'sequels') return sequelsOf(target, aim, events, [...this.planned.values()]);
    if (cover === 'values')
      return valueRows(model, fields, seed).filter((row) => row.some((item) => events.includes(eventOf(item))));
    if (cover === 'covering-array')
      return generateRows(events, {
        criterion: cover,
        strength,
        length: Math.max(strength, events.length) + 1,
        seed,
        effort: 'quick',
      });
    const request = { criterion: cover, strength, length: DEFAULT_LENGTH, listMissing: events.length ** strength };
    const reaching = reachingEventsOf({ events: model.events, groups: [...model.groups, { name: 'focus', events }] });
    const ran = tests.map((test) => interactionsOf(test, reaching));
    const { missing } = measureCriterion(events, [...ran, ...this.planned.values()], request);
    const wanted = missing.filter((tuple) => tuple.events.some((event) => focus.core.has(event)));
    return rowsCovering(wanted, DEFAULT_LENGTH, events[0] ?? '');
  }
}

/** A statement that only some sequence runs may show its effect only in what follows that sequence. */
function sequelsOf(
  { probe, sites }: ChangeTarget,
  { runs }: Aim,
  events: readonly string[],
  planned: readonly Row[],
): Row[] {
  const ways = uniq(sites.map((site) => runs.firstWayTo(site))).filter(
    (way) => way.length > 1 && way !== runs.firstWayTo(probe ?? -1),
  );
  return ways.flatMap((way) => {
    const done = planned.filter((row) => way.every((event, index) => row[index] === event)).length;
    const others = events.filter((event) => event !== way.at(-1));
    return others
      .slice(done, SEQUELS)
      .map((event, index) => [...way, event, others[(done + index + 1) % others.length] ?? event]);
  });
}
