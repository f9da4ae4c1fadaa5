import { GuiripError } from '../model/errors.ts';
import { ROW_CRITERIA } from '../model/suite.ts';

export type RowCriterion = (typeof ROW_CRITERIA)[number];

export function isRowCriterion(name: string | undefined): name is RowCriterion {
  return ROW_CRITERIA.some((criterion) => criterion === name);
}

export type SearchEffort = 'quick' | 'full';

/** Inside this folder an event is a symbol: its index in the list of events. */
export type IndexRow = number[];

/** An event that takes up a position and covers nothing. */
export const FOREIGN = -1;

/** What the literature calls v, t and k. */
export interface Shape {
  readonly symbols: number;
  readonly strength: number;
  readonly length: number;
}

export function checkShape({ strength, length }: Shape): void {
  checkCount('strength', strength);
  checkCount('length', length);
  if (strength > length) {
    throw new GuiripError(
      'bad-option',
      `A row of length ${length} cannot hold the ${strength} events of strength ${strength}. Raise the length or lower the strength.`,
    );
  }
}

/** Coverage of any shape can be measured, but not every shape can be covered. */
export function checkCoverable(criterion: RowCriterion, shape: Shape): void {
  checkShape(shape);
  if (!Number.isSafeInteger(shape.symbols) || shape.symbols < 1) {
    throw new GuiripError('bad-option', 'There are no events to make rows from. Give at least one.');
  }
  if (criterion !== 't-plus-cover' && criterion !== 't-star-cover') return;
  if (shape.strength === 1) {
    throw new GuiripError(
      'bad-option',
      `A ${criterion} needs a gap between events, and strength 1 has only one event. Raise the strength or use t-cover.`,
    );
  }
  if (shape.strength === shape.length) {
    throw new GuiripError(
      'bad-option',
      `A ${criterion} needs a gap between events, and strength ${shape.strength} fills a row of length ${shape.length}. Raise the length or use t-cover.`,
    );
  }
}

function checkCount(name: string, value: number): void {
  if (Number.isSafeInteger(value) && value >= 1) return;
  throw new GuiripError('bad-option', `The ${name} is ${value}. Give a whole number of at least 1.`);
}

/** Gives a function that turns rows of names into rows of symbols. The names must be distinct. */
export function rowEncoder(events: readonly string[]): (row: readonly string[]) => IndexRow {
  const symbols = new Map(events.map((event, symbol): [string, number] => [event, symbol]));
  return (row: readonly string[]): IndexRow => row.map((event): number => symbols.get(event) ?? FOREIGN);
}
