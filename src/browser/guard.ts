import type { Browser, CDPSession } from 'playwright';
import { isLogoutRequest, LEAVES_SCOPE, LOGS_OUT } from '../model/harm.ts';
import { unlessGone } from './closing.ts';

const WATCHED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const;
const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const WRITES = 'it writes to the server; allow that with --writes allow';

export type WritePolicy = 'allow' | 'block' | undefined;

/** The tab whose test is running. */
export interface Guarded {
  origin: string;
  /** Whether a frame is the top one of the tab or of a popup that it knows. */
  isTopFrame(frameId: string): boolean;
  noteBlocked(reason: string): void;
}

/**
 * Stops harmful requests in the whole browser. Unlike a Playwright route it sees every hop of a redirect
 * and a popup's first request, and it leaves the HTTP cache on.
 */
export class Guard {
  tab: Guarded | undefined;

  private constructor(
    private readonly session: CDPSession,
    private readonly writes: WritePolicy,
  ) {}

  static async install(browser: Browser, writes: WritePolicy): Promise<Guard> {
    const guard = new Guard(await browser.newBrowserCDPSession(), writes);
    guard.session.on('Fetch.requestPaused', ({ requestId, request, resourceType, frameId }) => {
      guard
        .answer(requestId, request.method, new URL(request.url), resourceType === 'Document' ? frameId : undefined)
        .catch(unlessGone);
    });
    await guard.session.send('Fetch.enable', { patterns: WATCHED_TYPES.map((resourceType) => ({ resourceType })) });
    return guard;
  }

  private answer(requestId: string, method: string, url: URL, navigatingFrame: string | undefined): Promise<unknown> {
    const reason = this.objection(method, url, navigatingFrame !== undefined);
    if (!reason) return this.session.send('Fetch.continueRequest', { requestId });
    if (navigatingFrame !== undefined && !this.tab?.isTopFrame(navigatingFrame)) {
      if (reason !== LEAVES_SCOPE) this.tab?.noteBlocked(reason);
      // A frame or a new popup needs some document, or its opener waits for it for ever.
      return this.session.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: 200,
        responseHeaders: [{ name: 'content-type', value: 'text/html' }],
        body: '',
      });
    }
    // A refused beacon to a third party takes nothing from the event that sent it.
    if (navigatingFrame !== undefined || url.origin === this.tab?.origin) this.tab?.noteBlocked(reason);
    return this.session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }

  private objection(method: string, url: URL, navigates: boolean): string | undefined {
    if (navigates && url.origin !== this.tab?.origin) return LEAVES_SCOPE;
    if (isLogoutRequest(method, url)) return LOGS_OUT;
    const mayWrite = this.writes === undefined ? LOOPBACK.test(url.hostname) : this.writes === 'allow';
    return mayWrite || READING_METHODS.has(method) ? undefined : WRITES;
  }
}
