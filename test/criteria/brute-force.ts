// The paper's definitions, word for word and slowly. Shares no code with src/criteria.
import type { RowCriterion } from '../../src/criteria/index.ts';

export const CRITERIA: RowCriterion[] = ['t-cover', 't-plus-cover', 't-star-cover', 'covering-array'];

type Rows = readonly (readonly string[])[];
export interface Request {
  criterion: RowCriterion;
  strength: number;
  length: number;
}

export function eventNames(count: number) {
  return Array.from({ length: count }, (_, index) => `e${index + 1}`);
}

function positionSets(length: number, size: number): number[][] {
  if (size === 0) return [[]];
  if (size > length) return [];
  return [...positionSets(length - 1, size), ...positionSets(length - 1, size - 1).map((set) => [...set, length])];
}

function tuples(events: readonly string[], size: number): string[][] {
  return size === 0 ? [[]] : tuples(events, size - 1).flatMap((tuple) => events.map((event) => [...tuple, event]));
}

export function isAdjacent(positions: readonly number[]) {
  return positions.every((position, place) => place === 0 || positions[place - 1] === position - 1);
}

function contexts({ criterion, strength, length }: Request) {
  if (criterion === 'covering-array') return positionSets(length, strength).map((positions) => `at ${positions}`);
  return { 't-cover': ['adjacent'], 't-plus-cover': ['apart'], 't-star-cover': ['adjacent', 'apart'] }[criterion];
}

/** All that the criterion asks for, in words such as `e1,e2 apart` and `e1,e2 at 2,4`. */
export function required(events: readonly string[], request: Request) {
  const wanted = contexts(request);
  return tuples(events, request.strength).flatMap((tuple) => wanted.map((context) => `${tuple} ${context}`));
}

export function uncovered(events: readonly string[], rows: Rows, request: Request) {
  const seen = new Set<string>();
  for (const row of rows) {
    for (const positions of positionSets(row.length, request.strength)) {
      const tuple = positions.map((position) => row[position - 1]);
      seen.add(`${tuple} at ${positions}`).add(`${tuple} ${isAdjacent(positions) ? 'adjacent' : 'apart'}`);
    }
  }
  return required(events, request).filter((requirement) => !seen.has(requirement));
}

/** How many requirements each row adds to those before it. */
export function gains(events: readonly string[], rows: Rows, request: Request) {
  const left = (count: number) => uncovered(events, rows.slice(0, count), request).length;
  return rows.map((_, index) => left(index) - left(index + 1));
}
