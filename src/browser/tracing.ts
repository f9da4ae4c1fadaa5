import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright';
import { unlessGone } from './closing.ts';

/** A Playwright trace of one test. */
export class Tracing {
  private constructor(private readonly context: BrowserContext) {}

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

  async end(): Promise<Uint8Array> {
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
