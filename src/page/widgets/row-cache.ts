import { getOrCreate } from '../../model/collections.ts';

const FEW = 100;

/** Works through a list row by row, and takes over the last list's results for each row whose items are all still there. */
export class RowCache<T, R> {
  private items: readonly T[] = [];
  private results: readonly R[] = [];

  /** Items with no row make one of their own. */
  constructor(private readonly rowOf: (item: T) => Element | undefined) {}

  /** `compute` gives one result for each item of a row. */
  map(items: readonly T[], compute: (row: T[]) => R[]): readonly R[] {
    const results = new Array<R>(items.length);
    const changed = this.takeOver(items, results);
    const rows = new Map<Element | undefined, number[]>();
    for (let index = 0; index < items.length; index++) {
      const row = this.rowOf(items[index] as T);
      if (changed.has(row)) getOrCreate(rows, row, () => []).push(index);
    }
    for (const indexes of rows.values())
      for (const [place, result] of compute(indexes.map((index) => items[index] as T)).entries())
        results[indexes[place] as number] = result;
    [this.items, this.results] = [items, results];
    return results;
  }

  /** Fills in the results of the items that stay, and gives the rows that have gained or lost one. */
  private takeOver(items: readonly T[], results: R[]): Set<Element | undefined> {
    const last = this.items;
    const changed = new Set<Element | undefined>();
    let [next, misses] = [0, 0];
    let indexes: Map<T, number> | undefined;
    // A few searches cost less than an index of the whole list.
    const find = (item: T): number => {
      if (++misses > FEW) indexes ??= new Map(last.map((one, index) => [one, index]));
      return indexes ? (indexes.get(item) ?? -1) : last.indexOf(item, next);
    };
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as T;
      const found = item === last[next] ? next : find(item);
      if (found < next) changed.add(this.rowOf(item));
      else {
        while (next < found) changed.add(this.rowOf(last[next++] as T));
        results[index] = this.results[next++] as R;
      }
    }
    while (next < last.length) changed.add(this.rowOf(last[next++] as T));
    return changed;
  }
}
