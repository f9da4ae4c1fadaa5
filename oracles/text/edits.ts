import { withoutTypedWords } from '../../src/model/template.ts';
import { tokenize } from './tokens.ts';

const NUMBER = /-?\d+(?:,\d{3})*(?:\.\d+)?/g;
const TYPED_MARK = '…';
/** What a bug leaves where a value should be. */
const NO_VALUE = /^(?:undefined|null|NaN|Infinity|None|object)$/;
/** Rounded amounts hide the exact rate, so rates are compared in bands of this relative width. */
const RATE_BAND = 0.04;

/** What turns one text into another. */
export interface Edit {
  /** The words and signs that only the first text has, and those that only the second has. */
  removed: string[];
  added: string[];
  /** The numbers that differ, each with its replacement. NaN stands for one that is not there. */
  numbers: [number, number][];
}

export function editOf(from: string, to: string): Edit {
  const [before, after] = [wordsOf(from), wordsOf(to)];
  const [old, fresh] = [numbersOf(from), numbersOf(to)];
  const pairs = Array.from({ length: Math.max(old.length, fresh.length) }, (_, index): [number, number] => [
    old[index] ?? Number.NaN,
    fresh[index] ?? Number.NaN,
  ]);
  return {
    removed: surplus(before, after),
    added: surplus(after, before),
    numbers: pairs.filter(([one, other]) => one !== other),
  };
}

/** Whether the app's own words changed, and none of the data among them. */
export function isRewording({ removed, added, numbers }: Edit): boolean {
  const words = [...removed, ...added];
  return numbers.length === 0 && words.length > 0 && !words.some((word) => word === TYPED_MARK || NO_VALUE.test(word));
}

/** Equal for edits that swap the same words. Gives nothing where no word changed. */
export function wordPatternOf({ removed, added, numbers }: Edit): string | undefined {
  return removed.length + added.length > 0 ? JSON.stringify([removed, added, numbers.length > 0]) : undefined;
}

/** Edits have one of these in common if they put a number off by the same amount or the same rate. */
export function numberPatternsOf({ numbers: [first] }: Edit): string[] {
  if (!first || first.some(Number.isNaN)) return [];
  const [from, to] = first;
  const amount = `by ${(to - from).toPrecision(9)}`;
  if (from === 0) return [amount];
  const rate = to / from - 1;
  const band = Math.floor(Math.log(Math.abs(rate)) / RATE_BAND);
  return [amount, ...[band, band + 1].map((one) => `rate ${Math.sign(rate)} ${one}`)];
}

function numbersOf(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((digits) => Number(digits.replaceAll(',', '')));
}

function wordsOf(text: string): string[] {
  const tokens = tokenize(withoutTypedWords(text).replace(NUMBER, ' '));
  return tokens.flatMap(({ lead, text: word }) => [...lead.replace(/\s/g, ''), ...(word ? [word] : [])]);
}

/** The words that occur more often among `words` than among `others`. */
function surplus(words: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) - 1);
  return [...counts].flatMap(([word, count]) => (count > 0 ? word : [])).sort();
}
