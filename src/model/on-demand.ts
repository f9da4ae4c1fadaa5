import { getOrCreate } from './collections.ts';
import type { Trace } from './suite.ts';

/** The large part of a trace. */
export type Observed = Pick<Trace, 'observations' | 'replies'>;

const readers = new WeakMap<object, () => Observed>();

/** They are enumerable, so a copy or a comparison sees plain data. Assigning to one makes the trace plain data again. */
function accessorOf(key: keyof Observed): PropertyDescriptor {
  return {
    enumerable: true,
    configurable: true,
    get(this: Trace): unknown {
      return readers.get(this)?.()[key];
    },
    set(this: Trace, given: unknown): void {
      for (const [name, value] of Object.entries({ ...readers.get(this)?.(), [key]: given }))
        Object.defineProperty(this, name, { value, writable: true });
      readers.delete(this);
    },
  };
}

const ACCESSORS = { observations: accessorOf('observations'), replies: accessorOf('replies') };

/** From now on the trace holds no states or replies, and calls `read` whenever they are asked for. */
export function readOnDemand<T extends object>(trace: T, hasReplies: boolean, read: () => Observed): T & Observed {
  readers.set(trace, read);
  Object.defineProperty(trace, 'observations', ACCESSORS.observations);
  if (hasReplies) Object.defineProperty(trace, 'replies', ACCESSORS.replies);
  return trace as T & Observed;
}

export function isReadOnDemand(trace: Trace): boolean {
  return readers.has(trace);
}

/** For a small fact that each checkpoint asks of all tests: a trace is read for it only once. */
export function remembered<T>(factOf: (trace: Trace) => T): (trace: Trace) => T {
  const facts = new WeakMap<() => Observed, T>();
  return (trace): T => {
    const read = readers.get(trace);
    return read ? getOrCreate(facts, read, () => factOf(trace)) : factOf(trace);
  };
}
