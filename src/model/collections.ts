/** The value under the key, which is made and stored first where there is none. */
export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

/** Unlike the library's, it takes objects as keys, and keeps the order of keys that are numbers. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), (): T[] => []).push(item);
  return groups;
}

/** Counts one more of the key, and gives how many came before. */
export function countUp<K>(counts: Map<K, number>, key: K): number {
  const before = counts.get(key) ?? 0;
  counts.set(key, before + 1);
  return before;
}

/** A copy of plain data with each text changed. `change` is also told the text's key. */
export function mapTexts<T>(data: T, change: (text: string, key: string) => string): T {
  return JSON.parse(JSON.stringify(data), (key, value) => (typeof value === 'string' ? change(value, key) : value));
}

/** The first of each list, then the second of each, and so on. */
export function inTurns<T>(lists: readonly (readonly T[])[]): T[] {
  const placed = lists.flatMap((list) => list.map((item, index) => ({ item, index })));
  return placed.sort((a, b) => a.index - b.index).map(({ item }) => item);
}

/** Whether two lists hold the very same items in the same order. */
export function areSame<T>(one: readonly T[], other: readonly T[]): boolean {
  return one === other || (one.length === other.length && one.every((item, index) => item === other[index]));
}
