import { isEqual } from 'es-toolkit/predicate';
import type { Row } from '../model/suite.ts';
import type { RowLog } from './row-log.ts';

/** How often the events that came between those of a tuple are moved before it. */
const MOST_MOVES = 2;

/** By position, an event or nothing yet. */
type Slots = (string | undefined)[];

/**
 * The next row to try for events side by side, or none if all have failed. First come the events alone. Where
 * recording put enabling events between them, the next row has those in front: `Bold, Paste`, then `Copy, Bold, Paste`.
 */
export function adjacentTrial(tuple: Row, log: RowLog): Row | undefined {
  let setup: Row = [];
  let moved: Row = [];
  for (let moves = 0; moves <= MOST_MOVES; moves++) {
    const row = [...setup, ...tuple];
    const outcomes = log.along(row).slice(setup.length);
    if (outcomes.length < tuple.length) return row;
    const failed = outcomes.findIndex(({ ran }): boolean => !ran);
    // A part that fails by itself is judged by itself, since it may have run elsewhere.
    if (failed >= 0) return moves === 0 && failed < tuple.length - 1 ? row : undefined;
    const [before = [], ...gaps] = outcomes.map(({ inserted }): Row => inserted);
    const between = gaps.flat();
    if (between.length === 0) return row;
    if (isEqual(between, moved)) return undefined;
    [setup, moved] = [[...setup, ...before, ...between], between];
  }
  return undefined;
}

/**
 * The next row to try for events at positions that count from 1, or none if all have failed. The enabling events that
 * shifted an earlier try take free positions, and the first of the fillers that runs takes the rest.
 */
export function positionalTrial(tuple: Row, positions: readonly number[], fillers: Row, log: RowLog): Row | undefined {
  const slots = slotsOf(tuple, positions);
  for (let choice = 0; choice < fillers.length; ) {
    const row = slots.map((event): string => event ?? (fillers[choice] as string));
    const outcomes = log.along(row);
    const index = outcomes.findIndex(({ ran, inserted }): boolean => !ran || inserted.length > 0);
    const outcome = outcomes[index];
    if (!outcome) return row;
    if (slots[index] !== undefined) {
      if (!outcome.ran || !placeBefore(index, outcome.inserted, slots, positions)) return undefined;
    } else if (outcome.ran) slots[index] = outcome.inserted[0];
    else choice++;
  }
  return undefined;
}

/** The tuple with what its events need from a clean start, as far as there are free positions for that. */
export function withEnablers(
  tuple: Row,
  positions: readonly number[],
  log: RowLog,
): { events: string[]; positions: number[] } {
  const slots = slotsOf(tuple, positions);
  for (const [index, event] of tuple.entries())
    placeBefore((positions[index] as number) - 1, log.along([event])[0]?.inserted ?? [], slots, positions);
  return {
    events: slots.filter((event) => event !== undefined),
    positions: slots.flatMap((event, index): number[] => (event === undefined ? [] : [index + 1])),
  };
}

function slotsOf(tuple: Row, positions: readonly number[]): Slots {
  const slots: Slots = new Array(positions.at(-1)).fill(undefined);
  for (const [index, position] of positions.entries()) slots[position - 1] = tuple[index];
  return slots;
}

/** Puts the events into the last free positions before the index, if there are enough. Those put there earlier move up. */
function placeBefore(index: number, events: Row, slots: Slots, positions: readonly number[]): boolean {
  const free = [...slots.keys()].filter((slot): boolean => slot < index && !positions.includes(slot + 1));
  if (free.filter((slot): boolean => slots[slot] === undefined).length < events.length) return false;
  for (const event of events) {
    let moving: string | undefined = event;
    for (const slot of free.toReversed()) if (moving !== undefined) [slots[slot], moving] = [moving, slots[slot]];
  }
  return true;
}
