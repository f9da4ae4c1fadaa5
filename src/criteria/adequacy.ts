import type { Adequacy, Measures, MissingTuple } from '../model/adequacy.ts';
import { BitSet } from './bit-set.ts';
import { digitsOf } from './counting.ts';
import { type EventContext, type Requirements, requirementCount, requirementsOf } from './requirements.ts';
import { checkShape, FOREIGN, type IndexRow, type RowCriterion, rowEncoder, type Shape } from './shape.ts';
import { checkSize } from './size.ts';

export interface AdequacyRequest {
  strength: number;
  length: number;
  /** Whether no test can run these events side by side (`consecutive`), or in order with a gap. */
  isInfeasible?: (tuple: readonly string[], consecutive: boolean) => boolean;
  /** The same for a tuple of a covering array that passes that, at positions which count from 1. */
  isInfeasibleAt?: (tuple: readonly string[], positions: readonly number[]) => boolean;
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

type Rows = readonly (readonly string[])[];

/** With `planned`, only what those rows would cover is required. A tuple inside one of the sets `elsewhere` is not. */
export function measureCriterion(
  events: readonly string[],
  rows: Rows,
  request: AdequacyRequest & { criterion: RowCriterion; planned?: Rows; elsewhere?: Rows },
): Adequacy {
  const names = [...new Set(events)];
  const shape: Shape = { symbols: names.length, strength: request.strength, length: request.length };
  checkShape(shape);
  checkSize(requirementCount('t-cover', shape), 'tuples', shape);
  checkSize(requirementCount(request.criterion, shape), 'requirements to measure', shape);
  const requirements = requirementsOf(request.criterion, shape);
  const encode = rowEncoder(names);

  const shared = tuplesInside((request.elsewhere ?? []).map(encode), shape);
  const contexts = requirements.contexts.length;
  const isOwn = (id: number): boolean => shared.size === 0 || !shared.has(Math.floor(id / contexts));

  function metBy(some: Rows, among?: BitSet): BitSet {
    const met = new BitSet(requirements.total);
    for (const row of some) {
      requirements.visitMet(encode(row), (id): void => {
        if (among ? among.has(id) : isOwn(id)) met.add(id);
      });
    }
    return met;
  }
  const wanted = request.planned && metBy(request.planned);
  const met = metBy(rows, wanted);
  const isMissing = (id: number): boolean => !met.has(id) && (wanted ? wanted.has(id) : isOwn(id));
  return {
    covered: met.size,
    total: wanted?.size ?? requirements.total - shared.size * contexts,
    ...surveyMissing(names, requirements, isMissing, request),
  };
}

/** The codes of the tuples whose events are all in one of the sets. */
function tuplesInside(sets: readonly IndexRow[], { symbols, strength }: Shape): BitSet {
  const inside = new BitSet(symbols ** strength);
  for (const set of sets) {
    const members = set.filter((symbol): boolean => symbol !== FOREIGN);
    let codes = [0];
    for (let place = 0; place < strength; place++)
      codes = codes.flatMap((code): number[] => members.map((symbol): number => code * symbols + symbol));
    for (const code of codes) inside.add(code);
  }
  return inside;
}

function surveyMissing(
  names: readonly string[],
  { contexts, total }: Requirements,
  isMissing: (id: number) => boolean,
  { strength, isInfeasible, isInfeasibleAt, listMissing = 0 }: AdequacyRequest,
): Pick<Adequacy, 'infeasible' | 'missing'> {
  const notRun: MissingTuple[] = [];
  const ruledOut: MissingTuple[] = [];
  const places = contexts.map(({ positions }) => positions?.map((position): number => position + 1));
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
      verdicts[kind] ??= isInfeasible?.(tuple, context.consecutive) ?? false;
      const positions = places[index];
      const verdict = verdicts[kind] || (positions !== undefined && isInfeasibleAt?.(tuple, positions) === true);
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
