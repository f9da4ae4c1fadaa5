import type { Page } from '@playwright/test';
import type { Emulation } from '../../model/device.ts';
import type { Keyboard } from '../../model/gestures/input.ts';
import { unlessEvicted, unlessGone } from '../closing.ts';
import type { LoadedFile, Size, WindowDriver, WorkTracker } from '../driver.ts';
import { ChromiumKeyboard } from './keyboard.ts';
import { ChromiumMouse } from './mouse.ts';
import { ChromiumNavigation } from './navigation.ts';
import { type Send, senderOf } from './protocol.ts';

const WEBP_QUALITY = 80;

export class ChromiumWindow implements WindowDriver {
  readonly mouse: ChromiumMouse;
  readonly keyboard: Keyboard;
  readonly navigation: ChromiumNavigation;
  private isPainting = true;
  isEmulating = false;

  private constructor(
    readonly page: Page,
    private readonly send: Send,
    readonly frameId: string,
    work: WorkTracker,
  ) {
    this.mouse = new ChromiumMouse(page, send);
    this.keyboard = new ChromiumKeyboard(page, send);
    this.navigation = new ChromiumNavigation(page, send, frameId, work);
  }

  static async attach(page: Page, work: WorkTracker): Promise<ChromiumWindow> {
    const session = await page.context().newCDPSession(page);
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Page.enable'),
      // With the inspector's overlay on, Chromium hands a pointer move to the page at once, and not with the next frame.
      session.send('DOM.enable'),
      session.send('Overlay.enable'),
    ]);
    const window = new ChromiumWindow(page, senderOf(session), frameTree.frame.id, work);
    window.navigation.watch(session);
    return window;
  }

  get navigationCount(): number {
    return this.navigation.count;
  }

  async canGoBack(): Promise<boolean> {
    return (await this.navigation.previousEntry()) !== undefined;
  }

  /** The browser refuses while the page is on its way to another entry. */
  async forgetHistory(): Promise<void> {
    await this.send('Page.resetNavigationHistory').catch((error: Error) =>
      /cannot be pruned/.test(error.message) ? undefined : unlessGone(error),
    );
  }

  async evaluate(expression: string, { asUser } = { asUser: false }): ReturnType<WindowDriver['evaluate']> {
    const request = { expression, awaitPromise: true, returnByValue: true, userGesture: asUser };
    const reply = await this.send('Runtime.evaluate', request).catch(unlessGone);
    if (reply?.exceptionDetails) return { error: String(reply.exceptionDetails.exception?.description) };
    return reply && { value: reply.result.value };
  }

  async ping(): Promise<void> {
    await this.send('Runtime.evaluate', { expression: '0' }).catch(unlessGone);
  }

  async wipe(origins: readonly string[], { httpCache }: { httpCache: boolean }): Promise<void> {
    const { send } = this;
    await Promise.all([
      ...origins.map((origin) => send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })),
      send('Network.clearBrowserCookies'),
      httpCache && send('Network.clearBrowserCache'),
    ]);
  }

  async screenshot(size?: Size): Promise<string | undefined> {
    const beyond = size && { captureBeyondViewport: true, clip: { x: 0, y: 0, ...size, scale: 1 } };
    const shot = await this.send('Page.captureScreenshot', { format: 'webp', quality: WEBP_QUALITY, ...beyond }).catch(
      unlessGone,
    );
    return shot?.data;
  }

  async sources(): Promise<LoadedFile[]> {
    const { frame, resources } = (await this.send('Page.getResourceTree')).frameTree;
    const code = resources.filter(({ type, failed }) => !failed && (type === 'Script' || type === 'Stylesheet'));
    const read = async (url: string): Promise<LoadedFile> => {
      const reply = await this.send('Page.getResourceContent', { frameId: frame.id, url }).catch(unlessEvicted);
      return { url, content: reply?.content ?? '' };
    };
    return Promise.all([frame.url, ...code.map(({ url }) => url)].map(read));
  }

  async emulate({ viewport, hasTouch, userAgent = '' }: Emulation): Promise<void> {
    this.isEmulating = true;
    this.mouse.hasTouch = hasTouch;
    await this.page.setViewportSize(viewport);
    await Promise.all([
      this.isPainting || this.stopPainting(viewport),
      this.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch }),
      this.send('Emulation.setUserAgentOverride', { userAgent }),
    ]);
  }

  /** Only one pixel is painted. */
  async stopPainting({ width, height }: Size): Promise<void> {
    this.isPainting = false;
    await this.send('Emulation.setDeviceMetricsOverride', {
      ...{ width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false },
      screenOrientation: { type: 'landscapePrimary', angle: 0 },
      viewport: { x: 0, y: 0, width: 1, height: 1, scale: 1 },
    });
  }
}
