/** A cache that forgets only when it is trimmed, and then only what has not been used since the last time. */
export class Recent<K, V> {
  private newer = new Map<K, V>();
  private older = new Map<K, V>();

  constructor(private readonly most: number) {}

  get(key: K): V | undefined {
    const value = this.newer.get(key);
    if (value !== undefined) return value;
    const old = this.older.get(key);
    if (old !== undefined) this.newer.set(key, old);
    return old;
  }

  set(key: K, value: V): void {
    this.newer.set(key, value);
  }

  trim(): void {
    if (this.newer.size >= this.most) [this.older, this.newer] = [this.newer, new Map()];
  }
}
