import type { Adequacy, Measures, MissingTuple } from '../model/adequacy.ts';
import { BitSet } from './bit-set.ts';
import { digitsOf } from './counting.ts';
import { type EventContext, type Requirements, requirementCount, requirementsOf } from './requirements.ts';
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

/** How much of each criterion the rows cover. An event that is not in `events` takes up a position and covers nothing. */
export function measureAdequacy(
  events: readonly string[],
  rows: Iterable<readonly string[]>,
  request: AdequacyRequest,
): Measures {
  const all = [...rows];
  const measure = (criterion: RowCriterion): Adequacy => measureCriterion(events, all, { ...request, criterion });
  // The largest goes first, so that a refusal comes at once.
  const positional = measure('covering-array');
  return {
    't-cover': measure('t-cover'),
    't-plus-cover': measure('t-plus-cover'),
    't-star-cover': measure('t-star-cover'),
    'covering-array': positional,
  };
}

/** With `planned`, only what those rows would cover is required. */
export function measureCriterion(
  events: readonly string[],
  rows: readonly (readonly string[])[],
  request: AdequacyRequest & { criterion: RowCriterion; planned?: readonly (readonly string[])[] },
): Adequacy {
  const names = [...new Set(events)];
  const shape: Shape = { symbols: names.length, strength: request.strength, length: request.length };
  checkShape(shape);
  checkSize(requirementCount('t-cover', shape), 'tuples', shape);
  checkSize(requirementCount(request.criterion, shape), 'requirements to measure', shape);
  const requirements = requirementsOf(request.criterion, shape);
  const encode = rowEncoder(names);

  function metBy(some: readonly (readonly string[])[], among?: BitSet): BitSet {
    const met = new BitSet(requirements.total);
    for (const row of some) {
      requirements.visitMet(encode(row), (id): void => {
        if (!among || among.has(id)) met.add(id);
      });
    }
    return met;
  }
  const wanted = request.planned && metBy(request.planned);
  const met = metBy(rows, wanted);
  const isMissing = (id: number): boolean => !met.has(id) && (!wanted || wanted.has(id));
  return {
    covered: met.size,
    total: wanted?.size ?? requirements.total,
    ...surveyMissing(names, requirements, isMissing, request),
  };
}

function surveyMissing(
  names: readonly string[],
  { contexts, total }: Requirements,
  isMissing: (id: number) => boolean,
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
      if (!isMissing(code * contexts.length + index)) continue;
      const context = contexts[index] as EventContext;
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

function describeMissing(tuple: string[], { consecutive, positions }: EventContext, infeasible: boolean): MissingTuple {
  const where = positions ? { positions: positions.map((position): number => position + 1) } : { consecutive };
  return { events: [...tuple], ...where, infeasible };
}
