import { getOrCreate } from '../model/collections.ts';
import { TEXTUAL_PROPERTIES } from '../model/properties/index.ts';
import { withoutTypedWords } from '../model/template.ts';
import { HIDDEN } from '../safety/secrets.ts';
import { namesSecret } from '../safety/words.ts';
import { listen } from './builtins.ts';
import type { Realm } from './protocol.ts';
import { liveRoots } from './tree.ts';
import type { Properties } from './widgets/properties.ts';
import { isField, isPasswordField } from './widgets/roles.ts';

/** Under a secret's name, a shorter value is a setting, such as "Tokens: 100". */
const SHORTEST_NAMED = 8;
/** A layout fault quotes the widget that is in the way. */
const QUOTING = [...TEXTUAL_PROPERTIES, 'layout'] as const;
const HOLDERS = 'input, textarea, meta[name][content]';

/** The secrets that the app has put into this document's fields. */
const secrets = new Set<string>();
const typedInto = new WeakSet<EventTarget>();
const secretNames = new Map<string, boolean>();

export function installSecrets(realm: Realm): void {
  listen(realm, 'input', (event) => typedInto.add(event.composedPath()[0] ?? realm));
}

function isNamedSecret(holder: Element): boolean {
  const labels = isField(holder) ? [...(holder.labels ?? [])].map(({ textContent }) => textContent) : [];
  const names = [...['name', 'id', 'aria-label'].map((attribute) => holder.getAttribute(attribute)), ...labels];
  return names.some((name) => name && getOrCreate(secretNames, name, () => namesSecret(name)));
}

function secretIn(holder: Element): string | undefined {
  const value = isField(holder) ? holder.value : (holder.getAttribute('content') ?? '');
  // What guirip has typed, now or before a reload, is no secret, and what becomes of it is worth comparing.
  if (!value || typedInto.has(holder) || withoutTypedWords(value) !== value) return undefined;
  return isPasswordField(holder) || (value.length >= SHORTEST_NAMED && isNamedSecret(holder)) ? value : undefined;
}

/** Looks into hidden fields too, since requests carry their values. */
export function findSecrets(): string[] {
  for (const root of liveRoots())
    for (const holder of root.querySelectorAll(HOLDERS)) {
      const secret = secretIn(holder);
      if (secret) secrets.add(secret);
    }
  return [...secrets];
}

/** A button may show a password as plain text, in its field or beside it. */
export function hideSecrets(properties: Properties): Properties {
  if (secrets.size === 0) return properties;
  for (const property of ['value', 'clipboard'] as const)
    if (secrets.has(properties[property] ?? '')) properties[property] = HIDDEN;
  for (const secret of secrets) {
    if (secret.length < SHORTEST_NAMED) continue;
    for (const property of QUOTING) properties[property] &&= properties[property].replaceAll(secret, HIDDEN);
  }
  return properties;
}
