import type { CDPSession } from '@playwright/test';

export type Send = CDPSession['send'];

/** Playwright formats and parses the whole async stack of each command. From a microtask of its own, there is none. */
export function senderOf(session: CDPSession): Send {
  return (method, parameters) =>
    new Promise((resolve, reject) => queueMicrotask(() => session.send(method, parameters).then(resolve, reject)));
}
