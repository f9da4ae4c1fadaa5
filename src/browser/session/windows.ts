import { isDeepStrictEqual } from 'node:util';
import type { BrowserContext, Page } from '@playwright/test';
import type { Mouse, Point } from '../../model/gestures/input.ts';
import type { Widget } from '../../model/state.ts';
import type { Agent, SettleRequest } from '../../page/protocol.ts';
import { LEAVES_SCOPE } from '../../safety/harm.ts';
import { unlessGone } from '../closing.ts';
import { POPUP_EXPECTED } from '../driver.ts';
import { placementOf, withDestinations } from './frames.ts';
import type { Content, PageWindow } from './page-window.ts';
import type { PendingWork } from './pending-work.ts';
import type { StepLog } from './step-log.ts';

/** A page that loads something new after every settling is read as it stands after so many rounds. */
const MOST_ROUNDS = 40;

/** To an element that stays hovered, in one step. */
const MOST_VISITS = 2;
const POPUP_PATIENCE_MS = 20_000;

interface ShownWindow {
  window: PageWindow;
  content: Content;
}

/** A tab's own window and its popups, and what they showed last. */
export class Windows {
  /** What the test has waited for in vain. */
  readonly unanswered = new Set<string>();
  /** Whether a frame of another origin has been tested here. What it has stored is beyond the reach of a wipe. */
  hasHadFrames = false;
  /** Whether the pointer is off the page, so that nothing should count as hovered. */
  isPointerAway = true;
  private popups: PageWindow[] = [];
  private shown: ShownWindow[] = [];
  /** Kept between steps, since a load may have begun, and even ended, before its step starts to settle. */
  private begunAtLastRound = 0;

  constructor(
    readonly main: PageWindow,
    private readonly pending: PendingWork,
    private readonly stepLog: StepLog,
  ) {}

  get all(): PageWindow[] {
    return [this.main, ...this.popups].filter(({ page }) => !page.isClosed());
  }

  watchPopups(
    context: BrowserContext,
    attach: (page: Page) => Promise<PageWindow>,
    mayShow: (url: URL) => boolean,
  ): void {
    const isOutside = (page: Page): boolean => page.url().startsWith('http') && !mayShow(new URL(page.url()));
    const refuse = (page: Page): Promise<void> => {
      this.stepLog.refusals.note(LEAVES_SCOPE);
      return page.close();
    };
    const adopt = async (page: Page): Promise<void> => {
      if (isOutside(page)) return refuse(page);
      // It may have been opened empty, and be sent on before it is known here.
      page.on('framenavigated', () => void (isOutside(page) && refuse(page).catch(unlessGone)));
      this.popups.push(await attach(page));
      await page.waitForLoadState('load', { timeout: 0 });
    };
    context.on('page', (page) => {
      this.pending.hold(page, POPUP_PATIENCE_MS);
      this.pending.release(POPUP_EXPECTED);
      void adopt(page)
        .catch(unlessGone)
        .finally(() => this.pending.release(page));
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
      if (index >= offset && (Number.isFinite(index) || !window.isFrame)) found = { window, offset };
      offset += content.widgets.length;
    }
    return found;
  }

  /** Moves the clocks of a page's other documents on with that of the one that takes the step. */
  async beginBeside(acting: PageWindow, action: Parameters<Agent['begin']>[0], blocksSockets: boolean): Promise<void> {
    const others = this.shown.filter(({ window }) => window.page === acting.page && window !== acting);
    await Promise.all(others.map(({ window }) => window.call('begin', action, undefined, blocksSockets)));
  }

  /** Calls the agent of every document, since nothing tells which of them has made a call. */
  async tellAll<K extends 'noteHeldBack' | 'expectHeldBack'>(
    method: K,
    ...parameters: Parameters<Agent[K]>
  ): Promise<void> {
    const tell = async (window: PageWindow): Promise<unknown> =>
      Promise.all([window, ...(await window.innerWindows())].map((one) => one.call(method, ...parameters)));
    await Promise.all(this.all.map(tell));
  }

  /** The page and the browser each know half of what is going on. A step has settled when both are done. */
  async settle(actions: boolean): Promise<Content[]> {
    const stored: string[] = [];
    const probes: number[][] = [];
    let visits = 0;

    for (let round = 0; round < MOST_ROUNDS; round++) {
      await this.pending.cleared();
      const { begun } = this.pending;
      const windows = this.all;
      const shown: ShownWindow[] = [];
      let isLoading = false;
      // A popup acts on its opener, so it settles first.
      for (const window of windows.toReversed()) {
        const request = { actions, frame: begun !== this.begunAtLastRound, last: round === MOST_ROUNDS - 1 };
        const own = await window.settle(request);
        if (own?.foreignFrames.length) own.foreignFrames = await withDestinations(window.page, own.foreignFrames);
        const inner = own?.foreignFrames.length ? await window.innerWindows() : [];
        const framed = await Promise.all(
          inner.map(async (frame) => ({ window: frame, content: await settleFrame(frame, request) })),
        );
        for (const { window: holder, content } of [{ window, content: own }, ...framed].toReversed()) {
          isLoading ||= !content;
          if (!content) continue;
          stored.push(...content.stored);
          probes.push(content.probes);
          shown.unshift({ window: holder, content: { ...content, stored } });
          this.stepLog.expectDownloads(content.downloads);
          for (const key of content.unanswered) this.unanswered.add(key);
        }
      }
      // Frames and their page may be answering each other's messages.
      const hasFrames = shown.length > windows.length;
      const isTalking = hasFrames && (round === 0 || !isDeepStrictEqual(widgetsIn(shown), widgetsIn(this.shown)));
      this.hasHadFrames ||= hasFrames;
      this.begunAtLastRound = begun;
      this.shown = shown;
      const strayed =
        this.isPointerAway && visits < MOST_VISITS
          ? shown.filter(({ window, content }) => content.hovered && !window.isFrame)
          : [];
      if (strayed.length > 0) visits++;
      await Promise.all(
        strayed.map(({ window, content }) => content.hovered && unhover(window.driver.mouse, content.hovered)),
      );
      if (!isLoading && !isTalking && this.pending.begun === begun && strayed.length === 0) break;
    }
    return this.shown.map(({ content }, index) => ({ ...content, probes: index === 0 ? probes.flat() : [] }));
  }
}

/**
 * A browser can leave an element hovered that was hidden under the pointer, and hovers a tapped one 150 ms later.
 * Only a visit clears that.
 */
async function unhover(mouse: Mouse, point: Point): Promise<void> {
  await mouse.move(point);
  await mouse.leave();
}

function widgetsIn(shown: readonly ShownWindow[]): Widget[] {
  return shown.flatMap(({ content }) => content.widgets);
}

async function settleFrame(window: PageWindow, request: SettleRequest): Promise<Content | undefined> {
  const content = await window.settle(request);
  const placement = content && (await placementOf(window.frame).catch(unlessGone));
  if (!content || !placement) return undefined;
  return {
    ...content,
    placement,
    ...(placement.access === 'hidden' && { widgets: [], actions: [], briefMessages: [] }),
  };
}
