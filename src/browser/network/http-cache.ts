import type { Response } from '@playwright/test';
import { isPartOfBuild } from '../../safety/requests.ts';

const PERMANENT_REDIRECTS = [301, 308];

/**
 * Tells when the HTTP cache holds a reply that would carry one test's data into the next. Clearing it after every
 * test would load and compile the app's code anew each time.
 */
export class HttpCache {
  private holdsData = false;
  /** Pictures and files, which change only when something is written. */
  private holdsFiles = false;
  private isWritten = false;

  noteWrite(): void {
    this.isWritten = true;
  }

  noteResponse(response: Response): void {
    const [type, headers] = [response.request().resourceType(), response.headers()];
    const control = headers['cache-control'] ?? '';
    const isData = ['document', 'fetch', 'xhr'].includes(type);
    const isStatic = isPartOfBuild(new URL(response.url())) && type !== 'document';
    if (!(isData || type === 'image') || isStatic || /no-store|no-cache|immutable/.test(control)) return;
    const lifetime = /max-age=(\d+)/.exec(control)?.[1];
    const isFresh = lifetime
      ? Number(lifetime) > 0 || control.includes('stale-while-revalidate')
      : Date.parse(headers.expires ?? '') > Date.now() || PERMANENT_REDIRECTS.includes(response.status());
    const isFile = 'last-modified' in headers;
    this.holdsData ||= isData && isFresh && !isFile;
    this.holdsFiles ||= isFresh || (!lifetime && isFile);
  }

  /** Whether to clear it before the next test. */
  takeStaleness(): boolean {
    const isStale = this.holdsData || (this.holdsFiles && this.isWritten);
    this.isWritten = false;
    if (isStale) Object.assign(this, { holdsData: false, holdsFiles: false });
    return isStale;
  }
}
