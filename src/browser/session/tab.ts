import type { BrowserContext, Page } from '@playwright/test';
import type { Step } from '../../model/action.ts';
import { DOES_NOT_APPLY } from '../../model/disruption.ts';
import type { Crash } from '../../model/state.ts';
import type { View } from '../../model/view.ts';
import type { Secrets } from '../../safety/secrets.ts';
import { unlessGone } from '../closing.ts';
import type { Driver } from '../driver.ts';
import { Health } from '../network/health.ts';
import { headersFor, isInScope, LOAD_RULES, type StepRules } from '../network/policy.ts';
import type { Shared } from '../pool/shared.ts';
import { type Instance, notAnswering } from '../targets/build.ts';
import { checkSelectors, newContext, type Variation } from './context.ts';
import { fontsOf } from './fonts.ts';
import type { ObserverOptions } from './observer.ts';
import { Observer } from './observer.ts';
import { PageWindow } from './page-window.ts';
import { PendingWork } from './pending-work.ts';
import type { Targets } from './perform.ts';
import { performAction } from './perform.ts';
import { StartPage } from './start-page.ts';
import { StepLog } from './step-log.ts';
import type { TabParts } from './tab-parts.ts';
import { Tracing } from './tracing.ts';
import { unlessHung } from './watchdog.ts';
import { Windows } from './windows.ts';

/** Playwright keeps 15 kB for each request until its context closes. A new one costs a load with cold caches. */
const WORN_OUT = { requests: 1500, tests: 20 };

export interface TestOptions extends ObserverOptions {
  /** How long a page may be silent before it counts as hung. */
  hangMs: number;
}

/** A browser context that runs one test after another on one instance, and is wiped between them. */
export class Tab implements TabParts {
  readonly startPage: StartPage;
  tracing: Tracing | undefined;
  /** Whoever is to hear the reports of the present test's code. */
  hear: ((report: string) => void) | undefined;
  private observer = new Observer(this, { actions: false, loadRequests: false });
  private hangMs = 0;
  private tests = 0;
  private health: 'new' | 'used' | 'crashed' | 'dead' = 'new';
  private readonly backgroundAtOpening: number;

  private constructor(
    readonly context: BrowserContext,
    readonly instance: Instance,
    readonly variation: Variation,
    readonly windows: Windows,
    private readonly pending: PendingWork,
    readonly stepLog: StepLog,
    readonly shared: Shared,
  ) {
    this.backgroundAtOpening = shared.background.size;
    this.startPage = new StartPage(windows.main.page, variation.loginState);
    windows.main.page.on('crash', () => {
      this.health = 'crashed';
    });
    context.on('close', () => pending.releaseAll());
  }

  static async open(driver: Driver, instance: Instance, shared: Shared, variation: Variation): Promise<Tab> {
    const { ignoreRegions } = shared.config.compare;
    const context = await newContext(driver.browser, instance, shared, variation);
    const pending = new PendingWork();
    const stepLog = new StepLog(context, instance, pending, new Health(instance, shared.config), driver);
    const attach = (page: Page): Promise<PageWindow> => PageWindow.attach(driver, page, pending, shared);
    const windows = new Windows(await attach(await context.newPage()), pending, stepLog);
    if (shared.fonts === undefined) shared.noteFonts(await fontsOf(windows.main.page));
    if (ignoreRegions.length > 0) await checkSelectors(context, ignoreRegions);
    windows.watchPopups(context, attach, (url) => variation.loggingIn || isInScope(url, instance, shared.config));
    const tab = new Tab(context, instance, variation, windows, pending, stepLog, shared);
    const { channel } = variation.setup ?? {};
    if (channel) await context.exposeFunction(channel, (report: unknown) => tab.hear?.(String(report)));
    return tab;
  }

  /** Those that the present test's pages have held in their fields. */
  get secrets(): Secrets {
    return this.observer.secrets;
  }

  /** Whether the test can go on. */
  get alive(): boolean {
    return this.health !== 'dead' && !this.main.page.isClosed() && !this.stepLog.health.overload;
  }

  /** Whether wiping makes it as clean as a new context. A login's database cannot be put back. */
  get reusable(): boolean {
    const atHome = this.main.page.url().startsWith(`${this.instance.origin}/`);
    const hasDatabase = this.variation.loginState?.state.origins.some(
      ({ indexedDB }) => Array.isArray(indexedDB) && indexedDB.length > 0,
    );
    return (
      this.health === 'used' &&
      (this.stepLog.requests < WORN_OUT.requests || this.tests < WORN_OUT.tests) &&
      this.alive &&
      atHome &&
      !hasDatabase &&
      !this.main.driver.isEmulating &&
      !this.windows.hasHadFrames &&
      this.backgroundAtOpening === this.shared.background.size
    );
  }

