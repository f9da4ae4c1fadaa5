/** Typed into free-text fields. They are rare in apps, so they can be told from the app's own words. */
export const TYPED_WORDS = ['walnut', 'quince', 'juniper', 'sorrel', 'fennel', 'damson', 'tansy', 'medlar'];

export const ORIGIN_MARK = '‹origin›';

const TYPED = new RegExp(`(?:${TYPED_WORDS.join('|')})+(?: (?:${TYPED_WORDS.join('|')})+)*`, 'gi');
const WORD_WITH_DIGIT = /(?<![\p{L}_-])[\p{L}_-]*\d[\p{L}\d_-]*(?:[.,:/]\d[\p{L}\d_-]*)*/gu;
const CONTENT_HASH = /(?<=[.\-_/])(?=[\w-]*\d)(?=[\w-]*[a-z])\w{8,}(?=(?:\.[a-z]\w{1,5})+$)/i;
const BUILD_FOLDER = /(?<=\/)(?=[\w-]*[A-Z\d])(?=[\w-]*[a-z])[\w-]{20,}(?=\/.*\.\w+$)/;
/** The value of a parameter that says which record a page shows, and not what it does with it. */
const RECORD_PARAMETER = /(?<=[?&](?:(?:\w+_)?id|slug|title|ns|next|return_?to|redirect)=)[^&#]*/gi;
const CACHE_BUSTER = /^(_|_rsc|v|ver|version|rev|hash|cb|t|ts|tseed|timestamp|nocache)$/i;

/** Blanks what was typed, which makes "Edit walnut" and "Edit quince" one name. */
export function withoutTypedWords(text: string): string {
  return text.replace(TYPED, '…');
}

/** Blanks counts, ids and times too, which makes "Clear (2)" and "Clear (3)" one name. */
export function templateOf(text: string): string {
  return withoutTypedWords(text).replace(WORD_WITH_DIGIT, '#');
}

/** Says an address relative to the build's start page, `home`: builds differ in host, port, prefix and file name. */
export function relativeUrl(href: string, home: string): string {
  if (href.startsWith('blob:')) return 'blob:';
  if (href.split(/[?#]/)[0] === home) return `/${href.slice(home.length)}`;
  const prefixes = [home.slice(0, home.lastIndexOf('/') + 1), `${new URL(home).origin}/`];
  const prefix = prefixes.find((one) => href.startsWith(one));
  return prefix ? href.slice(prefix.length - 1) : href;
}

/** Blanks the build's own address in a text, as a link to share or a `?next=` parameter holds it. */
export function withoutOrigin(text: string, origin: string): string {
  const host = origin.slice(origin.indexOf('//') + 2);
  // A bare host name may as well be part of a mail address that both builds show.
  const spellings = host.includes(':') ? [origin, host] : [origin];
  return spellings.reduce(
    (rest, one) => rest.replaceAll(one, ORIGIN_MARK).replaceAll(encodeURIComponent(one), ORIGIN_MARK),
    text,
  );
}

/** Blanks what a bundler puts in a file's address to defeat caches: it changes with every build. */
export function withoutBuildStamp(address: string): string {
  const [path = '', query] = address.split('?', 2);
  const parameters = query?.split('&').filter((parameter) => !CACHE_BUSTER.test(parameter.split('=')[0] ?? ''));
  return (
    path.replace(CONTENT_HASH, '#').replace(BUILD_FOLDER, '#') + (parameters?.length ? `?${parameters.join('&')}` : '')
  );
}

/** Whether an address, as `relativeUrl` says it, can show a page of an app. */
export function isPageAddress(relative: string): boolean {
  return /^(\/|https?:)/.test(relative);
}

/** Pages of one template, such as `/orders/17` and `/orders/18`, share a route. */
export function routeOf(relative: string): string {
  // A fragment is a route only in the spellings that routers use; otherwise it is a spot on the page.
  return templateOf(
    relative
      .replace(/#(?![/!]).*/, '')
      .replace(/#!?\/?$/, '')
      .replace(RECORD_PARAMETER, '#'),
  ).replace(/\/index\.html?(?=$|[?#])/, '/');
}

/** A route's path and routing fragment. */
export function withoutQuery(route: string): string {
  return route.replace(/\?.*?(?=(?<!=)#[/!]|$)/g, '');
}
