import { getOrCreate } from '../../model/collections.ts';
import type { Gesture } from '../../model/gestures/index.ts';
import { GESTURE_NAMES, GESTURES } from '../../model/gestures/index.ts';
import type { Heard } from '../../model/gestures/offer.ts';
import type { Realm } from '../protocol.ts';
import { noteListener } from '../time/rendering.ts';
import { wrap } from '../wrap.ts';

/** What a listener says can be done: a gesture, or one of two things that go with gestures. */
export type Sign = Gesture | 'leave' | 'drop';

/** The DOM events of each sign, by their names as React props. */
const SIGNS: [Sign, readonly string[]][] = [
  ...GESTURE_NAMES.map((name): [Sign, readonly string[]] => [name, GESTURES[name].domEvents ?? []]),
  ['leave', ['MouseLeave', 'PointerLeave']],
  ['drop', ['Drop', 'DragOver']],
];
const SIGN_OF_GESTURE = new Map<Heard, Sign>(GESTURE_NAMES.map((name) => [GESTURES[name], name]));

export function signOf(gesture: Heard): Sign {
  const sign = SIGN_OF_GESTURE.get(gesture);
  if (!sign) throw new Error('A gesture asked for the listeners of one that is not registered.');
  return sign;
}

const domName = (prop: string): string => (prop === 'DoubleClick' ? 'dblclick' : prop.toLowerCase());
const HANDLERS = SIGNS.flatMap(([sign, props]) =>
  props.map((prop) => ({ sign, type: domName(prop), property: `on${domName(prop)}`, prop: `on${prop}` })),
);
const TYPES = new Set(HANDLERS.map(({ type }) => type));

export type Listeners = Partial<Record<Sign, unknown[]>>;

const added = new WeakMap<EventTarget, Map<string, Set<unknown>>>();

export function installListeners(realm: Realm): void {
  const { prototype } = realm.EventTarget;
  wrap(prototype, 'addEventListener', (call, self, [type, listener]) => {
    noteListener(String(type));
    if (listener && TYPES.has(type as string)) {
      const byType = getOrCreate(added, self ?? realm, () => new Map<string, Set<unknown>>());
      getOrCreate(byType, type as string, () => new Set<unknown>()).add(listener);
    }
    return call();
  });
  wrap(prototype, 'removeEventListener', (call, self, [type, listener]) => {
    added
      .get(self ?? realm)
      ?.get(type as string)
      ?.delete(listener);
    return call();
  });
}

/** React gives the root of each portal a click handler that does nothing, for the sake of old phones. */
function unlessEmpty(handler: unknown): unknown {
  return handler && /^[^{]*\{\s*\}$/.test(String(handler)) ? undefined : handler;
}

/** The target's own listeners and handlers. */
export function listenersOf(target: EventTarget): Listeners {
  const fields = target as unknown as Record<string, Record<string, unknown> | undefined>;
  const keys = 'nodeType' in target ? Object.keys(target) : [];
  // React listens for everything at its root, and keeps the real handlers in each element's props.
  const props = fields[keys.find((key) => key.startsWith('__reactProps$')) ?? ''];
  const isReactRoot =
    keys.some((key) => key.startsWith('_reactListening')) && (target as Node).nodeType === Node.ELEMENT_NODE;
  const byType = isReactRoot ? undefined : added.get(target);
  const listeners: Listeners = {};
  for (const { sign, type, property, prop } of HANDLERS) {
    const handler = props?.[prop] ?? unlessEmpty(fields[property]);
    const own = byType?.get(type);
    if (handler || own?.size)
      listeners[sign] = [...(listeners[sign] ?? []), ...(handler ? [handler] : []), ...(own ?? [])];
  }
  return listeners;
}
