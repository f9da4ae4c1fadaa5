import type { Position, SourceFile, SourceRange } from '../model/mutant.ts';

/** Where a stretch of a script, given in offsets, was written. Nothing where it is to be left alone. */
export type Locate = (start: number, end: number) => SourceRange | undefined;

export const LINE_BREAK = /\r\n?|\n/g;

/** Gives a function from an offset in the text to its line and column. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0, ...Array.from(text.matchAll(LINE_BREAK), (match) => match.index + match[0].length)];
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

export function placesIn({ path, text }: SourceFile): (start: number, end: number) => SourceRange {
  const positionOf = positionsIn(text);
  return (start, end) => ({ file: path, start: positionOf(start), end: positionOf(end) });
}
