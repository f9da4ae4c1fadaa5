import { differenceBy } from 'es-toolkit/array';
import { DEFAULT_PLAN } from '../../../replayer/plan/default-plan.ts';
import { tableRows } from '../../../replayer/plan/inputs/table-rows.ts';
import { fixedRows, type Strategy } from '../../../replayer/plan/strategy.ts';
import { resolved, suiteStrategy } from '../../../replayer/plan/suite-plan.ts';
import { asksForCriterion, type Options, type ShardOptions, type SuiteOptions } from '../../config/options.ts';
import type { Guidance } from '../../config/schema.ts';
import { GuiripError } from '../../model/errors.ts';
import { eventOf } from '../../model/fields.ts';
import type { Model, SkippedEvent } from '../../model/gui.ts';
import { LOAD_STEPS, shareOf, WHOLE } from '../../model/shard.ts';
import type { Row, Suite } from '../../model/suite.ts';
import { generate } from '../generate.ts';
import type { Job } from './job.ts';

export interface RecordingRequest extends Options, SuiteOptions, ShardOptions {
  suite?: Suite;
}

/** With no suite and no criterion, a run chooses its tests as it goes. */
export function isSearch(request: RecordingRequest): boolean {
  return !request.suite && !asksForCriterion(request);
}

/** What a run records once it has a model. */
export interface RunPlan {
  strategies: Strategy[];
  /** The suite that was given or asked for. Without one, the plan grows as it runs. */
  suite: Suite | undefined;
  tables: Row[];
  /** Maps the number of a test in this shard to its number among the tests of all shards. */
  turnOf(begun: number): number;
  isIdleShard: boolean;
  /** The user's rows that name an event which was not found. */
  unknown: SkippedEvent[];
}

/** `written` has rows of the user's that are to run before the default plan. */
export function planRun(job: Job, model: Model, options: RecordingRequest, written: readonly Row[]): RunPlan {
  const given = options.suite ?? (asksForCriterion(options) ? generate(model, options) : undefined);
  const whole = given && resolved(given, model, job.config);
  // The user's own tables run first, whatever the suite is.
  const formRows = job.formSpecs.flatMap((formSpec) => tableRows(formSpec, model, job.config));
  const allTables = differenceBy(formRows, whole?.rows ?? [], String);
  const rows = [...allTables, ...(whole?.rows ?? [])];
  const positions = shareOf(costsOf(rows, model), options.shard ?? WHOLE);
  const own = new Set(positions);
  const tables = allTables.filter((_, index) => own.has(index));
  const suite = whole && { ...whole, rows: whole.rows.filter((_, index) => own.has(allTables.length + index)) };
  const meanings = written.map((row) => meaningOf(row, model, job.config));
  return {
    unknown: meanings.filter((one) => 'reason' in one),
    strategies: [
      fixedRows(
        'written',
        meanings.flatMap((one) => ('rows' in one ? one.rows : [])),
      ),
      fixedRows('tables', tables),
      ...(suite ? [suiteStrategy(suite, model)] : DEFAULT_PLAN),
    ],
    suite,
    tables,
    turnOf: turnsAmong(rows.length, positions),
    isIdleShard: positions.length === 0 && rows.length > 0,
  };
}

/** Tests that follow the shard's rows come after the rows of all shards. */
function turnsAmong(rows: number, positions: readonly number[]): RunPlan['turnOf'] {
  return (begun) => positions[begun] ?? rows + begun - positions.length;
}

/** The stored suite may be of another app, or name an event that the budget did not reach. Neither stops a check. */
export function meaningOf(row: Row, model: Model, config: Guidance): Suite | SkippedEvent {
  try {
    return resolved({ rows: [row] }, model, config);
  } catch (error) {
    if (!(error instanceof GuiripError)) throw error;
    return { event: row.join(', '), reason: 'a name in this row of the suite fits no event, or several' };
  }
}

/** An event costs the steps of the way to it too. */
function costsOf(rows: readonly Row[], { events }: Model): number[] {
  const ways = new Map(events.map(({ id, path }) => [id, path.length]));
  return rows.map((row) => row.reduce((sum, item) => sum + 1 + (ways.get(eventOf(item)) ?? 0), LOAD_STEPS));
}
