import { getOrCreate, mapTexts } from '../model/collections.ts';

interface Packed<T> {
  texts: string[];
  /** With the number of each text in its place. */
  subject: T;
}

/**
 * JSON that can stand in a script element. Each text is held once: the graphs name an event hundreds of times,
 * and findings share pictures.
 */
export function pack<T>(subject: T): string {
  const numbers = new Map<string, string>();
  const numbered = mapTexts(subject, (text) => getOrCreate(numbers, text, () => String(numbers.size)));
  const packed: Packed<T> = { texts: [...numbers.keys()], subject: numbered };
  return JSON.stringify(packed).replaceAll('<', '\\u003c');
}

export function unpack<T>(json: string): T {
  const { texts, subject }: Packed<T> = JSON.parse(json);
  return mapTexts(subject, (number) => texts[Number(number)] ?? '');
}
