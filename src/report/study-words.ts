import type { Study } from '../model/study.ts';
import { counted } from '../model/text.ts';
import { foundBy } from '../study/chances.ts';

export interface ShownStudy extends Omit<Study, 'matrix' | 'coverMatrix'> {
  target: string;
  summary: string;
}

export function poolInWords({ matrix }: Study): string {
  const { tests, faults } = matrix;
  const events = tests.reduce((total, { ran }) => total + ran.length, 0);
  const found = foundBy(tests, matrix).length;
  return `The pool of ${counted(tests.length, 'test')} and ${counted(events, 'event')} found ${found} of ${counted(faults.length, 'fault')}.`;
}

export function sourceInWords(paper: string | undefined): string {
  return paper === undefined ? "On guirip's own ways to choose tests" : `After ${paper}`;
}