  /** Begins a test: wipes what the last one left, and loads the start page. */
  start(options: TestOptions): Promise<View> {
    this.observer = new Observer(this, options);
    this.hangMs = options.hangMs;
    this.tests++;
    this.windows.isPointerAway = true;
    this.windows.unanswered.clear();
    return this.watched(async () => {
      if (this.health === 'used') await this.wipe();
      this.health = 'used';
      this.stepLog.begin(LOAD_RULES);
      this.stepLog.disruptions.beginTest();
      const error = await this.main.driver.navigation.goTo(this.instance.url);
      if (error) throw notAnswering(this.instance.url, this.stepLog.refusals.sum(true).blocked ?? error);
      await this.pending.cleared();
      await this.forgetHistory();
      return this.observer.afterLoad();
    });
  }

  /** Performs one step. Gives the reason, such as "is covered", where no user could. */
  perform(action: Step, targets: Targets): Promise<View | string> {
    return this.watched(async () => {
      this.stepLog.begin({
        dismisses: action.dismiss === true,
        isAllowed: this.shared.isAllowed(action.event),
        blocks: this.blocksFor(action.event),
        disruption: action.disruption,
      });
      const problem = await performAction(this, action, targets);
      if (problem) return problem;
      this.shared.gestures++;
      const view = await this.observer.afterStep(action.event);
      return action.disruption && !this.stepLog.disruptions.hasApplied ? DOES_NOT_APPLY : view;
    });
  }

  /** What the server gives now for an address, with the test's cookies. Nothing if it gives no success. */
  async fetchText(address: string): Promise<string | undefined> {
    const { context, instance, shared } = this;
    const url = new URL(address, instance.origin);
    const headers = url.origin === instance.origin ? headersFor(instance, shared.config) : {};
    await shared.throttle.turn();
    const [reply] = await Promise.allSettled([context.request.get(url.href, { headers, maxRedirects: 0 })]);
    return reply.status === 'fulfilled' && reply.value.ok() ? reply.value.text() : undefined;
  }

  /** Lets a step's time go by without its gesture, so that the next step finds the clock as on the golden build. */
  skip({ event, gesture, value }: Step): Promise<View> {
    return this.watched(async () => {
      this.stepLog.begin(LOAD_RULES);
      await Promise.all(this.windows.all.map((window) => window.call('begin', { gesture, value })));
      return this.observer.afterStep(event);
    });
  }

  async beginTracing(): Promise<Tracing> {
    this.tracing = await Tracing.begin(this.context);
    return this.tracing;
  }

  async forgetHistory(): Promise<void> {
    await this.main.driver.forgetHistory();
  }

  /** All tabs of a browser share it. `isUsed` says that a document which may be gone has copied something. */
  async wipeClipboard(isUsed: boolean): Promise<void> {
    if (this.alive) await this.watched(() => this.main.call('wipeClipboard', isUsed));
  }

  async close(): Promise<void> {
    this.health = 'dead';
    this.pending.releaseAll();
    await this.context.close().catch(unlessGone);
  }

  private get main(): PageWindow {
    return this.windows.main;
  }

  private blocksFor(event: string): StepRules['blocks'] {
    const { excludes } = this.shared;
    if (excludes.isMisspelt(event)) return 'reads and writes';
    return excludes.nearMissOf(event) === undefined ? 'nothing' : 'writes';
  }

  private async wipe(): Promise<void> {
    const { driver } = this.main;
    const origins = [this.instance.origin, ...this.shared.config.scope.origins];
    await this.windows.closePopups();
    await this.main.call('retire');
    await Promise.all([
      driver.wipe(origins, { httpCache: this.stepLog.cache.takeStaleness() }),
      driver.mouse.leave(),
      this.forgetHistory(),
    ]);
    if (this.variation.loginState) await this.context.addCookies(this.variation.loginState.state.cookies);
    this.pending.releaseAll();
  }

  private async watched<T>(work: () => Promise<T>): Promise<T | View> {
    const page = {
      ping: () => Promise.all(this.windows.all.map(({ driver }) => driver.ping())),
      isExcused: (): boolean => this.stepLog.awaitsServer,
      hasCrashed: (): boolean => this.health === 'crashed',
      navigationCount: (): number => this.main.driver.navigationCount,
    };
    const outcome = await unlessHung(work(), page, this.hangMs);
    return 'result' in outcome ? outcome.result : this.die(outcome.crash);
  }

  private async die(crash: Crash): Promise<View> {
    await this.close();
    return { observation: { state: [], crashes: [crash], draws: 0 }, actions: [], stored: [] };
  }
}
