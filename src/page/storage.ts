import { templateOf } from '../model/template.ts';
import type { PageSettings, Realm } from './protocol.ts';
import { wrap } from './wrap.ts';

let last = new Map<string, string>();
const databases = new Set<string>();

export function installStorage(realm: Realm): void {
  wrap(realm.IDBDatabase.prototype, 'transaction', (call, database, [, mode]) => {
    if (mode === 'readwrite') databases.add(`database ${database.name}`);
    return call();
  });
}

/** A popup begins here too, and must not undo what its test has stored since. */
export function restoreLogin(storage: PageSettings['storage']): void {
  for (const kind of ['localStorage', 'sessionStorage'] as const)
    for (const [key, value] of Object.entries(storage[kind]))
      if (window[kind].getItem(key) === null) window[kind].setItem(key, value);
}

/** The keys whose values have changed since the last call. */
export function takeStoredKeys(): string[] {
  if (window.origin === 'null') return [];
  const cookies = document.cookie
    .split('; ')
    .map((cookie): [string, string] => [`cookie ${cookie.split('=')[0]}`, cookie]);
  const items = [...Object.entries(localStorage), ...Object.entries(sessionStorage)];
  const now = new Map([...cookies, ...items.map(([key, value]): [string, string] => [`storage ${key}`, value])]);
  const changed = [...now.keys(), ...last.keys()].filter((key) => (now.get(key) ?? '') !== (last.get(key) ?? ''));
  const keys = new Set([...changed, ...databases].map(templateOf));
  last = now;
  databases.clear();
  return [...keys].sort();
}
