import type { CDPSession, Page } from '@playwright/test';
import type { Navigation } from '../../model/gestures/input.ts';
import { unlessGone } from '../closing.ts';
import { type NetworkFailure, POPUP_EXPECTED, type WorkTracker } from '../driver.ts';
import { networkFailureOf } from './net-errors.ts';
import type { Send } from './protocol.ts';

const PATIENCE_MS = { start: 500, load: 30_000, popup: 2000 };

/** Chromium reports these as errors, though the server has answered. */
const ANSWERED = new Set<NetworkFailure | undefined>(['error status', 'bad credentials']);

/** Begins navigations, and holds the step open for them and for those that the page begins. */
export class ChromiumNavigation implements Navigation {
  count = 0;
  private readonly loadingFrames = new Set<string>();

  constructor(
    private readonly page: Page,
    private readonly send: Send,
    private readonly frameId: string,
    private readonly work: WorkTracker,
  ) {}

  async goTo(url: string): Promise<string | undefined> {
    this.expect(this.frameId);
    const { errorText } = await this.send('Page.navigate', { url });
    return errorText && !ANSWERED.has(networkFailureOf(errorText)) ? errorText : undefined;
  }

  async reload(): Promise<void> {
    this.expect(this.frameId);
    await this.send('Page.reload');
  }

  async back(): Promise<boolean> {
    const entryId = await this.previousEntry();
    if (entryId === undefined) return false;
    this.expect(this.frameId);
    await this.send('Page.navigateToHistoryEntry', { entryId });
    return true;
  }

  async closePopup(): Promise<boolean> {
    if (!(await this.page.opener())) return false;
    await this.page.close();
    return true;
  }

  /** The id of the history entry before this one, if that is a web page. */
  async previousEntry(): Promise<number | undefined> {
    const history = await this.send('Page.getNavigationHistory').catch(unlessGone);
    const entry = history?.entries[history.currentIndex - 1];
    return entry?.url.startsWith('http') ? entry.id : undefined;
  }

  watch(session: CDPSession): void {
    const { work, loadingFrames } = this;
    const end = ({ frameId }: { frameId: string }): void => {
      loadingFrames.delete(frameId);
      work.release(`start ${frameId}`);
      work.release(`load ${frameId}`);
    };
    session.on(
      'Page.frameRequestedNavigation',
      ({ frameId, disposition }) => disposition === 'currentTab' && this.expect(frameId),
    );
    session.on('Page.frameStartedLoading', ({ frameId }) => {
      if (frameId === this.frameId) this.count++;
      loadingFrames.add(frameId);
      work.hold(`load ${frameId}`, PATIENCE_MS.load);
      work.release(`start ${frameId}`);
    });
    session.on('Page.navigatedWithinDocument', ({ frameId }) => work.release(`start ${frameId}`));
    session.on('Page.frameStoppedLoading', end);
    session.on('Page.frameDetached', end);
    session.on('Page.windowOpen', () => work.hold(POPUP_EXPECTED, PATIENCE_MS.popup));
    this.page.on('close', () => {
      for (const frameId of [...loadingFrames]) end({ frameId });
    });
  }

  private expect(frameId: string): void {
    this.loadingFrames.add(frameId);
    this.work.hold(`start ${frameId}`, PATIENCE_MS.start);
  }
}
