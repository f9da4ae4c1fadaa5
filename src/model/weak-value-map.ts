/** Forgets an entry once nothing else holds its value. */
export class WeakValueMap<K, V extends object> {
  private readonly references = new Map<K, WeakRef<V>>();
  private readonly registry = new FinalizationRegistry((key: K) => this.get(key) ?? this.references.delete(key));

  get(key: K): V | undefined {
    return this.references.get(key)?.deref();
  }

  set(key: K, value: V): void {
    this.references.set(key, new WeakRef(value));
    this.registry.register(value, key);
  }

  clear(): void {
    this.references.clear();
  }
}
