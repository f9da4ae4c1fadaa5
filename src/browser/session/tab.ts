import { isDeepStrictEqual } from 'node:util';
import type { Browser, BrowserContext } from 'playwright';
import type { Step } from '../../model/action.ts';
import { LOAD } from '../../model/action.ts';
import type { Crash, Widget } from '../../model/state.ts';
import type { View } from '../../model/view.ts';
import { LEAVES_SCOPE, MAY_BE_EXCLUDED } from '../../safety/harm.ts';
import { Secrets } from '../../safety/secrets.ts';
import { matchesAny } from '../../safety/writes.ts';
import { unlessGone } from '../chromium/closing.ts';
import { lateChangesAfter } from '../learned.ts';
import { Health } from '../network/health.ts';
import { isInScope, isNear, LOAD_RULES } from '../network/policy.ts';
import type { Shared } from '../pool/shared.ts';
import { type Instance, notAnswering } from '../targets/build.ts';
import { checkSelectors, newContext, type Variation } from './context.ts';
import type { Content } from './page-window.ts';
import { PageWindow } from './page-window.ts';
import { PendingWork } from './pending-work.ts';
import type { Targets } from './perform.ts';
import { performAction } from './perform.ts';
import { StepLog } from './step-log.ts';
import { Tracing } from './tracing.ts';
import { viewOf } from './view.ts';
import { unlessHung } from './watchdog.ts';
import { Windows } from './windows.ts';

/** Playwright keeps 15 kB for each request until its context closes. A new one costs a load with cold caches. */
const WORN_OUT = { requests: 1500, tests: 20 };
const LINGER_MS = { suspected: 400, known: 1000 };

export interface TestOptions {
  /** Whether views list what can be done next. */
  actions: boolean;
  hangMs: number;
  /** Whether the requests that a page sends as it loads are part of its state. They are sent by no event. */
  loadRequests: boolean;
  onWrite: () => void;
  /** The events after which to watch for late changes. */
  lingersAfter?: ReadonlySet<string>;
}

