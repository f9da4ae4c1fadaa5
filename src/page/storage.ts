import { SELECTION } from '../model/gui.ts';
import { templateOf } from '../model/template.ts';
import type { PageSettings, Realm } from './protocol.ts';
import { focusedElement } from './tree.ts';
import { wrap } from './wrap.ts';

let last = new Map<string, string>();
const databases = new Set<string>();
const read = new Set<string>();

let lastSelected = '';
const { getSelection } = Document.prototype;

export function installStorage(realm: Realm): void {
  wrap(realm.IDBDatabase.prototype, 'transaction', (call, database, [, mode]) => {
    (mode === 'readwrite' ? databases : read).add(`database ${database.name}`);
    return call();
  });
  wrap(realm.Storage.prototype, 'getItem', (call, _storage, [key]) => {
    read.add(`storage ${String(key)}`);
    return call();
  });
  const readsSelection = (call: () => unknown): unknown => {
    read.add(SELECTION);
    return call();
  };
  wrap(realm, 'getSelection', readsSelection);
  wrap(realm.Document.prototype, 'getSelection', readsSelection);
  wrap(realm.Document.prototype, 'execCommand', readsSelection);
}

/** A popup begins here too, and must not undo what its test has stored since. */
export function restoreLogin(storage: PageSettings['storage']): void {
  for (const kind of ['localStorage', 'sessionStorage'] as const)
    for (const [key, value] of Object.entries(storage[kind]))
      if (window[kind].getItem(key) === null) window[kind].setItem(key, value);
}

/** The keys that the app has read since the last call. */
export function takeReadKeys(): string[] {
  const keys = new Set([...read].map(templateOf));
  read.clear();
  return [...keys].sort();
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
  const selected = selectedText();
  const keys = new Set(
    [...changed, ...databases, ...(selected && selected !== lastSelected ? [SELECTION] : [])].map(templateOf),
  );
  lastSelected = selected;
  last = now;
  databases.clear();
  return [...keys].sort();
}

function selectedText(): string {
  return String(getSelection.call(focusedElement()?.ownerDocument ?? document) ?? '');
}
