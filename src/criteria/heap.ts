/** A binary heap that gives back first the item that precedes all others. */
export class Heap<T> {
  private readonly items: T[] = [];
  private readonly precedes: (one: T, other: T) => boolean;

  constructor(precedes: (one: T, other: T) => boolean) {
    this.precedes = precedes;
  }

  push(item: T): void {
    const { items } = this;
    let hole = items.length;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (!this.precedes(item, items[parent] as T)) break;
      items[hole] = items[parent] as T;
      hole = parent;
    }
    items[hole] = item;
  }

  pop(): T | undefined {
    const { items } = this;
    const first = items[0];
    const sinking = items.pop() as T;
    if (items.length === 0) return first;
    let hole = 0;
    for (let child = 1; child < items.length; child = 2 * hole + 1) {
      if (child + 1 < items.length && this.precedes(items[child + 1] as T, items[child] as T)) child++;
      if (!this.precedes(items[child] as T, sinking)) break;
      items[hole] = items[child] as T;
      hole = child;
    }
    items[hole] = sinking;
    return first;
  }
}
