import type { Browser, BrowserContext, Page } from 'playwright';
import type { Action } from '../model/action.ts';
import type { Config } from '../model/config.ts';
import { LEAVES_SCOPE } from '../model/harm.ts';
import type { Crash } from '../model/state.ts';
import { type Build, notAnswering } from './build.ts';
import { unlessGone } from './closing.ts';
import { checkSelectors, newContext } from './context.ts';
import { performGesture } from './gestures.ts';
import type { Guarded } from './guard.ts';
import { Holds } from './holds.ts';
import { Journal } from './journal.ts';
import { park, unhover } from './mouse.ts';
import { type Content, type Interned, PageWindow, POPUP_EXPECTED } from './page-window.ts';
import { type View, viewOf } from './view.ts';
import { unlessHung } from './watchdog.ts';

/** A page that loads something new after every settling is read as it stands after so many rounds. */
const MOST_ROUNDS = 40;
const POPUP_PATIENCE_MS = 20_000;

export interface TestOptions {
  /** Whether views list what can be done next. */
  offers: boolean;
  hangMs: number;
}

/** What all tabs of a run share. */
export interface Shared {
  interned: Interned;
  /** Polls and streams that no step waits for. */
  background: Set<string>;
  gestures: number;
}

/** An action's widgets, as indexes into the last view's state. */
export interface Targets {
  index?: number;
  ontoIndex?: number;
}

/** A browser context that runs one test after another on one build. */
export class Tab implements Guarded {
  /** What the last test waited for in vain. */
  readonly unanswered = new Set<string>();
  readonly origin: string;
  private options: TestOptions = { offers: false, hangMs: 0 };
  private pointerParked = true;
  private popups: PageWindow[] = [];
  private shown: { window: PageWindow; content: Content }[] = [];
  private health: 'new' | 'used' | 'crashed' | 'dead' = 'new';
  private readonly backgroundAtOpening: number;

  private constructor(
    private readonly context: BrowserContext,
    private readonly build: Build,
    private readonly main: PageWindow,
    private readonly holds: Holds,
    private readonly journal: Journal,
    private readonly shared: Shared,
  ) {
    this.origin = build.origin;
    this.backgroundAtOpening = shared.background.size;
    main.page.on('crash', () => {
      this.health = 'crashed';
    });
    context.on('page', (page) => {
      holds.hold(page, POPUP_PATIENCE_MS);
      holds.release(POPUP_EXPECTED);
      void this.adoptPopup(page)
        .catch(unlessGone)
        .finally(() => holds.release(page));
    });
  }

  static async open(browser: Browser, build: Build, config: Config, shared: Shared): Promise<Tab> {
    const context = await newContext(browser, build, config, shared.background);
    const holds = new Holds();
    const journal = new Journal(context, build, holds);
    const main = await PageWindow.attach(await context.newPage(), holds, shared.interned);
    if (config.compare.ignoreRegions.length > 0) await checkSelectors(context, config.compare.ignoreRegions);
    return new Tab(context, build, main, holds, journal, shared);
  }

  /** Whether the test can go on. */
  get alive(): boolean {
    return this.health !== 'dead' && !this.main.page.isClosed();
  }

  /** Whether wiping makes it as clean as a new context. */
  get reusable(): boolean {
    const atHome = this.main.page.url().startsWith(`${this.origin}/`);
    return this.health === 'used' && this.alive && atHome && this.backgroundAtOpening === this.shared.background.size;
  }

  isTopFrame(frameId: string): boolean {
    return this.windows().some((window) => window.frameId === frameId);
  }

  noteBlocked(reason: string): void {
    this.journal.blocked ??= reason;
  }

  /** Begins a test: wipes what the last one left, and loads the start page. */
  start(options: TestOptions): Promise<View> {
    this.options = options;
    this.pointerParked = true;
    this.unanswered.clear();
    return this.watched(async () => {
      if (this.health === 'used') await this.wipe();
      this.health = 'used';
      this.journal.begin(false);
      this.main.expectNavigation();
      const { errorText } = await this.main.session.send('Page.navigate', { url: this.build.url });
      if (errorText && !errorText.includes('HTTP_RESPONSE_CODE'))
        throw notAnswering(this.build.url, this.journal.blocked ?? errorText);
      await this.holds.cleared();
      await this.main.session.send('Page.resetNavigationHistory').catch(unlessGone);
      await this.settle();
      // What a page asks for as it loads is sent by no event.
      this.journal.effects = this.journal.effects.filter(({ role }) => role !== 'request');
      return this.view();
    });
  }

