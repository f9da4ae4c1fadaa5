import type { BrowserContext, Page } from 'playwright';
import { LEAVES_SCOPE } from '../safety/harm.ts';
import { unlessGone } from './closing.ts';
import type { Holds } from './holds.ts';
import type { Journal } from './journal.ts';
import { unhover } from './mouse.ts';
import { type Content, PageWindow, POPUP_EXPECTED } from './page-window.ts';
import type { Shared } from './shared.ts';

/** A page that loads something new after every settling is read as it stands after so many rounds. */
const MOST_ROUNDS = 40;
const POPUP_PATIENCE_MS = 20_000;

/** A tab's own window and its popups, and what they showed last. */
export class Windows {
  /** What the test has waited for in vain. */
  readonly unanswered = new Set<string>();
  private popups: PageWindow[] = [];
  private shown: { window: PageWindow; content: Content }[] = [];

  constructor(
    readonly main: PageWindow,
    private readonly holds: Holds,
    private readonly journal: Journal,
  ) {}

  get all(): PageWindow[] {
    return [this.main, ...this.popups].filter(({ page }) => !page.isClosed());
  }

  watchPopups(context: BrowserContext, shared: Shared, mayShow: (url: URL) => boolean): void {
    const adopt = async (page: Page): Promise<void> => {
      if (page.url().startsWith('http') && !mayShow(new URL(page.url()))) {
        this.journal.refusals.note(LEAVES_SCOPE);
        return page.close();
      }
      this.popups.push(await PageWindow.attach(page, this.holds, shared));
      await page.waitForLoadState('load', { timeout: 0 });
    };
    context.on('page', (page) => {
      this.holds.hold(page, POPUP_PATIENCE_MS);
      this.holds.release(POPUP_EXPECTED);
      void adopt(page)
        .catch(unlessGone)
        .finally(() => this.holds.release(page));
    });
  }

  async closePopups(): Promise<void> {
    await Promise.all(this.popups.splice(0).map(({ page }) => page.close()));
  }

  /** The window that holds a widget of the last view, and where its widgets start. With no widget, the newest. */
  holderOf(index = Number.POSITIVE_INFINITY): { window: PageWindow; offset: number } {
    let found = { window: this.main, offset: 0 };
    let offset = 0;
    for (const { window, content } of this.shown) {
      if (index >= offset) found = { window, offset };
      offset += content.widgets.length;
    }
    return found;
  }

  /** The page and the browser each know half of what is going on. A step has settled when both are done. */
  async settle(offers: boolean, pointerParked: boolean): Promise<Content[]> {
    const stored: string[] = [];
    let begunAtLastRound = this.holds.begun;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await this.holds.cleared();
      const { begun } = this.holds;
      const windows = this.all;
      const shown: typeof this.shown = [];
      // A popup acts on its opener, so it settles first.
      for (const window of windows.toReversed()) {
        const content = await window.settle({
          offers,
          frame: begun !== begunAtLastRound,
          last: round === MOST_ROUNDS - 1,
        });
        if (!content) continue;
        stored.push(...content.stored);
        shown.unshift({ window, content: { ...content, stored } });
        this.journal.expectDownloads(content.downloads);
        for (const key of content.unanswered) this.unanswered.add(key);
      }
      begunAtLastRound = begun;
      this.shown = shown;
      const strayed = pointerParked && round < 2 ? shown.filter(({ content }) => content.hovered) : [];
      await Promise.all(strayed.map(({ window, content }) => content.hovered && unhover(window, content.hovered)));
      if (shown.length === windows.length && this.holds.begun === begun && strayed.length === 0) break;
    }
    return this.shown.map(({ content }) => content);
  }
}
