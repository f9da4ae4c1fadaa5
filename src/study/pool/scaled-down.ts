import { groupBy } from '../../model/collections.ts';
import { ROW_LENGTH, type Wish } from './suites.ts';
import { WALKS } from './walks.ts';

export function walkNotes(walks: number, events: number, length: number): string[] {
  const notes = ['The tests of each length are the starts of the same walks; the paper drew each length afresh.'];
  if (walks < events) notes.push(`Only ${walks} of the ${events} events start a walk.`);
  else if (walks < events * WALKS.perEvent) {
    notes.push(`Each event starts ${walks / events} of the paper's ${WALKS.perEvent} tests of each length.`);
  }
  if (length < WALKS.longest) notes.push(`The longest walk has ${length} events, not ${WALKS.longest}.`);
  return notes;
}

export function smokeNotes(kept: number, all: number): string[] {
  return kept < all ? [`The smoke suite is a random ${kept} of its ${all} tests.`] : [];
}

export function suiteNotes(wishes: readonly Wish[], granted: ReadonlyMap<Wish, number>): string[] {
  const shortened = [...granted]
    .filter(([, length]) => length < ROW_LENGTH)
    .map(
      ([{ scope }, length]) =>
        `The covering array over ${scope.group ?? 'all events'} has rows of ${length} events, not ${ROW_LENGTH}.`,
    );
  const leftOut = [...groupBy(wishes, ({ strength }) => strength)].flatMap(([strength, ofStrength]) => {
    if (ofStrength.every((wish) => granted.has(wish))) return [];
    if (!ofStrength.some((wish) => granted.has(wish))) return [`No suite of strength ${strength} fits.`];
    const counts = [...groupBy(ofStrength, ({ criterion }) => criterion)].map(
      ([criterion, some]) => `${some.filter((wish) => granted.has(wish)).length} of ${some.length} for ${criterion}`,
    );
    return [
      `Of the suites of strength ${strength}, over all events and over each group, these fit: ${counts.join(', ')}.`,
    ];
  });
  return [...shortened, ...leftOut];
}
