import { DEFAULT_PLAN } from '../../replayer/plan/default-plan.ts';
import { combinableGraph, eventRows, smokeRows } from '../../replayer/plan/event-rows.ts';
import { goalsFor, rowsFor } from '../../replayer/plan/goals.ts';
import { primePathRows, requirePrimePaths } from '../../replayer/plan/prime-paths.ts';
import { rowsOf } from '../../replayer/plan/strategy.ts';
import { checkNames, guided } from '../../ripper/graph/guidance.ts';
import { asksForCriterion, type Options, type SuiteOptions } from '../config/options.ts';
import { generateRows } from '../criteria/index.ts';
import type { Model } from '../model/gui.ts';
import type { Row, Suite } from '../model/suite.ts';
import { DEFAULT_LENGTH, DEFAULT_STRENGTH } from '../model/suite.ts';
import { configOf } from './run/settings.ts';

type SuiteRequest = Required<SuiteOptions> & { seed: number };

/** Abstract rows for a model, or over a bare list of events. */
export function generate(source: Model | readonly string[], options: Options & SuiteOptions = {}): Suite {
  const config = configOf(options);
  const { criterion = 'covering-array', strength = DEFAULT_STRENGTH, length = DEFAULT_LENGTH } = options;
  const request = { criterion, strength, length, seed: config.seed };
  if (!('events' in source)) return { criterion, strength, rows: rowsOverEvents(source, request) };
  checkNames(source, config);
  const model = guided(source, config);
  if (asksForCriterion(options)) return { criterion, strength, rows: rowsOverModel(model, request) };
  return { rows: rowsOf(DEFAULT_PLAN, { model: () => model, length, config }) };
}

function rowsOverEvents(events: readonly string[], { criterion, ...request }: SuiteRequest): Row[] {
  if (criterion === 'events') return events.map((event) => [event]);
  if (criterion === 'smoke') return events.flatMap((first) => events.map((second) => [first, second]));
  if (criterion === 'prime-paths') return requirePrimePaths(events);
  return generateRows(events, { criterion, ...request });
}

function rowsOverModel(model: Model, { criterion, seed, ...shape }: SuiteRequest): Row[] {
  if (criterion === 'events') return eventRows(model.events, 0);
  if (criterion === 'smoke') return smokeRows(model);
  if (criterion === 'prime-paths') return primePathRows(model);
  if (criterion !== 'random') return rowsFor(goalsFor(model, { criterion, ...shape }), seed);
  const follows = combinableGraph(model);
  return generateRows([...follows.keys()], { criterion, seed, ...shape }, follows);
}
