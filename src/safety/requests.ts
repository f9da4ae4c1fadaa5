import { unescape as decoded } from 'node:querystring';
import { isGraphqlQuery, mutationsIn } from './graphql.ts';
import { saysDelete } from './words.ts';

/** The methods that HTTP defines as safe. */
const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'QUERY', 'PROPFIND', 'REPORT', 'SEARCH']);
const FORGERY_TOKEN = /[?&]([\w-]*[cx]srf[\w-]*|sectok|authenticity_token|_token|_wpnonce)=[^&]/i;
const REFRESHES_TOKEN = /(refresh[_-]?token|(auth|oauth2?|oidc|sso|session|jwt|token)\/(v\d\/)?(refresh|renew))\/?$/i;
const TOKEN_ENDPOINT = /\/token\/?$/i;
const SAYS_OPERATION = /^_?(action|act|do|op|operation|cmd|command|task|method|intent)$/i;
const FILE = /\.(?!php|aspx?|jsp|do|cgi|action)\w{2,5}$/i;
/** Names stand at the start of a body, and its rest may be a file. */
const BODY_READ = 20_000;

export interface Outgoing {
  method: string;
  url: URL;
  /** Chromium's name for it, such as `Document`, `XHR` or `Ping`. */
  type: string;
  body?: string;
  /** The user has agreed to the app's "Are you sure?", and nothing has been sent since. */
  isConfirmed?: boolean;
}

export function isCall({ type }: Outgoing): boolean {
  return type === 'XHR' || type === 'Fetch' || type === 'Ping';
}

/** Fetching code or a template is how a build is put together, and no behaviour. */
export function isPartOfBuild({ pathname }: URL): boolean {
  return /\.(m?js|css|wasm|map|svg|png|woff2?|html?)$/.test(pathname);
}

/** The names and the texts in the query and the body, be that JSON or either kind of form. */
export function parametersOf({ url, body = '' }: Outgoing): [string, string][] {
  const head = body.slice(0, BODY_READ);
  const quoted = [...head.matchAll(/"([\w.[\]-]{1,60})"(?:\s*:\s*"|\r\n\r\n)([^"\r]{0,200})/g)];
  const form = /^[^{["\s]+$/.test(head) ? new URLSearchParams(head) : [];
  return [...url.searchParams, ...form, ...quoted.map(([, name = '', value = '']): [string, string] => [name, value])];
}

/** What the request says that it does, where one address serves many operations. */
export function operationsOf(request: Outgoing): string[] {
  const named = parametersOf(request).flatMap(([name, value]) => (SAYS_OPERATION.test(name) ? value : []));
  return [...named, ...mutationsIn(request.body ?? '')];
}

export function isWrite(request: Outgoing): boolean {
  const { method, url, type, body = '', isConfirmed = false } = request;
  if (!READING_METHODS.has(method)) return !(method === 'POST' && isGraphqlQuery(body));
  if (method !== 'GET' || !(type === 'Document' || isCall(request))) return false;
  // A link that carries a token against forgery is there to change something.
  return isConfirmed || (type === 'Document' && FORGERY_TOKEN.test(url.search)) || deletesByAddress(request);
}

/** `/orders/17/delete` and `?action=remove` delete something. `/docs/delete` only tells of it. */
function deletesByAddress(request: Outgoing): boolean {
  const { pathname, search } = request.url;
  if (FILE.test(pathname)) return false;
  const isCommand = (name: string): boolean => name.split(/[-_]/).length <= 2 && saysDelete(decoded(name));
  const folders = pathname.split('/').filter(Boolean);
  const namesRecord = search !== '' || /(^|\/)(?!v\d+\/)[\w-]*\d/.test(pathname);
  const flags = parametersOf(request).flatMap(([name, value]) => (/^\d+$/.test(value) ? name : []));
  return [...folders.slice(0, namesRecord ? undefined : -1), ...flags, ...operationsOf(request)].some(isCommand);
}

/** An address that ends in `token` may as well make a new one, so there the body must tell. */
export function refreshesToken(request: Outgoing): boolean {
  const { method, url } = request;
  const isGrant = ([name, value]: [string, string]): boolean =>
    name === 'grant_type'
      ? value === 'refresh_token' || value === 'authorization_code'
      : /^refresh_?token$/i.test(name) && TOKEN_ENDPOINT.test(url.pathname);
  return method === 'POST' && (REFRESHES_TOKEN.test(url.pathname) || parametersOf(request).some(isGrant));
}
