import { mapTexts } from '../model/collections.ts';

/** A recorded reply is served with it, so it must be fit for a header, an address and JSON. */
export const HIDDEN = '_hidden_';

/** A shorter value would be found in the app's ordinary words. A password is hidden even where that may happen. */
export const SHORTEST = { password: 4, other: 8 };

const NAME = String.raw`(?:[\w.[\]-]{0,40}(?:pass(?:word|wd|phrase)|(?<=smtp|mail|db|ftp|admin|user)[_-]?pass|secret|(?:private|access|license)[_-]?key|token|[cx]srf|sectok|nonce|api[_-]?key|authorization|session[_-]?id|jwt)(?:[_-]?(?:confirm\w*|again|key|hash|value)|\d)?\]?|(?:x-\w+-)?signature|(?:old|new)?pass|pwd?|(?:php)?sess?id|sid)`;
const SECRET_NAME = new RegExp(`^${NAME}$`, 'i');

/** A value after its name: in a query or a form, in JSON, and in a multipart body. */
const NAMED = [
  new RegExp(String.raw`((?:^|[?&#;\s])${NAME}=)[^&#\s"'\\<]+`, 'gi'),
  new RegExp(String.raw`("${NAME}"\s*:\s*")(?!")[^"\\]*(?:\\.[^"\\]*){0,10000}`, 'gi'),
  new RegExp(String.raw`(name="${NAME}"\r\n\r\n)[^\r]+`, 'gi'),
];

/** What a generator makes: long, and of both letters and digits. */
const TOKEN = /[\w-]{16,}/g;
const isGenerated = (word: string): boolean => /\d/.test(word) && /[a-z]/i.test(word);

/** These hold guirip's own words, which a password may happen to equal. */
const OWN_WORDS = new Set(['role', 'gesture', 'access', 'kind', 'formRole', 'field']);

export function isHidden(text: string | undefined): boolean {
  return text?.includes(HIDDEN) ?? false;
}

/** Hides the words that look generated, unless they are in the text that is `known` anyway. */
export function withoutGenerated(text: string, known: string): string {
  return text.replace(TOKEN, (word) => (isGenerated(word) && !known.includes(word) ? HIDDEN : word));
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Hides what its name shows to be secret, and the credentials in an address. */
export function withoutNamedSecrets(text: string): string {
  return NAMED.reduce((rest, named) => rest.replace(named, `$1${HIDDEN}`), text).replace(/(?<=:\/\/)[^/\s"]+@/g, '');
}

/** A target may be typed with credentials and no scheme. */
export function shownTarget(target: string): string {
  return withoutNamedSecrets(target).replace(/^[^/\\]*:[^/\\]*@/, '');
}

/** The secrets that a run has come to know. All that comes from the app passes through here. */
export class Secrets {
  private values: string[] = [];
  private readonly tokens = new Set<string>();
  /** Whether each value was only ever typed into fields that show it. This holds the shortest passwords too. */
  private readonly typed = new Map<string, boolean>();

  get isEmpty(): boolean {
    return this.values.length + this.tokens.size === 0;
  }

  addPassword(value: string): void {
    this.typed.set(value, false);
    this.add(value, SHORTEST.password);
  }

  notePlain(value: string): void {
    if (!this.typed.has(value)) this.typed.set(value, true);
  }

  isPlain(value: string): boolean {
    return this.typed.get(value) ?? false;
  }

  add(value: string, shortest = SHORTEST.other): void {
    if (value.length < shortest) return;
    const spellings = [
      value,
      encodeURIComponent(value),
      new URLSearchParams({ value }).toString().slice('value='.length),
      JSON.stringify(value).slice(1, -1),
    ];
    // The longest goes first, or a secret that holds another would be left in part.
    this.values = [...new Set([...this.values, ...spellings])].sort((a, b) => b.length - a.length);
  }

  /** For a cookie, a header or a stored value, which may hold a theme's name as well as a token. */
  addTokensIn(text: string): void {
    for (const [word] of text.matchAll(TOKEN)) if (isGenerated(word)) this.tokens.add(word);
  }

  /** A page may go on to show or send, under no telling name, a token that a reply gave it. */
  addNamedIn(text: string): void {
    for (const named of NAMED)
      for (const [whole, name = ''] of text.matchAll(named)) this.addTokensIn(whole.slice(name.length));
  }

  readonly hide = (text: string): string => {
    const known = this.values.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
    return withoutNamedSecrets(
      this.tokens.size > 0 ? known.replace(TOKEN, (word) => (this.tokens.has(word) ? HIDDEN : word)) : known,
    );
  };

  /** For code, in which a mutant's place must still hold. A server may have written a token into it that is not known. */
  readonly redact = (code: string): string => {
    const stars = (text: string): string => '*'.repeat(text.length);
    return this.values
      .reduce((rest, value) => rest.replaceAll(value, stars), code)
      .replace(TOKEN, (word) => (this.tokens.has(word) || /\d[a-z_-]+\d/i.test(word) ? stars(word) : word));
  };

  hideIn<T>(data: T): T {
    return mapTexts(data, (text, key) => (OWN_WORDS.has(key) ? text : this.hide(text)));
  }
}
