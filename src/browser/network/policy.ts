import { getDomain } from 'tldts';
import type { Config } from '../../config/schema.ts';
import type { Disruption } from '../../model/fate.ts';
import { harmsAccount } from '../../safety/account.ts';
import { HARMS_ACCOUNT, isLogoutRequest, LEAVES_SCOPE, LOGS_OUT, MAY_BE_EXCLUDED } from '../../safety/harm.ts';
import type { Outgoing } from '../../safety/requests.ts';
import { isCall, isPartOfBuild, isWrite, refreshesToken } from '../../safety/requests.ts';
import { matchesAny, mayWrite, WRITES, type WriteRule } from '../../safety/writes.ts';
import type { Instance } from '../targets/build.ts';
export const EXCLUDED_URL = 'the config excludes its address';
const THIRD_PARTY = 'it goes to a third party';

/** What a step may do. */
export interface StepRules {
  /** It answers a native dialog with "Cancel". */
  dismisses: boolean;
  /** The config lets it log out or harm the account. */
  isAllowed: boolean;
  /** Which of its calls and page loads are blocked, since it may be an excluded event under a wrong name. */
  blocks: 'nothing' | 'writes' | 'reads and writes';
  disruption?: Disruption;
}

export const LOAD_RULES: StepRules = { dismisses: false, isAllowed: false, blocks: 'nothing' };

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

export function isInScope({ origin }: URL, instance: Instance, { scope }: Config): boolean {
  return origin === instance.origin || scope.origins.includes(origin);
}

/** Keeping a login alive changes none of the app's data. */
export function keepsLogin(request: Outgoing, instance: Instance): boolean {
  // An app's API may stand on the origin that signs users on, so only the pages there are exempt.
  return (request.type === 'Document' && instance.signOnOrigins.has(request.url.origin)) || refreshesToken(request);
}

export function writes(request: Outgoing, instance: Instance): boolean {
  return isWrite(request) && !keepsLogin(request, instance);
}

/** Why a request of a test must not even be answered from a recording. */
export function harmOf(
  request: Outgoing,
  instance: Instance,
  config: Config,
  { isAllowed, blocks }: StepRules,
): string | undefined {
  const { method, url, type } = request;
  const isOurs = isInScope(url, instance, config) || instance.signOnOrigins.has(url.origin);
  if (type === 'Document' && !isOurs) return LEAVES_SCOPE;
  if (config.scope.blockThirdParties && !isOurs) return THIRD_PARTY;
  if (!isCall(request) && type !== 'Document') return undefined;
  if (blocks !== 'nothing' && writes(request, instance)) return MAY_BE_EXCLUDED;
  if (blocks === 'reads and writes' && !(isCall(request) && isPartOfBuild(url))) return MAY_BE_EXCLUDED;
  if (!isAllowed && isLogoutRequest(method, url)) return LOGS_OUT;
  if (matchesAny(config.scope.excludeUrls, method, url)) return EXCLUDED_URL;
  return !isAllowed && harmsAccount(request, writes(request, instance)) ? HARMS_ACCOUNT : undefined;
}

export function writeObjection(request: Outgoing, instance: Instance, config: Config): string | undefined {
  return writes(request, instance) && !mayWrite(writeRuleOf(config), request.method, request.url) ? WRITES : undefined;
}

/** Whether an address is the app's own or its API's, and no third party's. */
export function isNear(url: URL, instance: Instance, config: Config): boolean {
  // Hosts such as `github.io` give their subdomains to strangers.
  const domainOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;
  return isInScope(url, instance, config) || domainOf(url.hostname) === domainOf(new URL(instance.origin).hostname);
}

/** A refused call to a third party takes nothing from the app. */
export function isAppsOwn(request: Outgoing, reason: string, instance: Instance, config: Config): boolean {
  return request.type === 'Document' || (isNear(request.url, instance, config) && reason !== THIRD_PARTY);
}

/** What is added to each request to the instance's own origin. */
export function headersFor(instance: Instance, { http }: Config): Record<string, string> {
  const credentials = instance.credentials ?? http.credentials;
  const basic = credentials && Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64');
  return { ...(basic && { authorization: `Basic ${basic}` }), ...http.headers };
}
