import type { CDPSession, Frame, Page } from 'playwright';
import type { Config } from '../../config/schema.ts';
import type { AvailableAction } from '../../model/action.ts';
import { getOrCreate } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Widget } from '../../model/state.ts';
import { AGENT, type Agent, type PackedLines, type Reading, type SettleRequest } from '../../page/protocol.ts';
import type { Shared } from '../pool/shared.ts';
import type { FramePlacement } from '../session/frames.ts';
import { framesWithAgents } from '../session/frames.ts';
import type { PendingWork } from '../session/pending-work.ts';
import { unlessEvicted, unlessGone } from './closing.ts';

const PATIENCE_MS = { navigationStart: 500, load: 30_000, popup: 2000 };

export const POPUP_EXPECTED = 'popup';

export interface Content extends Omit<Reading, 'widgets' | 'actions' | 'first'> {
  widgets: Widget[];
  actions: AvailableAction[];
  /** For a frame's content. */
  placement?: FramePlacement;
}

export interface LoadedFile {
  url: string;
  content: string;
}

/** A document with an agent of its own: that of the tab, of a popup, or of a frame of another origin. */
export class PageWindow {
  private received: unknown[] = [];
  private readonly frames = new Set<string>();
  private readonly inner = new WeakMap<Frame, PageWindow>();

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
    readonly frameId: string,
    private readonly pending: PendingWork,
    private readonly shared: Shared,
    readonly frame: Frame = page.mainFrame(),
  ) {}

  static async attach(page: Page, pending: PendingWork, shared: Shared): Promise<PageWindow> {
    const session = await page.context().newCDPSession(page);
    const [{ frameTree }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Page.enable'),
      // With the inspector's overlay on, Chromium hands a pointer move to the page at once, and not with the next frame.
      session.send('DOM.enable'),
      session.send('Overlay.enable'),
    ]);
    const window = new PageWindow(page, session, frameTree.frame.id, pending, shared);
    window.watchNavigations();
    return window;
  }

  /** Playwright formats and parses the whole async stack of each command. From a microtask of its own, there is none. */
  readonly send: CDPSession['send'] = (method, parameters) =>
    new Promise((resolve, reject) => queueMicrotask(() => this.session.send(method, parameters).then(resolve, reject)));

  async innerWindows(): Promise<PageWindow[]> {
    const { page, session, frameId, pending, shared } = this;
    return (await framesWithAgents(page)).map((frame) =>
      getOrCreate(this.inner, frame, () => new PageWindow(page, session, frameId, pending, shared, frame)),
    );
  }

  get isFrame(): boolean {
    return this.frame.parentFrame() !== null;
  }

  /** The page is laid out whole and takes input anywhere, but only one pixel of it is painted. It cannot tell. */
  async stopPainting({ width, height }: Config['page']['viewport']): Promise<void> {
    await this.send('Emulation.setDeviceMetricsOverride', {
      ...{ width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false },
      screenOrientation: { type: 'landscapePrimary', angle: 0 },
      viewport: { x: 0, y: 0, width: 1, height: 1, scale: 1 },
    });
  }

  /** Calls the agent. Gives undefined if the document went away first. */
  async call<K extends keyof Agent>(
    method: K,
    ...parameters: Parameters<Agent[K]>
  ): Promise<Awaited<ReturnType<Agent[K]>> | undefined> {
    const list = parameters.map((parameter) => JSON.stringify(parameter) ?? 'undefined');
    const expression = `globalThis.${AGENT}?.${method}(${list.join()})`;
    if (this.isFrame) return this.frame.evaluate<Awaited<ReturnType<Agent[K]>>>(expression).catch(unlessGone);
    // Only a user's gesture may touch the clipboard.
    const request = { expression, awaitPromise: true, returnByValue: true, userGesture: method === 'retire' };
    const reply = await this.send('Runtime.evaluate', request).catch(unlessGone);
    if (reply?.exceptionDetails)
      throw new Error(`The page agent failed in ${method}: ${reply.exceptionDetails.exception?.description}`);
    return reply?.result.value;
  }

  async settle(request: SettleRequest): Promise<Content | undefined> {
    const reading = await this.call('settle', request);
    if (!reading || reading === 'loading') return undefined;
    if (reading === 'too large') {
      const page = this.shared.secrets.hide(this.page.url());
      throw new GuiripError(
        'too-large',
        `${page} has more than ${LIMITS.elementsOnPage.toLocaleString('en-US')} elements. Test with less data, or put it under "scope.excludeUrls".`,
      );
    }
    if (reading.first) this.received = [];
    return { ...reading, widgets: this.unpack(reading.widgets), actions: this.unpack(reading.actions) };
  }

  /** Makes the step wait for a navigation that is about to begin. */
  expectNavigation(frameId = this.frameId): void {
    this.frames.add(frameId);
    this.pending.hold(`start ${frameId}`, PATIENCE_MS.navigationStart);
  }

  /** The markup, scripts and styles of the document, as they were served. */
  async sources(): Promise<LoadedFile[]> {
    const { frame, resources } = (await this.send('Page.getResourceTree')).frameTree;
    const code = resources.filter(({ type, failed }) => !failed && (type === 'Script' || type === 'Stylesheet'));
    const read = async (url: string): Promise<LoadedFile> => {
      const reply = await this.send('Page.getResourceContent', { frameId: frame.id, url }).catch(unlessEvicted);
      return { url, content: reply?.content ?? '' };
    };
    return Promise.all([frame.url, ...code.map(({ url }) => url)].map(read));
  }

  /** The history entry before this one. */
  async previousEntry(): Promise<number | undefined> {
    const history = await this.send('Page.getNavigationHistory').catch(unlessGone);
    const entry = history?.entries[history.currentIndex - 1];
    return entry?.url.startsWith('http') ? entry.id : undefined;
  }

  private unpack<T>({ lines, indexes }: PackedLines): T[] {
    for (const line of lines) this.received.push(this.shared.intern(line));
    return indexes.map((index) => this.received[index] as T);
  }

  private watchNavigations(): void {
    const { session, pending, frames } = this;
    const end = ({ frameId }: { frameId: string }): void => {
      frames.delete(frameId);
      pending.release(`start ${frameId}`);
      pending.release(`load ${frameId}`);
    };
    session.on(
      'Page.frameRequestedNavigation',
      ({ frameId, disposition }) => disposition === 'currentTab' && this.expectNavigation(frameId),
    );
    session.on('Page.frameStartedLoading', ({ frameId }) => {
      frames.add(frameId);
      pending.hold(`load ${frameId}`, PATIENCE_MS.load);
      pending.release(`start ${frameId}`);
    });
    session.on('Page.navigatedWithinDocument', ({ frameId }) => pending.release(`start ${frameId}`));
    session.on('Page.frameStoppedLoading', end);
    session.on('Page.frameDetached', end);
    session.on('Page.windowOpen', () => pending.hold(POPUP_EXPECTED, PATIENCE_MS.popup));
    // The session hears nothing of a frame that runs in another process.
    this.page.on('request', (request) => {
      if (request.isNavigationRequest() && this.inner.has(request.frame())) pending.hold(request, PATIENCE_MS.load);
    });
    this.page.on('close', () => {
      for (const frameId of [...frames]) end({ frameId });
    });
  }
}