  /** Performs one step. Gives the reason, such as "is covered", where no user could. */
  perform(action: Action, targets: Targets): Promise<View | string> {
    return this.watched(async () => {
      this.journal.begin(action.dismiss === true);
      const problem = await this.act(action, targets);
      if (problem) return problem;
      this.shared.gestures++;
      await this.settle();
      return this.view();
    });
  }

  async close(): Promise<void> {
    this.health = 'dead';
    this.holds.releaseAll();
    await this.context.close();
  }

  private windows(): PageWindow[] {
    return [this.main, ...this.popups].filter(({ page }) => !page.isClosed());
  }

  private async adoptPopup(page: Page): Promise<void> {
    if (page.url().startsWith('http') && !page.url().startsWith(`${this.origin}/`)) {
      this.noteBlocked(LEAVES_SCOPE);
      return page.close();
    }
    this.popups.push(await PageWindow.attach(page, this.holds, this.shared.interned));
    await page.waitForLoadState('load', { timeout: 0 });
  }

  private async wipe(): Promise<void> {
    const { session } = this.main;
    await Promise.all(this.popups.splice(0).map(({ page }) => page.close()));
    await this.main.call('retire');
    await Promise.all([
      session.send('Storage.clearDataForOrigin', { origin: this.origin, storageTypes: 'all' }),
      session.send('Network.clearBrowserCookies'),
      park(this.main),
      session.send('Page.resetNavigationHistory').catch(unlessGone),
    ]);
    this.holds.releaseAll();
  }

  private async act(action: Action, targets: Targets): Promise<string | undefined> {
    const { window, offset } = this.windowOf(targets.index);
    const [index, ontoIndex] = [targets.index, targets.ontoIndex].map((at) =>
      at === undefined ? undefined : at - offset,
    );
    let point = await window.call('begin', action.gesture, index);
    if (point === 'scrolled') {
      await window.call('runTimers');
      point = await window.call('aim', index ?? 0);
    }
    if (typeof point !== 'object') return 'is covered';
    const { x, y, ...target } = point;
    if (/click|hover|drag/.test(action.gesture)) this.pointerParked = action.gesture !== 'hover' && !action.stay;
    return performGesture({ ...action, ...target, window, point: { x, y }, index, ontoIndex }).catch(unlessGone);
  }

  /** The window that holds a widget of the last view, and where its widgets start. With no widget, the newest. */
  private windowOf(index = Number.POSITIVE_INFINITY): { window: PageWindow; offset: number } {
    let found = { window: this.main, offset: 0 };
    let offset = 0;
    for (const { window, content } of this.shown) {
      if (index >= offset) found = { window, offset };
      offset += content.widgets.length;
    }
    return found;
  }

  /** The page and the browser each know half of what is going on. A step has settled when both are done. */
  private async settle(): Promise<void> {
    const stored: string[] = [];
    let begunAtLastRound = this.holds.begun;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await this.holds.cleared();
      const { begun } = this.holds;
      const windows = this.windows();
      const shown: typeof this.shown = [];
      // A popup acts on its opener, so it settles first.
      for (const window of windows.toReversed()) {
        const content = await window.settle({
          offers: this.options.offers,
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
      const strayed = this.pointerParked && round < 2 ? shown.filter(({ content }) => content.hovered) : [];
      await Promise.all(strayed.map(({ window, content }) => content.hovered && unhover(window, content.hovered)));
      if (shown.length === windows.length && this.holds.begun === begun && strayed.length === 0) break;
    }
    if (this.journal.outage) throw notAnswering(this.build.url, this.journal.outage);
  }

  private async view(): Promise<View> {
    const canGoBack = this.options.offers && (await this.main.previousEntry()) !== undefined;
    return viewOf(
      this.shown.map(({ content }) => content),
      this.journal,
      this.origin,
      canGoBack,
    );
  }

  private async watched<T>(work: () => Promise<T>): Promise<T | View> {
    const page = {
      ping: () =>
        Promise.all(
          this.windows().map(({ session }) => session.send('Runtime.evaluate', { expression: '0' }).catch(unlessGone)),
        ),
      isExcused: (): boolean => this.journal.awaitsServer,
      hasCrashed: (): boolean => this.health === 'crashed',
    };
    const outcome = await unlessHung(work(), page, this.options.hangMs);
    return 'result' in outcome ? outcome.result : this.die(outcome.crash);
  }

  private async die(crash: Crash): Promise<View> {
    await this.close();
    return { observation: { state: [], crashes: [crash], draws: 0 }, offers: [], stored: [] };
  }
}
