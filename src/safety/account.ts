import { unescape as decoded } from 'node:querystring';
import type { Outgoing } from './requests.ts';
import { operationsOf, parametersOf } from './requests.ts';
import { saysChangePassword, saysDelete, saysEndAccount } from './words.ts';

/** The logged-in user's own record, as APIs address it. */
const OWN_ACCOUNT = /\/(account|profile|me|self|user|users(\/current)?)\/?$/i;
const OWN_PASSWORD = /\/(account|profile|me|self|user|settings|auth)\/password\/?$/i;
const ONESELF = /(?<![a-z])(me|self|viewer)(?![a-z])|(?<=[a-z])(Me|Self|Viewer|CurrentUser)$/g;

/** Whether a request would delete the account or change its password, whatever the widget that sent it is called. */
export function harmsAccount(request: Outgoing, isWrite: boolean): boolean {
  const { method, url, type } = request;
  const operations = operationsOf(request);
  const names = [decoded(url.pathname).split('/').slice(-3).join(' '), ...operations];
  const endsAccount = names.some((name) => saysEndAccount(name.replace(ONESELF, ' account ')));
  // A page at such an address may act at once, without asking.
  if (!isWrite) return endsAccount && type === 'Document';
  const deletes = method === 'DELETE' || operations.some(saysDelete);
  const filled = parametersOf(request).flatMap(([name, value]) => (value ? name : []));
  return (
    endsAccount ||
    (deletes && OWN_ACCOUNT.test(url.pathname)) ||
    OWN_PASSWORD.test(url.pathname) ||
    [...names, ...filled].some(saysChangePassword)
  );
}
