import type { Tolerance } from '../../src/model/state.ts';

export const EXACT: Tolerance = { absolute: 0, relative: 0 };

/** A dash after a letter or digit joins two things, and is no sign. */
const NUMBER = /(?:(?<!\w)-)?\d+(?:,\d{3})*(?:\.\d+)?/g;
/** In binary, 1.1 - 1 is a little more than 0.1. */
const ROUNDING = 1 + 1e-9;

/** Whether two texts differ only in numbers that are near enough. */
export function areClose(expected: string, actual: string, tolerance: Tolerance): boolean {
  if (tolerance.absolute === 0 && tolerance.relative === 0) return false;
  if (expected.replace(NUMBER, '\0') !== actual.replace(NUMBER, '\0')) return false;
  const others = numbersIn(actual);
  return numbersIn(expected).every((number, index) => isNear(number, others[index] ?? Number.NaN, tolerance));
}

export function isNear(expected: number, actual: number, { absolute, relative }: Tolerance): boolean {
  return Math.abs(expected - actual) <= Math.max(absolute, relative * Math.abs(expected)) * ROUNDING;
}

function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => Number(number.replaceAll(',', '')));
}
