import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page, Request } from '@playwright/test';
import { withoutNamedSecrets } from '../../safety/secrets.ts';
import { unlessEvicted, unlessGone } from '../closing.ts';

/** A Playwright trace of one test. */
export class Tracing {
  /** For each request, whether it or its reply holds a value under a secret's name. */
  private readonly leaks: Promise<[PromiseSettledResult<boolean>]>[] = [];

  private constructor(private readonly context: BrowserContext) {
    context.on('requestfinished', (request) => this.leaks.push(Promise.allSettled([holdsSecret(request)])));
  }

  static async begin(context: BrowserContext): Promise<Tracing> {
    await context.tracing.start({ screenshots: true, snapshots: true });
    return new Tracing(context);
  }

  /** Raw input is no action to Playwright, so each step is entered by name, with a snapshot of what it led to. */
  async mark(label: string, page: Page): Promise<void> {
    await this.context.tracing.group(label);
    await page.evaluate(() => undefined).catch(unlessGone);
    await this.context.tracing.groupEnd();
  }

  /** Gives nothing where the trace, which holds all traffic as it was, would hold a secret. */
  async end(): Promise<Uint8Array | undefined> {
    // What could not be read may hold one too.
    if ((await Promise.all(this.leaks)).some(([leak]) => leak.status === 'rejected' || leak.value)) return undefined;
    const folder = await mkdtemp(join(tmpdir(), 'guirip-trace-'));
    try {
      const path = join(folder, 'trace.zip');
      await this.context.tracing.stop({ path });
      return await readFile(path);
    } finally {
      await rm(folder, { recursive: true });
    }
  }
}

async function holdsSecret(request: Request): Promise<boolean> {
  const isCall = ['fetch', 'xhr'].includes(request.resourceType());
  const reply = isCall
    ? await request
        .response()
        .then((response) => response?.text())
        .catch(unlessEvicted)
    : '';
  return [request.url(), request.postData(), reply].some((text) => text && withoutNamedSecrets(text) !== text);
}
