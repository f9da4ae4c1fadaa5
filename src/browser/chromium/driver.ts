import type { Browser, CDPSession, Page } from '@playwright/test';
import { unlessGone } from '../closing.ts';
import type { Driver, RequestHandler, RequestTypes, WindowDriver, WorkTracker } from '../driver.ts';
import { Interception } from './interception.ts';
import { networkFailureOf } from './net-errors.ts';
import { ChromiumWindow } from './window.ts';

export class ChromiumDriver implements Driver {
  readonly networkFailureOf = networkFailureOf;
  private readonly interception: Interception;

  private constructor(
    readonly browser: Browser,
    private readonly session: CDPSession,
  ) {
    this.interception = new Interception(session);
  }

  static async connect(browser: Browser): Promise<Driver> {
    return new ChromiumDriver(browser, await browser.newBrowserCDPSession());
  }

  attach(page: Page, work: WorkTracker): Promise<WindowDriver> {
    return ChromiumWindow.attach(page, work);
  }

  async frameIdOf(page: Page): Promise<string> {
    const session = await page.context().newCDPSession(page);
    return (await session.send('Page.getFrameTree')).frameTree.frame.id;
  }

  intercept(handler: RequestHandler, types: RequestTypes): Promise<void> {
    return this.interception.set(handler, types);
  }

  async isAlive(): Promise<boolean> {
    return (await this.session.send('Browser.getVersion').catch(unlessGone)) !== undefined;
  }

  async disconnect(): Promise<void> {
    await this.session.detach().catch(unlessGone);
  }
}
