import { criterionGoals, measureGoal } from '../../replayer/plan/goals.ts';
import { primePathsOf, requirePrimePaths } from '../../replayer/plan/prime-paths.ts';
import { resolved } from '../../replayer/plan/suite-plan.ts';
import { expandEvent } from '../../replayer/record/expand.ts';
import { routeAlong } from '../../ripper/graph/collapse.ts';
import { forbiddenPairs, guided } from '../../ripper/graph/guidance.ts';
import type { Options, SuiteOptions } from '../config/options.ts';
import { Feasibility, isRowCriterion, measureAdequacy, measurePaths, type RowCriterion } from '../criteria/index.ts';
import type { Adequacy, AdequacyReport } from '../model/adequacy.ts';
import { eventOf } from '../model/fields.ts';
import type { Tally } from '../model/finding.ts';
import type { Model } from '../model/gui.ts';
import { interactionsOf, reachingEventsIn } from '../model/interactions.ts';
import type { Recording, Row, Suite } from '../model/suite.ts';
import { DEFAULT_LENGTH, DEFAULT_STRENGTH, lengthOf } from '../model/suite.ts';
import { eventsToCombine, eventTally, sumOf } from './run/coverage.ts';
import { configOf } from './run/settings.ts';

const MOST_MISSING = 1000;

type MeasuredTests = Recording | Suite | { events: readonly string[]; rows: readonly Row[] };

export interface AdequacyOptions extends Options, SuiteOptions {
  /** Gives the events, their groups and the EFG's edges. Without it, the events are those of the rows. */
  model?: Model;
  /** The suite that a recording was made from. It gives the length, and says whether prime paths are measured. */
  suite?: Suite;
}

/** How much of each criterion a recording covers as it ran, or a suite or bare rows as planned. */
export function adequacy(source: MeasuredTests, options: AdequacyOptions = {}): AdequacyReport {
  const { strength = DEFAULT_STRENGTH } = options;
  const config = configOf(options);
  const model = options.model && guided(options.model, config);
  const reaching = reachingEventsIn('tests' in source ? source : {}, model);
  const rowsOf = (given: { rows: readonly Row[] }): readonly Row[] =>
    model && !('events' in given) ? resolved({ rows: [...given.rows] }, model, config).rows : given.rows;
  const tests = 'tests' in source ? source.tests : rowsOf(source).map((row) => ({ row, ran: row }));
  const rows = tests.map(({ row }) => row);
  const recorded = 'tests' in source ? source.tests : [];
  const ran =
    'tests' in source
      ? recorded.map((test) => interactionsOf(test, reaching))
      : rows.map((row) => ('events' in source ? row : row.map(eventOf).filter((event) => !reaching.has(event))));
  const events = 'events' in source ? source.events : eventsToCombine(tests, reaching, model);
  const suite = 'tests' in source ? options.suite : 'events' in source ? undefined : source;
  const length = options.length ?? Math.max(strength, lengthToMeasure(rows, suite, 'events' in source));

  const feasibility = new Feasibility(recorded, model && forbiddenPairs(model), reaching);
  const groups = model?.groups ?? [];
  const total = (criterion: RowCriterion): Adequacy =>
    summed(
      criterionGoals(events, groups, { criterion, strength, length }).map((goal) =>
        measureGoal(goal, ran, feasibility, MOST_MISSING),
      ),
    );
  const request = { strength, length, listMissing: MOST_MISSING };
  const paths = pathsToMeasure('events' in source ? source.events : model, options, suite);
  const walks =
    'tests' in source ? recorded.map(({ steps }) => steps.map(({ event }) => event)) : expanded(rows, model);
  // The largest goes first, so that a refusal comes at once.
  const positional = total('covering-array');
  return {
    strength,
    length,
    't-cover': total('t-cover'),
    't-plus-cover': total('t-plus-cover'),
    't-star-cover': total('t-star-cover'),
    'covering-array': positional,
    ...(paths && { 'prime-paths': measurePaths(paths, ran, { ...request, isInfeasible: feasibility.isInfeasible }) }),
    groups: groups.map(({ name, events: members }) => ({
      name,
      ...measureAdequacy(members, ran, { ...request, ...feasibility.among(members) }),
    })),
    events: eventTally(model?.events.map(({ id }) => id) ?? events, new Set(walks.flat()), feasibility),
    ...(model && { edges: edgeTally(model, walks) }),
    rows: { complete: tests.filter((test) => test.ran.length === test.row.length).length, total: tests.length },
  };
}

/** The default plan's few long walks, and the trials of a recording, must not set the number of positions for all rows. */
function lengthToMeasure(rows: readonly Row[], suite: Suite | undefined, isBare: boolean): number {
  if (suite && isRowCriterion(suite.criterion)) return lengthOf(suite);
  const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return isBare || suite?.criterion === 'random' ? longest : Math.min(longest, DEFAULT_LENGTH);
}

/** A model may outgrow the limit while its suite is recorded, which is no reason to refuse the other figures. */
function pathsToMeasure(
  graph: Model | readonly string[] | undefined,
  { criterion }: AdequacyOptions,
  suite: Suite | undefined,
): Row[] | undefined {
  if (criterion === 'prime-paths') return requirePrimePaths(graph);
  return graph && suite?.criterion === 'prime-paths' ? primePathsOf(graph) : undefined;
}

function summed(parts: readonly Adequacy[]): Adequacy {
  const missing = parts.flatMap((part) => part.missing).sort((a, b) => Number(a.infeasible) - Number(b.infeasible));
  return { ...sumOf(parts), missing: missing.slice(0, MOST_MISSING) };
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
