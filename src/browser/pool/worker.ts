import type { Browser, Page } from '@playwright/test';
import type { View } from '../../model/view.ts';
import type { Browsers } from '../chromium/browsers.ts';
import { ChromiumDriver } from '../chromium/driver.ts';
import { unlessGone } from '../closing.ts';
import type { Driver } from '../driver.ts';
import type { Overload } from '../network/health.ts';
import { NetworkRecording } from '../network/network-recording.ts';
import { hasLogin } from '../network/policy.ts';
import { type InterceptedTest, RequestInterceptor } from '../network/request-interceptor.ts';
import type { RunOptions, TestWatch } from '../runner.ts';
import { newPlainContext, type Variation } from '../session/context.ts';
import { runScript } from '../session/script.ts';
import { BrowserSession } from '../session/session.ts';
import { leavesStartPage } from '../session/start-page.ts';
import { Tab } from '../session/tab.ts';
import type { Instance } from '../targets/build.ts';
import type { Shared } from './shared.ts';
import { WatchedSession } from './watched-session.ts';

/** How long a page may be silent: in an impatient run, and in the runs that confirm a hang. */
const HANG_MS = { suspected: 2500, certain: 8000 };

export type VisitOptions = Omit<RunOptions, 'learn'> &
  Pick<Variation, 'loginState' | 'loggingIn'> & { endsAt?: (view: View) => boolean; watch?: TestWatch } & Partial<
    Pick<InterceptedTest, 'noteNavigation' | 'noteWrite'>
  >;

export interface Visit<T> {
  result: T;
  session: BrowserSession;
  /** What the start page showed before the set-up steps. */
  loaded: View;
  /** Why the set-up steps could not be taken. */
  problem?: string;
  unanswered: string[];
  overload?: Overload;
  /** The event that ended the login in this test, and did so again after a new login. */
  logsOut?: string;
}

/** Where a worker's browser comes from. */
export interface BrowserSource {
  browsers: Browsers;
  /** One that is lent. It is left open, and its owner takes the traces. */
  browser?: Browser;
}

/** A browser of its own, so that a blocked request, a clipboard or a crash belongs to one test. */
export class Worker {
  private started: Promise<Driver> | undefined;
  private browser: Browser | undefined;
  private isClosed = false;
  /** For each instance, one for its code as it is served and one for rewritten code. */
  private readonly warmTabs = new Map<string, Tab>();

  constructor(
    private readonly shared: Shared,
    private readonly source: BrowserSource,
  ) {}

  /** Asks, since a lost connection fails calls before it is reported. */
  async hasCrashed(): Promise<boolean> {
    if (!this.browser) return false;
    const [started] = await Promise.allSettled([this.started]);
    return started.status === 'rejected' || !(await started.value?.isAlive());
  }

  /** The next visit starts a new browser. */
  restart(): void {
    this.started = undefined;
    this.browser = undefined;
    this.warmTabs.clear();
  }

  /** Runs a test once, from a clean start. */
  async visit<T>(
    instance: Instance,
    options: VisitOptions,
    test: (session: BrowserSession) => Promise<T>,
  ): Promise<Visit<T>> {
    const { config, secrets } = this.shared;
    const { bare, replies, rewriter, loggingIn, noteNavigation } = options;
    const isOwnContext = options.fresh || options.onShow || options.withholdsFailures || options.seed !== undefined;
    const tab = await this.tabFor(instance, { ...options, setup: rewriter?.setup }, !isOwnContext);
    const noteWrite = (): void => {
      tab.stepLog.cache.noteWrite();
      options.noteWrite?.();
    };
    const networkRecording =
      !bare && (replies || config.backend === 'recorded')
        ? new NetworkRecording(instance, this.shared, replies)
        : undefined;

    tab.hear = rewriter?.hear;

    await this.intercept({
      instance,
      networkRecording,
      rewriting: rewriter && { rewriter, fetchText: (url) => tab.fetchText(url) },
      loggingIn,
      noteNavigation,
      noteWrite,
      isTopFrame: (frameId) => tab.windows.all.some((window) => window.driver.frameId === frameId),
      noteHeldBack: (method, url) => tab.windows.tellAll('noteHeldBack', method, url),
      wantsBlankPage: () => options.blank || tab.startPage.isBlank,
      stepLog: tab.stepLog,
    });
    const tracing =
      options.keepTrace && !this.source.browser && !hasLogin(config) && secrets.isEmpty
        ? await tab.beginTracing()
        : undefined;
    const { actions = false, lingersAfter } = options;
    const hangMs = options.impatient ? HANG_MS.suspected : HANG_MS.certain;
    const load = (): Promise<View> =>
      tab.start({ actions, hangMs, loadRequests: networkRecording !== undefined, onWrite: noteWrite, lingersAfter });
    const [{ goto } = { goto: options.goesTo }] = bare ? [] : config.setup;
    // A recorded backend and a rewriter's listener both take note of what the start page loads.
    const maySkip = leavesStartPage(instance, goto) && !isOwnContext && !networkRecording && !rewriter?.hear;
    const loaded = await tab.startPage.open(load, maySkip, actions);
    const setUp = new BrowserSession(tab, loaded);
    const problem = bare ? undefined : await runScript(setUp, config.setup, secrets);
    if (setUp.steps.length > 0) await tab.forgetHistory();
    const session = new WatchedSession(tab, startAfter(setUp), networkRecording, options.endsAt);
    session.watch = options.watch;
    const result = await test(session);
    if (networkRecording?.failure) throw networkRecording.failure;
    const zip = tab.alive && secrets.isEmpty && tab.secrets.isEmpty ? await tracing?.end() : undefined;
    if (zip) options.keepTrace?.(zip);
    await tab.wipeClipboard(session.views.some(({ observation }) => observation.state.some((one) => one.clipboard)));
    if (isOwnContext) await tab.close();
    return {
      result,
      session,
      loaded,
      problem,
      unanswered: [...tab.windows.unanswered],
      overload: tab.stepLog.health.overload,
    };
  }

