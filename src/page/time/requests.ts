import { relativeUrl, routeOf, withoutBuildStamp } from '../../model/template.ts';
import { listen } from '../builtins.ts';
import type { PageSettings, Realm } from '../protocol.ts';
import { onConstruct, wrap } from '../wrap.ts';
import { background, giveUpOn, hold, holdFor } from './activity.ts';
import { expectReply, type NetworkCall } from './replies.ts';

const BODY_PATIENCE_MS = 5000;
const BODY_READERS = ['json', 'text', 'blob', 'arrayBuffer', 'formData'] as const;

/** Names a request alike in both builds and in every test. */
export function requestKey(verb: string, address: unknown, realm: Realm, home: string): string {
  const href = URL.parse(String(address), realm.document.baseURI)?.href.replace(/^ws/, 'http') ?? '';
  return `${verb.toUpperCase()} ${routeOf(withoutBuildStamp(relativeUrl(href, home)))}`;
}

function callOf(verb: string, address: unknown, realm: Realm, home: string): NetworkCall {
  const url = URL.parse(String(address), realm.document.baseURI)?.href.replace(/#.*/, '') ?? '';
  return { key: requestKey(verb, address, realm, home), url };
}

/** For each failure that was withheld, whether the app waits to read the reply. */
const withheld: (() => boolean)[] = [];

export function awaitsWithheld(): boolean {
  return withheld.some((isAwaited) => isAwaited());
}

export function installRequests(realm: Realm, settings: PageSettings): void {
  installFetch(realm, settings);
  installXhr(realm, settings);
}

function mayBeBlocked(key: string): boolean {
  return !key.startsWith('GET ');
}

/** A success whose body never comes. */
function endlessResponse(realm: Realm): Response {
  const response = new realm.Response(new realm.ReadableStream(), { headers: { 'content-type': 'application/json' } });
  let isRead = false;
  const read = (): Promise<never> => {
    isRead = true;
    return new Promise(() => undefined);
  };
  withheld.push(() => isRead || response.body?.locked === true);
  return Object.assign(response, Object.fromEntries(BODY_READERS.map((reader) => [reader, read])), {
    clone: () => response,
  });
}

function installFetch(realm: Realm, { home, withholdsFailures }: PageSettings): void {
  const { arrayBuffer } = realm.Response.prototype;

  /** The app may read the body as a stream, which cannot be watched; so a copy of it is read to its end. */
  function holdForBody(response: Response, key: string): void {
    if (background.has(key)) return;
    const release = hold(BODY_PATIENCE_MS, () => giveUpOn(key));
    arrayBuffer.call(response.clone()).then(release, release);
  }

  wrap(realm, 'fetch', (call, _self, parameters) => {
    const [input, init] = parameters as Parameters<typeof fetch>;
    const request = input instanceof realm.Request ? input : undefined;
    const sent = callOf(init?.method ?? request?.method ?? 'GET', request?.url ?? input, realm, home);
    const { key } = sent;
    const replied = expectReply(sent);
    return new realm.Promise<Response>((resolve, reject) => {
      call().then(
        (response) => {
          holdForBody(response, `the body of ${key}`);
          replied(() => resolve(response));
        },
        (error) =>
          replied(() => (withholdsFailures && mayBeBlocked(key) ? resolve(endlessResponse(realm)) : reject(error))),
      );
    });
  });
  for (const reader of BODY_READERS) wrap(realm.Response.prototype, reader, (call) => holdFor<unknown>(call()));
}

interface Exchange {
  sent: NetworkCall;
  replied?: (deliver: () => void) => void;
  held: Event[];
}

function installXhr(realm: Realm, { home, withholdsFailures }: PageSettings): void {
  const exchanges = new WeakMap<XMLHttpRequest, Exchange>();
  const { prototype } = realm.XMLHttpRequest;

  function drop(xhr: XMLHttpRequest): void {
    exchanges.get(xhr)?.replied?.(() => undefined);
    exchanges.delete(xhr);
  }

  function holdBack(xhr: XMLHttpRequest, event: Event): void {
    const exchange = exchanges.get(xhr);
    if (!exchange?.replied || !event.isTrusted || xhr.readyState !== xhr.DONE) return;
    event.stopImmediatePropagation();
    exchange.held.push(new realm.ProgressEvent(event.type, event));
    if (event.type !== 'loadend') return;
    const { replied } = exchange;
    exchange.replied = undefined;
    replied(() => {
      if (withholdsFailures && xhr.status === 0 && mayBeBlocked(exchange.sent.key))
        withheld.push(() => Boolean(xhr.onload || xhr.onloadend || xhr.onreadystatechange || xhr.responseType));
      else if (exchanges.get(xhr) === exchange) for (const held of exchange.held) xhr.dispatchEvent(held);
    });
  }

  onConstruct(realm, 'XMLHttpRequest', (xhr) => {
    for (const type of ['readystatechange', 'load', 'error', 'timeout', 'abort', 'loadend']) {
      listen(xhr, type, (event) => holdBack(xhr, event));
    }
  });
  wrap(prototype, 'open', (call, xhr, parameters) => {
    drop(xhr);
    const [method, address, isAsync] = parameters;
    if (parameters.length < 3 || isAsync)
      exchanges.set(xhr, { sent: callOf(String(method), address, realm, home), held: [] });
    return call();
  });
  wrap(prototype, 'send', (call, xhr) => {
    call();
    const exchange = exchanges.get(xhr);
    // Its time limit goes by the real clock, and so would run out on a slow machine alone.
    const onHeldBack = (): void => void Object.assign(xhr, { timeout: 0 });
    if (exchange) exchange.replied = expectReply({ ...exchange.sent, onHeldBack });
  });
  wrap(prototype, 'abort', (call, xhr) => {
    drop(xhr);
    return call();
  });
}
