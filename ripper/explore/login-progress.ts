import { isSamePage } from '../../src/browser/auth/login-signs.ts';
import type { View } from '../../src/model/view.ts';
import { saysLogin } from '../../src/safety/words.ts';
import type { Probe } from './classify.ts';

/** What sending the start page's form, with the ripper's own values, has led to. */
export interface LoginProgress {
  /** A second page that asks for a password. */
  askedPassword: boolean;
  /** Something that is no part of a login. */
  passed: boolean;
}

export function afterSending(
  known: LoginProgress,
  start: View,
  { id, available, before, after }: Probe,
): LoginProgress {
  const isFirstPage = isSamePage(start, before);
  if (!isFirstPage && before.passwordFields !== 1) return known;
  const earlier = new Set(before.actions.map(({ action }) => action.widget));
  const showsMore = after.actions.some(({ action, speculative }) => !speculative && !earlier.has(action.widget));
  // Beside "Log in", a form may have buttons that lead to its help or to signing up.
  const others = before.actions.filter(({ formRole, action }) => formRole === 'submits' && action.gesture === 'click');
  const logsIn = available.action.gesture === 'key' || others.length === 1 || saysLogin(id);
  return {
    askedPassword: known.askedPassword || (isFirstPage && !start.passwordFields && after.passwordFields === 1),
    passed: known.passed || (logsIn && showsMore && !after.passwordFields && !isSamePage(before, after)),
  };
}
