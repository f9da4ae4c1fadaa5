import { existsSync } from 'node:fs';
import { unescape as decoded } from 'node:querystring';
import type { Response } from '@playwright/test';
import { GuiripError } from '../../model/errors.ts';
import { shownTarget, withoutNamedSecrets } from '../../safety/secrets.ts';
import { networkFailureOf } from '../chromium/net-errors.ts';
import { serve } from './serve.ts';

const HOST_AND_PORT = /^(localhost|[\w.-]+:\d+|\d+(\.\d+){3}|\[[\d:a-f]+\](:\d+)?)([/?#]|$)/i;

/** A comma parts two instances only before an address: a query may hold commas too, as in `?at=09:00,10:30`. */
const BETWEEN_INSTANCES =
  /,\s*(?=https?:\/\/|(?:localhost|[\w-]+(?:\.[\w-]+){2,}):\d+)|(?<![?#].*),\s*(?=[\w.-]+:\d+)/i;

/** One running instance of a build. */
export interface Instance {
  url: string;
  origin: string;
  /** The URL without query or fragment. */
  home: string;
  /** Where it was said to be, before any redirect. */
  given: URL;
  /** Those that were given in the URL. */
  credentials?: { username: string; password: string };
  /** Where its login leads through. */
  signOnOrigins: Set<string>;
  /** The origins and the calls that have worked for it, which tells one that went down from one that never was up. */
  answered: Set<string>;
  /** Is told of every reply, where a run keeps track of what the build serves. */
  noteServed?: (response: Response) => void;
}

/** One build of the app. */
export interface Build extends Disposable {
  /** The target as the user gave it, less its secrets. */
  target: string;
  instances: [Instance, ...Instance[]];
  /** Whether guirip serves it itself. */
  isFolder: boolean;
}

/** Takes a URL or several, or serves a folder or a page on loopback. */
export async function openBuild(given: string): Promise<Build> {
  const target = shownTarget(given);
  if (existsSync(given)) {
    const { url, close } = await serve(given);
    return { target, instances: [instanceAt(url)], isFolder: true, [Symbol.dispose]: close };
  }
  const [first = '', ...others] = given.split(BETWEEN_INSTANCES);
  const instances: Build['instances'] = [instanceAt(urlOf(first)), ...others.map(urlOf).map(instanceAt)];
  return { target, instances, isFolder: false, [Symbol.dispose]: (): void => undefined };
}

function urlOf(target: string): URL {
  const url = URL.parse(HOST_AND_PORT.test(shownTarget(target)) ? `http://${target}` : target);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  if (/^https?:\/\/.*@/i.test(target))
    throw new GuiripError(
      'bad-target',
      'A target with a password in it is no valid URL. Percent-encode the password, or give it as "http.credentials" in the config.',
    );
  throw new GuiripError(
    'bad-target',
    `There is no folder "${shownTarget(target)}". Give a folder that holds index.html, or a URL that starts with http:// or https://.`,
  );
}

function instanceAt(url: URL): Instance {
  const credentials = url.username ? { username: decoded(url.username), password: decoded(url.password) } : undefined;
  return { ...addressOf(url), given: url, credentials, signOnOrigins: new Set(), answered: new Set() };
}

export function addressOf({ origin, pathname, search, hash }: URL): Pick<Instance, 'url' | 'origin' | 'home'> {
  return { url: origin + pathname + search + hash, origin, home: origin + pathname };
}

/** A second copy of an app often has the first one's address in its settings. It would be compared with itself. */
export function refuseRedirectBetween(one: Build, other: Build): void {
  const [ours, theirs] = [one.instances[0], other.instances[0]];
  const haveMet = ours.origin === theirs.origin && ours.given.origin !== theirs.given.origin;
  if (haveMet && ours.given.pathname + ours.given.search === theirs.given.pathname + theirs.given.search)
    throw new GuiripError(
      'bad-target',
      `${one.target} and ${other.target} both lead to ${ours.origin}, so they are one build. Set each app's own address in its settings.`,
    );
}

/** A path from the config starts at the folder of the start page, since builds may differ in their prefix. */
export function urlOn({ home, origin }: Instance, path: string): string {
  const folder = new URL('.', home);
  const hasPrefix = path.startsWith(folder.pathname) || URL.canParse(path);
  return hasPrefix
    ? new URL(path, origin).href
    : new URL(path.replace(/^\//, ''), path.startsWith('/') ? folder : home).href;
}

export function notAnswering(url: string, cause: string): GuiripError {
  const advice =
    networkFailureOf(cause) === 'bad certificate'
      ? 'If you trust it, set "http.ignoreCertificateErrors" in the config'
      : "Start the app's server, or correct the address";
  return new GuiripError('bad-target', `${withoutNamedSecrets(url)} does not answer (${cause}). ${advice}.`);
}
