import { uniq, uniqBy } from 'es-toolkit/array';
import { resolved } from '../../replayer/plan/suite-plan.ts';
import { expandEvent } from '../../replayer/record/expand.ts';
import { routeAlong } from '../../ripper/graph/collapse.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import { forbiddenPairs, guided } from '../../ripper/graph/guidance.ts';
import type { Options, SuiteOptions } from '../config/options.ts';
import { Feasibility, measureAdequacy, type RowCriterion } from '../criteria/index.ts';
import type { Adequacy, AdequacyReport, Measures } from '../model/adequacy.ts';
import { assignmentIn, eventOf } from '../model/fields.ts';
import type { Tally } from '../model/finding.ts';
import type { Model } from '../model/gui.ts';
import type { Recording, Row, Suite } from '../model/suite.ts';
import { DEFAULT_LENGTH, DEFAULT_STRENGTH } from '../model/suite.ts';
import { eventTally, sumOf } from './run/coverage.ts';
import { configOf } from './run/settings.ts';

const MOST_MISSING = 1000;

export interface AdequacyOptions extends Options, Omit<SuiteOptions, 'criterion'> {
  /** Gives the events, their groups and the EFG's edges. Without it, the events are those of the rows. */
  model?: Model;
}

/** How much of each criterion a recording covers as it ran, or a suite or bare rows as planned. */
export function adequacy(
  source: Recording | Suite | { events: readonly string[]; rows: readonly Row[] },
  options: AdequacyOptions = {},
): AdequacyReport {
  const { strength = DEFAULT_STRENGTH } = options;
  const config = configOf(options);
  const model = options.model && guided(options.model, config);
  const rowsOf = (given: { rows: readonly Row[] }): readonly Row[] =>
    model && !('events' in given) ? resolved({ rows: [...given.rows] }, model, config).rows : given.rows;
  const tests = 'tests' in source ? source.tests : rowsOf(source).map((row) => ({ row, ran: row }));
  const ran = tests.map((test) => test.ran);
  const inRows = (): string[] => uniq(tests.flatMap(({ row }) => row)).filter((item) => !assignmentIn(item));
  const events = 'events' in source ? source.events : model ? combinableEvents(model).map(({ id }) => id) : inRows();
  const longest = tests.reduce((most, { row }) => Math.max(most, row.length), strength);
  // The default plan's few long walks must not set the number of positions for all its rows.
  const isAsMade = 'events' in source || 'criterion' in source;
  const length = options.length ?? (isAsMade ? longest : Math.min(longest, Math.max(DEFAULT_LENGTH, strength)));

  const feasibility = new Feasibility(tests, model && forbiddenPairs(model));
  const request = { strength, length, isInfeasible: feasibility.isInfeasible, listMissing: MOST_MISSING };
  const groups = (model?.groups ?? []).map(({ name, events: members }) => ({
    name,
    ...measureAdequacy(members, ran, request),
  }));
  const walks =
    'tests' in source ? source.tests.map(({ steps }) => steps.map(({ event }) => event)) : expanded(ran, model);
  return {
    strength,
    length,
    ...(strength > 2 && groups.length > 0 ? summed(groups) : measureAdequacy(events, ran, request)),
    groups,
    events: eventTally(model?.events.map(({ id }) => id) ?? events, new Set(walks.flat()), feasibility),
    ...(model && { edges: edgeTally(model, walks) }),
    rows: { complete: tests.filter((test) => test.ran.length === test.row.length).length, total: tests.length },
  };
}

/** From strength 3 on, tuples are planned only inside groups. */
function summed(groups: readonly Measures[]): Measures {
  const sum = (criterion: RowCriterion): Adequacy => {
    const parts = groups.map((group) => group[criterion]);
    const missing = uniqBy(
      parts.flatMap((part) => part.missing),
      (tuple) => JSON.stringify(tuple),
    );
    return {
      ...sumOf(parts),
      missing: missing.sort((a, b) => Number(a.infeasible) - Number(b.infeasible)).slice(0, MOST_MISSING),
    };
  };
  return {
    't-cover': sum('t-cover'),
    't-plus-cover': sum('t-plus-cover'),
    't-star-cover': sum('t-star-cover'),
    'covering-array': sum('covering-array'),
  };
}

/** The rows with their enabling and reaching events, as recording would take them if nothing needed repair. */
function expanded(rows: readonly Row[], model: Model | undefined): readonly Row[] {
  const events = new Map(model?.events.map((event) => [event.id, event]));
  const isStructural = (id: string): boolean => events.get(id)?.kind === 'structural';
  return rows.map((row) => {
    const steps: string[] = [];
    for (const event of row.map(eventOf))
      steps.push(
        ...expandEvent(
          event,
          (id) => routeAlong(events.get(id)?.path ?? [], isStructural),
          (id) => steps.includes(id),
        ),
      );
    return steps;
  });
}

function edgeTally({ events }: Model, walks: readonly Row[]): Tally {
  const taken = new Set(walks.flatMap((walk) => walk.slice(1).map((next, index) => `${walk[index]}\n${next}`)));
  const edges = events.flatMap(({ id, follows }) => follows.map((next) => `${id}\n${next}`));
  return { covered: edges.filter((edge) => taken.has(edge)).length, total: edges.length, infeasible: 0 };
}
