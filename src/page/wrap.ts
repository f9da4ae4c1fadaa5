type Returned<F> = F extends (...parameters: never[]) => infer R ? R : never;

/** Puts `around` in a method's place. A proxy keeps its name, its length and its look of native code. */
export function wrap<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  around: (call: () => Returned<T[K]>, self: T, parameters: unknown[]) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  owner[name] = new Proxy(original, {
    apply: (target, self, parameters): unknown =>
      around(() => Reflect.apply(target, self, parameters), self, parameters),
  });
}

/** Puts `around` in the place of one of the realm's constructors. */
export function wrapConstructor<T extends object>(
  realm: T,
  name: keyof T,
  around: (construct: () => object, parameters: unknown[]) => object,
): void {
  const original = realm[name];
  if (typeof original !== 'function') return;
  realm[name] = new Proxy(original, {
    construct: (target, parameters, newTarget): object =>
      around(() => Reflect.construct(target, parameters, newTarget), parameters),
  });
}

/** Tells `created` of every new instance of one of the realm's classes, before the app gets it. */
export function onConstruct<T extends object, K extends keyof T>(
  realm: T,
  name: K,
  created: (instance: T[K] extends new (...parameters: never[]) => infer I ? I : never, parameters: unknown[]) => void,
): void {
  wrapConstructor(realm, name, (construct, parameters) => {
    const instance = construct();
    created(instance as Parameters<typeof created>[0], parameters);
    return instance;
  });
}

/** Tells `used` of each object on which a property is read, or set. */
export function onAccess<T extends object>(
  owner: T,
  name: keyof T,
  kind: 'get' | 'set',
  used: (self: T) => void,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  wrap(descriptor, kind, (call, self) => {
    used(self as T);
    return call();
  });
  if (descriptor[kind]) Object.defineProperty(owner, name, descriptor);
}
