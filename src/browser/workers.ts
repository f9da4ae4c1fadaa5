import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Browser } from 'playwright';
import type { Budget } from '../model/budget.ts';
import type { Config } from '../model/config.ts';
import type { Build } from './build.ts';
import { Guard, type WritePolicy } from './guard.ts';
import { launchBrowser } from './launch.ts';
import { Session } from './session.ts';
import { type Shared, Tab } from './tab.ts';

const MOST_DEFAULT_WORKERS = 8;

/** A hang is suspected quickly, and believed only after a long silence. */
const HANG_MS = { suspected: 2500, certain: 8000 };

export interface BrowserOptions {
  config: Config;
  headed?: boolean;
  writes?: WritePolicy;
}

export interface RunOptions {
  offers?: boolean;
  /** Use a new context, not a warm tab. */
  fresh?: boolean;
  /** Another seed for the page's random numbers. It needs a new context. */
  seed?: number;
  /** Give up on a silent page soon. */
  impatient?: boolean;
  /** Add what never answered to the polls and streams that are not waited for. Only a golden build may teach that. */
  learn?: boolean;
}

type Test<T> = (session: Session) => Promise<T>;

/** A browser of its own, so that a blocked request, a clipboard or a crash belongs to one test. */
interface Worker {
  browser: Browser;
  guard: Guard;
  warmTabs: Map<Build, Tab>;
}

/** Runs tests side by side, each from a clean start. */
export class Workers implements AsyncDisposable {
  readonly shared: Shared = { interned: new Map(), background: new Set(), gestures: 0 };
  private readonly limit: LimitFunction;
  private readonly all: Promise<Worker>[] = [];
  private readonly idle: Promise<Worker>[] = [];

  constructor(private readonly options: BrowserOptions) {
    this.limit = pLimit(options.config.workers ?? Math.min(availableParallelism(), MOST_DEFAULT_WORKERS));
  }

  /** With a budget, a test whose turn comes too late does not run. */
  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T>;
  run<T>(build: Build, options: RunOptions & { budget?: Budget }, test: Test<T>): Promise<T | undefined> {
    return this.limit(async () => {
      if (options.budget?.spent) return undefined;
      const worker = this.idle.pop() ?? this.hire();
      try {
        return await this.runOn(await worker, build, options, test);
      } finally {
        this.idle.push(worker);
      }
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.limit.clearQueue();
    // A browser that failed to start has already failed its test, with the reason.
    const started = (await Promise.allSettled(this.all)).filter((worker) => worker.status === 'fulfilled');
    await Promise.all(started.map(({ value }) => value.browser.close()));
  }

  private hire(): Promise<Worker> {
    const worker = launchBrowser(this.options.headed ?? false).then(async (browser) => ({
      browser,
      guard: await Guard.install(browser, this.options.writes),
      warmTabs: new Map<Build, Tab>(),
    }));
    this.all.push(worker);
    return worker;
  }

  private async runOn<T>(worker: Worker, build: Build, options: RunOptions, test: Test<T>): Promise<T> {
    const { config } = this.options;
    const fresh = options.fresh || options.seed !== undefined;
    let tab = fresh ? undefined : worker.warmTabs.get(build);
    if (!tab?.reusable) {
      await tab?.close();
      tab = await Tab.open(worker.browser, build, { ...config, seed: options.seed ?? config.seed }, this.shared);
      if (!fresh) worker.warmTabs.set(build, tab);
    }
    worker.guard.tab = tab;
    const start = await tab.start({
      offers: options.offers ?? false,
      hangMs: options.impatient ? HANG_MS.suspected : HANG_MS.certain,
    });
    const result = await test(new Session(tab, start));
    if (options.learn) for (const key of tab.unanswered) this.shared.background.add(key);
    if (fresh) await tab.close();
    return result;
  }
}
