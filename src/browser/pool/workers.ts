import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Config } from '../../config/schema.ts';
import type { Budget } from '../../model/budget.ts';
import { getOrCreate } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Excludes } from '../../safety/excludes.ts';
import { isSecretName, withoutNamedSecrets } from '../../safety/secrets.ts';
import { Login } from '../auth/login.ts';
import { type BrowserOptions, Browsers } from '../chromium/browsers.ts';
import { Learned } from '../learned.ts';
import { hasLogin, headersFor } from '../network/policy.ts';
import type { Runner, RunOptions, Test, Watcher } from '../runner.ts';
import type { BrowserSession } from '../session/session.ts';
import type { Build, Instance } from '../targets/build.ts';
import { locate } from '../targets/locate.ts';
import type { Lease } from '../targets/servers.ts';
import { Servers } from '../targets/servers.ts';
import { Shared } from './shared.ts';
import type { Visit } from './worker.ts';
import { type BrowserSource, Worker } from './worker.ts';
import type { Abortable } from './wrappers/abort.ts';
import { abortableBy } from './wrappers/abort.ts';
import type { Attempt } from './wrappers/attempt.ts';
import { withCrashRecovery } from './wrappers/crash-recovery.ts';
import { withLogin } from './wrappers/login.ts';
import { withOverloadRetry } from './wrappers/overload-retry.ts';
import { withReset } from './wrappers/reset.ts';

const MOST_DEFAULT_WORKERS = 8;
const WORKERS_A_SERVER = 2;

/** With more workers than the rate can feed, a request would wait longer than its step does. */
const REQUESTS_A_WORKER = 4;

/** The runner that has browsers: it runs tests side by side, one on each worker. */
export class Workers implements Runner<BrowserSession>, AsyncDisposable {
  readonly shared: Shared;
  readonly servers: Servers;
  readonly config: Config;
  readonly excludes: Excludes;
  readonly learned: Learned;
  watcher: Watcher | undefined;
  private readonly logins = new Map<Instance, Login>();
  private readonly limit: LimitFunction;
  private readonly source: BrowserSource;
  private readonly all: Worker[] = [];
  private readonly idle: Worker[] = [];
  private readonly abortable: Abortable;

  private closed = false;

  constructor(options: { config: Config; signal?: AbortSignal } & BrowserOptions & Pick<BrowserSource, 'browser'>) {
    const { workers, http } = options.config;
    const fed = Math.ceil((http.requestsPerSecond ?? Number.POSITIVE_INFINITY) / REQUESTS_A_WORKER);
    this.shared = new Shared(options.config);
    this.config = options.config;

    this.excludes = this.shared.excludes;
    this.learned = new Learned(this.shared.background);
    this.servers = new Servers(this.shared);
    this.source = { browsers: new Browsers(options), browser: options.browser };
    this.abortable = abortableBy(options.signal);
    const remote = WORKERS_A_SERVER * (options.connect?.length ?? 0);
    this.limit = pLimit(workers ?? Math.min(remote || Math.min(availableParallelism(), MOST_DEFAULT_WORKERS), fed));
  }

  get count(): number {
    return this.limit.concurrency;
  }

  /** Checks that the build's instances answer, and finds their canonical addresses. */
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

  run<T>(build: Build, options: RunOptions & { budget: Budget }, test: Test<T, BrowserSession>): Promise<T | undefined>;
  run<T>(build: Build, options: RunOptions, test: Test<T, BrowserSession>): Promise<T>;
  run<T>(
    build: Build,
    options: RunOptions & { budget?: Budget },
    test: Test<T, BrowserSession>,
  ): Promise<T | undefined> {
    return this.abortable(async () => {
      // A test that waits for its server must not keep a worker from the other build's tests.
      using lease = await this.servers.take(build, options.replies === undefined);
      return await this.withWorker(async (worker) => {
        using watch = await this.watcher?.watch(lease.instance, !options.onShow);
        if (options.budget?.spent || this.closed) return undefined;
        const visit = await this.attemptFor(test, worker, lease)({ ...options, watch });
        if (visit.problem) throw this.setupFailure(lease.instance, visit.problem);
        if (options.learn) this.learnFrom(visit, build);
        return visit.result;
      });
    });
  }

  hasWritten(build: Build): boolean {
    return this.servers.hasWritten(build);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.closed = true;
    this.limit.clearQueue();
    await Promise.all(this.all.map((worker) => worker.close()));
  }

  private withWorker<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
    const inTurn = async (): Promise<T> => {
      const worker = this.idle.pop() ?? new Worker(this.shared, this.source);
      if (!this.all.includes(worker)) this.all.push(worker);
      try {
        return await work(worker);
      } finally {
        this.idle.push(worker);
      }
    };
    return this.abortable(() => this.limit(inTurn));
  }

  /** Wraps the test, from the inside out. The reset comes before the login, since it may end one. */
  private attemptFor<T>(test: Test<T, BrowserSession>, worker: Worker, lease: Lease): Attempt<T> {
    const { instance } = lease;
    let attempt: Attempt<T> = (options) => worker.visit(instance, options, test);
    if (hasLogin(this.config)) {
      const login = getOrCreate(this.logins, instance, () => new Login(instance, this.shared));
      attempt = withLogin(attempt, login, worker, lease);
    }
    attempt = withReset(attempt, lease);
    attempt = withOverloadRetry(attempt, instance, this.shared.throttle);
    return withCrashRecovery(attempt, worker, () => this.closed);
  }

  private setupFailure({ url }: Instance, problem: string): GuiripError {
    const message = `On ${withoutNamedSecrets(url)}, the config's setup ${problem}. Mend it; --headed shows what it does.`;
    return new GuiripError('bad-config', this.shared.secrets.hide(message));
  }

  private learnFrom({ session, unanswered, logsOut }: Visit<unknown>, build: Build): void {
    for (const key of unanswered) this.learned.background.add(key);
    if (logsOut) this.learned.logouts.add(logsOut);
    this.learned.noteViews(session, !this.hasWritten(build));
  }
}
