import type { Config } from '../model/config.ts';
import { HARMS_ACCOUNT, isAccountWrite, isLogoutRequest, LEAVES_SCOPE, LOGS_OUT } from '../safety/harm.ts';
import { isWrite, matchesAny, mayWrite, refreshesToken, WRITES, type WriteRule } from '../safety/writes.ts';
import type { Site } from './build.ts';

const EXCLUDED_URL = 'the config excludes its address';
const THIRD_PARTY = 'it goes to a third party';

export interface Outgoing {
  method: string;
  url: URL;
  /** Chromium's name for it, such as `Document`, `XHR` or `Ping`. */
  type: string;
  body?: string;
}

export function hasLogin({ login, storageState }: Config): boolean {
  return Boolean(login.steps || login.module || storageState);
}

export function writeRuleOf({ writes, reset, allowWrites }: Config): WriteRule {
  const to = writes === 'block' ? 'no host' : writes === 'allow' || reset ? 'any host' : 'loopback';
  return { to, allowed: allowWrites };
}

/** No recording answers a socket. */
export function socketRuleOf(config: Config, loggingIn = false): WriteRule {
  const rule = writeRuleOf(config);
  return { ...rule, to: loggingIn ? 'any host' : config.backend === 'recorded' ? 'no host' : rule.to };
}

export function isInScope({ origin }: URL, site: Site, { scope }: Config): boolean {
  return origin === site.origin || scope.origins.includes(origin);
}

/** Keeping a login alive changes none of the app's data. */
export function keepsLogin({ method, url, type, body }: Outgoing, site: Site): boolean {
  // An app's API may stand on the origin that signs users on, so only the pages there are exempt.
  return (
    (type === 'Document' && site.signOnOrigins.has(url.origin)) || (method === 'POST' && refreshesToken(url, body))
  );
}

export function writes(request: Outgoing, site: Site): boolean {
  return isWrite(request.method, request.url, request.type === 'Document') && !keepsLogin(request, site);
}

/** Why a request of a test must not even be answered from a recording. */
export function harmOf(request: Outgoing, site: Site, config: Config, isAllowed: boolean): string | undefined {
  const { method, url, type } = request;
  const isOurs = isInScope(url, site, config) || site.signOnOrigins.has(url.origin);
  if (type === 'Document' && !isOurs) return LEAVES_SCOPE;
  if (config.scope.blockThirdParties && !isOurs) return THIRD_PARTY;
  if (!isCall(request) && type !== 'Document') return undefined;
  if (!isAllowed && isLogoutRequest(method, url)) return LOGS_OUT;
  if (matchesAny(config.scope.excludeUrls, method, url)) return EXCLUDED_URL;
  return !isAllowed && writes(request, site) && isAccountWrite(method, url) ? HARMS_ACCOUNT : undefined;
}

export function writeObjection(request: Outgoing, site: Site, config: Config): string | undefined {
  return writes(request, site) && !mayWrite(writeRuleOf(config), request.method, request.url) ? WRITES : undefined;
}

/** Whether an address is the app's own or its API's, and no third party's. */
export function isNear(url: URL, site: Site, config: Config): boolean {
  const domainOf = (host: string): string => (/^[\d.]+$/.test(host) ? host : host.split('.').slice(-2).join('.'));
  return isInScope(url, site, config) || domainOf(url.hostname) === domainOf(new URL(site.origin).hostname);
}

/** A refused call to a third party takes nothing from the app. */
export function isAppsOwn(request: Outgoing, reason: string, site: Site, config: Config): boolean {
  return request.type === 'Document' || (isNear(request.url, site, config) && reason !== THIRD_PARTY);
}

export function isCall({ type }: Outgoing): boolean {
  return type === 'XHR' || type === 'Fetch' || type === 'Ping';
}

/** What is added to each request to the site's own origin. */
export function headersFor(site: Site, { http }: Config): Record<string, string> {
  const credentials = site.credentials ?? http.credentials;
  const basic = credentials && Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64');
  return { ...(basic && { authorization: `Basic ${basic}` }), ...http.headers };
}
