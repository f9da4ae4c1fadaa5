import { BitSet } from './bit-set.ts';
import { digitsOf } from './counting.ts';
import { type Context, type Requirements, requirementCount, requirementsOf } from './requirements.ts';
import { checkShape, type RowCriterion, rowEncoder, type Shape } from './shape.ts';
import { checkSize } from './size.ts';

export interface AdequacyRequest {
  strength: number;
  length: number;
  /** Whether no test can run these events side by side (`consecutive`), or in order with a gap. */
  isInfeasible?: (tuple: readonly string[], consecutive: boolean) => boolean;
  /** How many uncovered requirements to list for each criterion. */
  listMissing?: number;
}

export interface MissingTuple {
  events: string[];
  consecutive?: boolean;
  /** For a covering array: where the events belong, counted from 1. */
  positions?: number[];
  infeasible: boolean;
}

export interface Adequacy {
  covered: number;
  total: number;
  /** How many of the uncovered requirements `isInfeasible` rules out. */
  infeasible: number;
  /** Feasible ones first. */
  missing: MissingTuple[];
}

/** How much of each criterion the rows cover. An event that is not in `events` takes up a position and covers nothing. */
export function measureAdequacy(
  events: readonly string[],
  rows: Iterable<readonly string[]>,
  request: AdequacyRequest,
): Record<RowCriterion, Adequacy> {
  const names = [...new Set(events)];
  const shape: Shape = { symbols: names.length, strength: request.strength, length: request.length };
  checkShape(shape);
  checkSize(requirementCount('t-cover', shape), 'tuples', shape);
  checkSize(requirementCount('covering-array', shape), 'requirements to measure', shape);
  const encoded = Array.from(rows, rowEncoder(names));

  function measure(criterion: RowCriterion): Adequacy {
    const requirements = requirementsOf(criterion, shape);
    const met = new BitSet(requirements.total);
    for (const row of encoded) requirements.visitMet(row, (id): void => met.add(id));
    return { covered: met.size, total: requirements.total, ...surveyMissing(names, requirements, met, request) };
  }
  return {
    't-cover': measure('t-cover'),
    't-plus-cover': measure('t-plus-cover'),
    't-star-cover': measure('t-star-cover'),
    'covering-array': measure('covering-array'),
  };
}

function surveyMissing(
  names: readonly string[],
  { contexts, total }: Requirements,
  met: BitSet,
  { strength, isInfeasible, listMissing = 0 }: AdequacyRequest,
): Pick<Adequacy, 'infeasible' | 'missing'> {
  const notRun: MissingTuple[] = [];
  const ruledOut: MissingTuple[] = [];
  let infeasible = 0;
  for (let code = 0; code * contexts.length < total && (isInfeasible || notRun.length < listMissing); code++) {
    // A covering array has many contexts to a tuple, and the predicate tells only two kinds apart.
    const verdicts: (boolean | undefined)[] = [undefined, undefined];
    let tuple: string[] | undefined;
    for (let index = 0; index < contexts.length; index++) {
      if (met.has(code * contexts.length + index)) continue;
      const context = contexts[index] as Context;
      const kind = context.consecutive ? 1 : 0;
      tuple ??= digitsOf(code, names.length, strength).map((symbol): string => names[symbol] as string);
      const verdict = verdicts[kind] ?? isInfeasible?.(tuple, context.consecutive) ?? false;
      verdicts[kind] = verdict;
      if (verdict) infeasible++;
      const list = verdict ? ruledOut : notRun;
      if (list.length < listMissing) list.push(describeMissing(tuple, context, verdict));
    }
  }
  return { infeasible, missing: [...notRun, ...ruledOut].slice(0, listMissing) };
}

function describeMissing(tuple: string[], { consecutive, positions }: Context, infeasible: boolean): MissingTuple {
  const where = positions ? { positions: positions.map((position): number => position + 1) } : { consecutive };
  return { events: [...tuple], ...where, infeasible };
}
