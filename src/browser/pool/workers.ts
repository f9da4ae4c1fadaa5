import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Config } from '../../config/schema.ts';
import type { Budget } from '../../model/budget.ts';
import { getOrCreate } from '../../model/collections.ts';
import type { Observation } from '../../model/state.ts';
import { isSecretName } from '../../safety/secrets.ts';
import { Login } from '../auth/login.ts';
import { type BrowserOptions, Browsers } from '../chromium/browsers.ts';
import { hasLogin, headersFor } from '../network/policy.ts';
import type { Build, Instance } from '../targets/build.ts';
import { locate } from '../targets/locate.ts';
import { Servers } from '../targets/servers.ts';
import { type Test, type Undisturbed, visitUndisturbed } from './attempts.ts';
import { Shared } from './shared.ts';
import { type Source, type VisitOptions, Worker } from './worker.ts';

const MOST_DEFAULT_WORKERS = 8;
const WORKERS_A_SERVER = 2;

/** With more workers than the rate can feed, a request would wait longer than its step does. */
const REQUESTS_A_WORKER = 4;

/** What the golden build first showed is kept for sequences up to this long. */
const LONGEST_REMEMBERED = 5;

export interface RunOptions
  extends Pick<
    VisitOptions,
    | 'actions'
    | 'fresh'
    | 'impatient'
    | 'replies'
    | 'seed'
    | 'onShow'
    | 'keepTrace'
    | 'rewriter'
    | 'withholdsFailures'
    | 'lingersAfter'
    | 'bare'
  > {
  /** Add what never answered to the polls and streams that are not waited for. Only a golden build may teach that. */
  learn?: boolean;
}

/** Runs tests side by side, each from a clean start. A test may be run again, so it must change nothing outside. */
export class Workers implements AsyncDisposable {
  readonly shared: Shared;
  readonly servers: Servers;
  /** Events that were found to end the login, although nothing had said that they would. */
  readonly logouts = new Set<string>();
  private readonly firstSeen = new Map<string, Observation>();
  private readonly logins = new Map<Instance, Login>();
  private readonly limit: LimitFunction;
  private readonly source: Source;
  private readonly all: Worker[] = [];
  private readonly idle: Worker[] = [];
  private closed = false;

  constructor(options: { config: Config } & BrowserOptions & Pick<Source, 'browser'>) {
    const { workers, http } = options.config;
    const fed = Math.ceil((http.requestsPerSecond ?? Number.POSITIVE_INFINITY) / REQUESTS_A_WORKER);
    this.shared = new Shared(options.config);
    this.servers = new Servers(this.shared);
    this.source = { browsers: new Browsers(options), browser: options.browser };
    const remote = WORKERS_A_SERVER * (options.connect?.length ?? 0);
    this.limit = pLimit(workers ?? Math.min(remote || Math.min(availableParallelism(), MOST_DEFAULT_WORKERS), fed));
  }

  get count(): number {
    return this.limit.concurrency;
  }

  /** Checks that the build's sites answer, and finds their canonical addresses. */
  async admit(build: Build): Promise<void> {
    const { config, secrets } = this.shared;
    for (const instance of build.instances) {
      // Of "Bearer x" or "Basic x", the x may show alone.
      const values = Object.values(headersFor(instance, config)).flatMap((value) => [
        value,
        value.split(' ').at(-1) ?? '',
      ]);
      for (const value of values) secrets.add(value);
      const { search, hash } = instance.given;
      for (const [name, value] of new URLSearchParams((search + hash).replace(/[?#]/g, '&')))
        if (isSecretName(name)) secrets.add(value);
      secrets.addPassword((instance.credentials ?? config.http.credentials)?.password ?? '');
      if (!build.isFolder) await this.withWorker((worker) => locate(instance, worker, hasLogin(config)));
    }
  }

  /** With a budget, a test whose turn comes too late does not run. */
  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T>): Promise<T>;
  run<T>(build: Build, options: RunOptions & { budget?: Budget }, test: Test<T>): Promise<T | undefined> {
    const { shared } = this;
    return this.withWorker(async (worker) => {
      using lease = await this.servers.take(build, options.replies === undefined);
      if (options.budget?.spent || this.closed) return undefined;
      const login = hasLogin(shared.config)
        ? getOrCreate(this.logins, lease.instance, () => new Login(lease.instance, shared))
        : undefined;
      const visit = await visitUndisturbed(
        { worker, lease, login, shared, isClosed: () => this.closed },
        options,
        test,
      );
      if (options.learn) this.learnFrom(visit);
      return visit.result;
    });
  }

  /** What the golden build showed when it first took these events. */
  firstSeenAfter(events: readonly string[]): Observation | undefined {
    return this.firstSeen.get(events.join('\n'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.closed = true;
    this.limit.clearQueue();
    await Promise.all(this.all.map((worker) => worker.close()));
  }

  private withWorker<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
    return this.limit(async () => {
      const worker = this.idle.pop() ?? new Worker(this.shared, this.source);
      if (!this.all.includes(worker)) this.all.push(worker);
      try {
        return await work(worker);
      } finally {
        this.idle.push(worker);
      }
    });
  }

  private learnFrom({ session, unanswered, logsOut }: Undisturbed<unknown>): void {
    for (const key of unanswered) this.shared.background.add(key);
    if (logsOut) this.logouts.add(logsOut);
    const events = session.steps.map(({ event }) => event);
    for (const [taken, { observation }] of session.views.slice(0, LONGEST_REMEMBERED + 1).entries())
      getOrCreate(this.firstSeen, events.slice(0, taken).join('\n'), () => observation);
  }
}
