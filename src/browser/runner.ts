import type { Config } from '../config/schema.ts';
import type { Step } from '../model/action.ts';
import type { Budget } from '../model/budget.ts';
import type { Reply, ROW_NOT_DRAWN, Trace } from '../model/suite.ts';
import type { View } from '../model/view.ts';
import type { Excludes } from '../safety/excludes.ts';
import type { Learned } from './learned.ts';
import type { Rewriter } from './network/rewriting.ts';
import type { Build, Instance } from './targets/build.ts';

/** Runs tests on a build, each from a clean start. It is all that the ripper and the replayer know of a browser. */
export interface Runner<S extends Session = Session> {
  readonly config: Config;
  readonly excludes: Excludes;
  readonly learned: Learned;
  /** With a budget, a test does not run if the budget is spent before it can start. */
  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T, S>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T, S>): Promise<T>;
  /** Whether a test has sent a write to the build's server. */
  hasWritten(build: Build): boolean;
}

/** A runner may call it more than once, so it must have no side effects outside its session. */
export type Test<T, S extends Session = Session> = (session: S) => Promise<T>;

/** One test in progress: the steps so far, and what each led to. */
export interface Session {
  readonly steps: readonly Step[];
  /** One for the load, then one for each step. */
  readonly views: readonly View[];
  /** The last of the views. */
  readonly view: View;
  /** Why the last step that was asked for could not be taken. */
  readonly stuck: string | undefined;
  /** Whether the test is stuck or its page is gone. No further step is taken then. */
  readonly ended: boolean;
  /** Gives whether the step was taken. By default, its widget is found by its id. */
  take(step: Step, findWidget?: WidgetFinder): Promise<boolean>;
  trace(): Trace;
  /** Whether the app waits to read the reply to a write whose failure was withheld. */
  awaitsWithheld(): Promise<boolean>;
}

/** Takes part in each test of a runner, from before its reset to its end. */
export interface Watcher {
  watch(instance: Instance, readsResults: boolean): Promise<TestWatch>;
}

export interface TestWatch extends Disposable {
  /** Has the last of the steps taken, and gives the view after it, or nothing if it cannot be taken. */
  step(steps: readonly Step[], take: () => Promise<View | undefined>): Promise<View | undefined>;
}

/** Gives a widget's index in the present state, or -1 if it is missing. */
export type WidgetFinder = (id: string, nth?: number) => number | typeof ROW_NOT_DRAWN;

export interface RunOptions {
  /** List the available actions in each view. */
  actions?: boolean;
  /** Add what the test shows to the runner's `learned`. Only for the golden build. */
  learn?: boolean;
  /** Use a new browser context, not a warm tab. */
  fresh?: boolean;
  /** Log in anew first, where that can be done, so that what the server keeps for one login shows as noise. */
  newLogin?: boolean;
  /** End the test on a page that seems logged out, so that no login form is filled in. */
  staysLoggedIn?: boolean;
  /** The path that the first step goes to, if it is a visit. The start page then need not be loaded. */
  goesTo?: string;
  /** Do not reset the server first. */
  keepsData?: boolean;
  /** Take a silent page for hung after a short time. */
  impatient?: boolean;
  /** Only load the start page: take no set-up steps, and record no replies. */
  bare?: boolean;
  /** Load an empty page in the start page's place, for a test that only fetches. */
  blank?: boolean;
  /** Seeds the page's random numbers, in place of the config's seed. */
  seed?: number;
  /** Serve these in the API's place. */
  replies?: readonly Reply[];
  /** Do not tell the app of a write that failed. */
  withholdsFailures?: boolean;
  /** Watch for late changes after these events. */
  lingersAfter?: ReadonlySet<string>;
  rewriter?: Rewriter;
  /** The test is for a person to see, in pictures and as a spec. */
  onShow?: boolean;
  /** Is given a Playwright trace of the test, unless that might hold a secret. */
  keepTrace?: (zip: Uint8Array) => void;
}
