import { getOrCreate, mapTexts } from '../model/collections.ts';

interface Packed<T> {
  texts: string[];
  /** With the number of each text in its place. */
  data: T;
}

/**
 * JSON that can stand in a script element. Each text is held once: the graphs name an event hundreds of times,
 * and findings share pictures.
 */
export function pack<T>(data: T): string {
  const numbers = new Map<string, string>();
  const numbered = mapTexts(data, (text) => getOrCreate(numbers, text, () => String(numbers.size)));
  const packed: Packed<T> = { texts: [...numbers.keys()], data: numbered };
  return JSON.stringify(packed).replaceAll('<', '\\u003c');
}

export function unpack<T>(json: string): T {
  const { texts, data }: Packed<T> = JSON.parse(json);
  return mapTexts(data, (number) => texts[Number(number)] ?? '');
}
