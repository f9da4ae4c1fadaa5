import type { Frame, Page } from '@playwright/test';
import type { AvailableAction } from '../../model/action.ts';
import { getOrCreate } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Widget } from '../../model/state.ts';
import { AGENT, type Agent, type Reading, type SettleRequest } from '../../page/protocol.ts';
import { unlessGone } from '../closing.ts';
import type { Driver, WindowDriver } from '../driver.ts';
import type { Shared } from '../pool/shared.ts';
import type { FramePlacement } from './frames.ts';
import { framesWithAgents } from './frames.ts';
import type { PendingWork } from './pending-work.ts';
import { Unpacker } from './unpacker.ts';

const FRAME_LOAD_PATIENCE_MS = 30_000;

export interface Content extends Omit<Reading, 'widgets' | 'actions' | 'first'> {
  widgets: Widget[];
  actions: AvailableAction[];
  /** For a frame's content. */
  placement?: FramePlacement;
}

/** A document with an agent of its own: that of the tab, of a popup, or of a frame of another origin. */
export class PageWindow {
  private lists: { widgets: Unpacker<Widget>; actions: Unpacker<AvailableAction> } | undefined;
  private readonly inner = new WeakMap<Frame, PageWindow>();

  private constructor(
    readonly driver: WindowDriver,
    private readonly shared: Shared,
    readonly frame: Frame = driver.page.mainFrame(),
  ) {}

  static async attach(driver: Driver, page: Page, pending: PendingWork, shared: Shared): Promise<PageWindow> {
    const window = new PageWindow(await driver.attach(page, pending), shared);
    // The driver hears nothing of a frame that runs in another process.
    page.on('request', (request) => {
      if (request.isNavigationRequest() && window.inner.has(request.frame()))
        pending.hold(request, FRAME_LOAD_PATIENCE_MS);
    });
    return window;
  }

  get page(): Page {
    return this.driver.page;
  }

  async innerWindows(): Promise<PageWindow[]> {
    return (await framesWithAgents(this.page)).map((frame) =>
      getOrCreate(this.inner, frame, () => new PageWindow(this.driver, this.shared, frame)),
    );
  }

  get isFrame(): boolean {
    return this.frame.parentFrame() !== null;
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
    const reply = await this.driver.evaluate(expression, { asUser: method === 'wipeClipboard' });
    if (reply && 'error' in reply) throw new Error(`The page agent failed in ${method}: ${reply.error}`);
    return reply?.value as Awaited<ReturnType<Agent[K]>> | undefined;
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
    const { shared } = this;
    if (reading.first || !this.lists)
      this.lists = {
        widgets: new Unpacker((line) => shared.prepareWidget(shared.intern(line) as Widget)),
        actions: new Unpacker((line) => shared.intern(line) as AvailableAction),
      };
    const { widgets, actions } = this.lists;
    return { ...reading, widgets: widgets.unpack(reading.widgets), actions: actions.unpack(reading.actions) };
  }
}
