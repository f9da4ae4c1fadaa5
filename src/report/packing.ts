import { getOrCreate, mapTexts } from '../model/collections.ts';
import type { Subject } from './subject.ts';

interface Packed {
  texts: string[];
  /** With the number of each text in its place. */
  subject: Subject;
}

/**
 * JSON that can stand in a script element. Each text is held once: the graphs name an event hundreds of times,
 * and findings share pictures.
 */
export function pack(subject: Subject): string {
  const numbers = new Map<string, string>();
  const numbered = mapTexts(subject, (text) => getOrCreate(numbers, text, () => String(numbers.size)));
  const packed: Packed = { texts: [...numbers.keys()], subject: numbered };
  return JSON.stringify(packed).replaceAll('<', '\\u003c');
}

export function unpack(json: string): Subject {
  const { texts, subject }: Packed = JSON.parse(json);
  return mapTexts(subject, (number) => texts[Number(number)] ?? '');
}
