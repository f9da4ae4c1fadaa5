import type { Study } from '../model/study.ts';
import { counted } from './words.ts';

export interface ShownStudy extends Omit<Study, 'matrix'> {
  target: string;
  summary: string;
}

export function poolInWords({ matrix: { tests, faults } }: Study): string {
  const events = tests.reduce((total, { ran }) => total + ran.length, 0);
  const found = faults.filter(({ id }) => tests.some(({ killed }) => Object.hasOwn(killed, id))).length;
  return `The pool of ${counted(tests.length, 'test')} and ${counted(events, 'event')} found ${found} of ${counted(faults.length, 'fault')}.`;
}

export function sourceInWords(paper: string | undefined): string {
  return paper === undefined ? "On guirip's own ways to choose tests" : `After ${paper}`;
}