  /** Gives an empty page with no agent, in a context of its own. */
  async withPage<T>(
    intercepted: Pick<InterceptedTest, 'instance' | 'loggingIn' | 'noteNavigation'>,
    use: (page: Page) => Promise<T>,
  ): Promise<T> {
    const driver = await this.start();
    const context = await newPlainContext(driver.browser, this.shared.config);
    try {
      const page = await context.newPage();
      const frameId = await driver.frameIdOf(page);
      await this.intercept({
        ...intercepted,
        isTopFrame: (id) => id === frameId,
      });
      return await use(page);
    } finally {
      await context.close().catch(unlessGone);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    // A browser that failed to start has already failed its test, with the reason.
    const [started] = await Promise.allSettled([this.started]);
    if (!this.source.browser) return this.browser?.close();
    await Promise.all([...this.warmTabs.values()].map((tab) => tab.close()));
    if (started.status === 'fulfilled') await started.value?.disconnect();
  }

  private start(): Promise<Driver> {
    // A test that an error or an abort left behind must not start a browser that nobody would close.
    if (this.isClosed) throw new Error('The worker is closed.');
    const { browser: lent, browsers } = this.source;
    this.started ??= (lent ? Promise.resolve(lent) : browsers.open()).then(async (browser) => {
      this.browser = browser;
      return ChromiumDriver.connect(browser);
    });
    return this.started;
  }

  private async intercept(test: InterceptedTest): Promise<void> {
    const interceptor = new RequestInterceptor(test, this.shared);
    await (await this.start()).intercept(interceptor, interceptor.types);
  }

  private async tabFor(instance: Instance, variation: Variation, warm: boolean): Promise<Tab> {
    const { loginState, seed, loggingIn, onShow, withholdsFailures, setup } = variation;
    const key = `${instance.url} ${setup !== undefined}`;
    const used = warm ? this.warmTabs.get(key) : undefined;
    // A tab has the scripts that it has loaded in its cache, where no other rewriter gets at them.
    if (
      used?.reusable &&
      used.instance === instance &&
      used.variation.loginState === loginState &&
      used.variation.setup === setup
    )
      return used;
    await used?.close();
    const tab = await Tab.open(await this.start(), instance, this.shared, {
      loginState,
      seed,
      loggingIn,
      onShow,
      withholdsFailures,
      setup,
    });
    const isSeen = onShow || this.source.browser || this.source.browsers.areHeaded;
    if (!isSeen) await tab.windows.main.driver.stopPainting(this.shared.config.page.viewport);
    if (warm) this.warmTabs.set(key, tab);
    return tab;
  }
}

/** A test starts where its set-up ends, with the crashes on the way there and with no page to go back to. */
function startAfter({ view, views }: BrowserSession): View {
  if (views.length === 1) return view;
  const crashes = views.flatMap(({ observation }) => observation.crashes);
  const actions = view.actions.filter(({ action }) => action.gesture !== 'back');
  return { ...view, actions, observation: { ...view.observation, crashes } };
}