/** A browser context that runs one test after another on one site. */
export class Tab {
  private options: TestOptions = { actions: false, hangMs: 0, loadRequests: false, onWrite: () => undefined };
  tracing: Tracing | undefined;
  /** Whoever is to hear the reports of the present test's code. */
  hear: ((report: string) => void) | undefined;
  /** Those that this test's pages have held in their fields. */
  secrets = new Secrets();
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
    windows.main.page.on('crash', () => {
      this.health = 'crashed';
    });
    context.on('close', () => pending.releaseAll());
    windows.watchPopups(context, shared, (url) => variation.loggingIn || isInScope(url, instance, shared.config));
  }

  static async open(browser: Browser, instance: Instance, shared: Shared, variation: Variation): Promise<Tab> {
    const { ignoreRegions } = shared.config.compare;
    const context = await newContext(browser, instance, shared, variation);
    const pending = new PendingWork();
    const stepLog = new StepLog(context, instance, pending, new Health(instance, shared.config));
    const main = await PageWindow.attach(await context.newPage(), pending, shared);
    if (ignoreRegions.length > 0) await checkSelectors(context, ignoreRegions);
    const tab = new Tab(context, instance, variation, new Windows(main, pending, stepLog), pending, stepLog, shared);
    if (variation.channel)
      await context.exposeFunction(variation.channel, (report: unknown) => tab.hear?.(String(report)));
    return tab;
  }

  /** Whether the test can go on. */
  get alive(): boolean {
    return this.health !== 'dead' && !this.main.page.isClosed() && !this.stepLog.health.overload;
  }

  /** Whether wiping makes it as clean as a new context. A login's database cannot be put back. */
  get reusable(): boolean {
    const atHome = this.main.page.url().startsWith(`${this.instance.origin}/`);
    const hasDatabase = this.variation.identity?.state.origins.some(
      ({ indexedDB }) => Array.isArray(indexedDB) && indexedDB.length > 0,
    );
    return (
      this.health === 'used' &&
      (this.stepLog.requests < WORN_OUT.requests || this.tests < WORN_OUT.tests) &&
      this.alive &&
      atHome &&
      !hasDatabase &&
      !this.windows.hasHadFrames &&
      this.backgroundAtOpening === this.shared.background.size
    );
  }

  /** Begins a test: wipes what the last one left, and loads the start page. */
  start(options: TestOptions): Promise<View> {
    this.options = options;
    this.tests++;
    this.secrets = new Secrets();
    this.windows.isPointerAway = true;
    this.windows.unanswered.clear();
    return this.watched(async () => {
      if (this.health === 'used') await this.wipe();
      this.health = 'used';
      this.stepLog.begin(LOAD_RULES);
      const error = await this.main.driver.navigation.goTo(this.instance.url);
      if (error) throw notAnswering(this.instance.url, this.stepLog.refusals.sum(true).blocked ?? error);
      await this.pending.cleared();
      await this.forgetHistory();
      return this.settledView(LOAD);
    });
  }

  /** Performs one step. Gives the reason, such as "is covered", where no user could. */
  perform(action: Step, targets: Targets): Promise<View | string> {
    return this.watched(async () => {
      const { excludes } = this.shared;
      this.stepLog.begin({
        dismisses: action.dismiss === true,
        isAllowed: this.shared.isAllowed(action.event),
        isOffline: excludes.nearMissOf(action.event) !== undefined,
        isUnsent: excludes.isMisspelt(action.event),
      });
      const problem = await performAction(this, action, targets);
      if (problem) return problem;
      this.shared.gestures++;
      return this.settledView(action.event, false);
    });
  }

  async beginTracing(): Promise<Tracing> {
    this.tracing = await Tracing.begin(this.context);
    return this.tracing;
  }

  async forgetHistory(): Promise<void> {
    await this.main.driver.forgetHistory();
  }

  async close(): Promise<void> {
    this.health = 'dead';
    this.pending.releaseAll();
    await this.context.close().catch(unlessGone);
  }

  private get main(): PageWindow {
    return this.windows.main;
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
    if (this.variation.identity) await this.context.addCookies(this.variation.identity.state.cookies);
    this.pending.releaseAll();
  }

  /** Work that the agent cannot see shows only as a change that comes by itself, some time later. */
  private async settle(event: string): Promise<Content[]> {
    const { windows, options, shared } = this;
    const settle = (): Promise<Content[]> => windows.settle(options.actions);
    const contents = await settle();
    const isKnown = shared.background.has(lateChangesAfter(event));
    if (!isKnown && !options.lingersAfter?.has(event)) return contents;
    if (!(await windows.holderOf().window.call('linger', LINGER_MS[isKnown ? 'known' : 'suspected']))) return contents;
    const later = await settle();
    const widgetsOf = (some: Content[]): Widget[] => some.flatMap(({ widgets }) => widgets);
    if (!isDeepStrictEqual(widgetsOf(contents), widgetsOf(later))) windows.unanswered.add(lateChangesAfter(event));
    return later;
  }

  private async settledView(event: string, atStart = true): Promise<View> {
    const { stepLog, instance, options } = this;
    const contents = await this.settle(event);
    for (const secret of contents.flatMap(({ secrets }) => secrets)) this.secrets.addPassword(secret);
    if (stepLog.health.outage) throw notAnswering(instance.url, stepLog.health.outage);
    if (contents.some(({ messages }) => messages.sent)) options.onWrite();
    const isWanted = (url: URL): boolean =>
      isNear(url, instance, this.shared.config) && !matchesAny(this.shared.config.scope.excludeUrls, 'WS', url);
    for (const url of contents.flatMap(({ messages }) => messages.blocked)) {
      if (stepLog.step.isOffline) stepLog.refusals.note(MAY_BE_EXCLUDED);
      else if (isWanted(new URL(url))) stepLog.refusals.noteSocketMessage(new URL(url));
    }
    if (atStart && !options.loadRequests) stepLog.effects = stepLog.effects.filter(({ role }) => role !== 'request');
    const canGoBack = options.actions && (await this.main.driver.canGoBack());
    const hide = <T>(data: T): T => this.secrets.hideIn(this.shared.secrets.hideIn(data));
    const view = {
      ...viewOf(contents, stepLog, instance, this.shared.config, hide, canGoBack),
      ...hide(stepLog.refusals.sum(atStart)),
    };
    const isSigningOn = instance.signOnOrigins.has(URL.parse(this.main.page.url())?.origin ?? '');
    return isSigningOn ? { ...view, actions: [], denied: true, blocked: LEAVES_SCOPE } : view;
  }

  private async watched<T>(work: () => Promise<T>): Promise<T | View> {
    const page = {
      ping: () => Promise.all(this.windows.all.map(({ driver }) => driver.ping())),
      isExcused: (): boolean => this.stepLog.awaitsServer,
      hasCrashed: (): boolean => this.health === 'crashed',
    };
    const outcome = await unlessHung(work(), page, this.options.hangMs);
    return 'result' in outcome ? outcome.result : this.die(outcome.crash);
  }

  private async die(crash: Crash): Promise<View> {
    await this.close();
    return { observation: { state: [], crashes: [crash], draws: 0 }, actions: [], stored: [] };
  }
}
