import { nameOfStorageState, readStorageState, type StorageStateSource } from '../../config/storage-state.ts';
import { GuiripError } from '../../model/errors.ts';
import type { View } from '../../model/view.ts';
import { withoutNamedSecrets } from '../../safety/secrets.ts';
import { isInScope } from '../network/policy.ts';
import type { Shared } from '../pool/shared.ts';
import type { Worker } from '../pool/worker.ts';
import type { LoginState } from '../session/context.ts';
import { runScript } from '../session/script.ts';
import type { Instance } from '../targets/build.ts';
import { runLoginModule } from './login-module.ts';
import { isLoginPage, isSmallForm, LoginSigns } from './login-signs.ts';

const MOST_COOKIES_TRIED = 6;

/** What tests start with, and how to tell that it no longer holds. */
export interface AuthState {
  loginState: LoginState;
  signs: LoginSigns;
}

/** The login to one site. It is done once, and again only when it has been lost. */
export class Login {
  /** Events after which a page only looks logged out, such as a link to the login page. */
  readonly falseSigns = new Set<string>();
  private auth: Promise<AuthState> | undefined;
  private readonly lost = new WeakSet<AuthState>();
  private hasBeenLost = false;
  private needlessCookies: Set<string> | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly shared: Shared,
  ) {}

  get canRenew(): boolean {
    const { steps, module } = this.shared.config.login;
    return Boolean(steps || module);
  }

  current(worker: Worker): Promise<AuthState> {
    this.auth ??= this.obtain(worker, this.hasBeenLost ? undefined : this.shared.config.storageState).catch(
      async (error) => {
        // The login is not to blame for that, and the next browser tries it again.
        if (await worker.hasCrashed()) this.auth = undefined;
        throw error;
      },
    );
    return this.auth;
  }

  /** Tests that lose one login together share the next. */
  renew(worker: Worker, lost: AuthState): Promise<AuthState> {
    if (!this.lost.has(lost)) this.auth = undefined;
    this.lost.add(lost);
    this.hasBeenLost = true;
    return this.current(worker);
  }

  failure(problem: string): GuiripError {
    const { storageState } = this.shared.config;
    const advice = this.canRenew
      ? 'Check "login" and its credentials; --headed shows what it does'
      : `Save ${nameOfStorageState(storageState)} anew, or give "login" steps in the config`;
    return new GuiripError(
      'bad-login',
      `The login to ${withoutNamedSecrets(this.instance.url)} ${this.shared.secrets.hide(problem)}. ${advice}.`,
    );
  }

  private async obtain(worker: Worker, file: StorageStateSource | undefined): Promise<AuthState> {
    if (!file && !this.canRenew) throw this.failure('has expired');
    const { outside, loginState, filledIn } = await this.logIn(worker, file);
    this.noteSecrets(loginState);
    const signs = new LoginSigns(
      outside,
      (await this.startWith(worker, loginState)).start,
      this.shared.config.login.needed ? filledIn : undefined,
    );

    if (signs.loginFailed && file && this.canRenew) return this.obtain(worker, undefined);
    if (signs.loginFailed) throw this.failure('does not hold: the start page still asks for one');
    this.needlessCookies ??= await this.findNeedlessCookies(worker, { loginState, signs });
    return { loginState: withoutCookies(loginState, this.needlessCookies), signs };
  }

  private async logIn(
    worker: Worker,
    file: StorageStateSource | undefined,
  ): Promise<{ outside: View; loginState: LoginState; filledIn: View[] }> {
    const { instance } = this;
    const { config, secrets } = this.shared;
    const { steps, module } = config.login;
    const saved = file ? await this.savedLoginState(file) : undefined;
    const noteNavigation = (url: URL): void => {
      if (!isInScope(url, instance, config)) instance.signOnOrigins.add(url.origin);
    };
    const { loaded, result, session } = await worker.visit(
      instance,
      { fresh: true, bare: true, loggingIn: true, noteNavigation },
      async (session) => {
        if (saved || !steps) return saved;
        const problem = await runScript(session, steps, secrets);
        if (problem) throw this.failure(`stopped, since its ${problem}`);
        if (isLoginPage(session.view))
          throw this.failure('was refused: after its last step the page still asks for one');
        const loginState = await session.loginState();
        if (!loginState) throw this.failure('led to a page that hung or crashed');
        return loginState;
      },
    );
    const byModule = (): Promise<LoginState> =>
      worker.withPage({ instance, loggingIn: true, noteNavigation }, (page) =>
        runLoginModule(module ?? '', page, instance.url, secrets),
      );
    const isFilledIn = (view: View, index: number): boolean =>
      session.steps[index]?.gesture === 'type' && isSmallForm(view);
    return { outside: loaded, loginState: result ?? (await byModule()), filledIn: session.views.filter(isFilledIn) };
  }

  /** Cookies hold for every port of a host, and so does the file's storage here. */
  private async savedLoginState(file: StorageStateSource): Promise<LoginState> {
    const { cookies, origins } = await readStorageState(file);
    const { origin, hostname } = new URL(this.instance.origin);
    const own =
      origins.find((one) => one.origin === origin) ?? origins.find((one) => new URL(one.origin).hostname === hostname);
    return {
      state: { cookies, origins: origins.map((one) => (one === own ? { ...one, origin } : one)) },
      sessionStorage: {},
    };
  }

  private noteSecrets({ state, sessionStorage }: LoginState): void {
    const { secrets } = this.shared;
    const stored = state.origins.flatMap(({ localStorage }) => localStorage);
    const databases = state.origins.map(({ indexedDB }) => indexedDB);
    for (const { name, value, httpOnly } of state.cookies)
      if (httpOnly || /sess|auth|sid|token/i.test(name)) secrets.add(value);
    secrets.addTokensIn(
      JSON.stringify([[...state.cookies, ...stored].map(({ value }) => value), sessionStorage, databases]),
    );
    this.shared.forgetLines();
  }

  private async startWith(
    worker: Worker,
    loginState: LoginState,
  ): Promise<{ start: View; after: LoginState; signedOn: boolean }> {
    let signedOn = false;
    const noteNavigation = ({ origin }: URL): void => {
      signedOn ||= origin !== this.instance.origin;
    };
    const { loaded, result } = await worker.visit(
      this.instance,
      { fresh: true, bare: true, loginState, noteNavigation },
      (session) => session.loginState(),
    );
    return { start: loaded, after: result ?? loginState, signedOn };
  }

  /**
   * A server's session remembers things, such as the pages last seen, and would carry them from test to test.
   * Where the login holds without its cookie and the server hands out a new one, each test gets its own.
   */
  private async findNeedlessCookies(worker: Worker, { loginState, signs }: AuthState): Promise<Set<string>> {
    const needless = new Set<string>();
    const { cookies } = loginState.state;
    if (!signs.areClear || cookies.length < 2) return needless;
    for (const { name } of cookies
      .filter(({ httpOnly, expires }) => httpOnly && expires < 0)
      .slice(0, MOST_COOKIES_TRIED)) {
      const without = withoutCookies(loginState, new Set([...needless, name]));
      const holds = async (): Promise<boolean> => {
        const { start, after, signedOn } = await this.startWith(worker, without);
        return signs.seemsLoggedIn(start) && !signedOn && after.state.cookies.some((cookie) => cookie.name === name);
      };
      // A cookie that is replaced on use works only once.
      if ((await holds()) && (await holds())) needless.add(name);
    }
    return needless;
  }
}

function withoutCookies(loginState: LoginState, names: ReadonlySet<string>): LoginState {
  return {
    ...loginState,
    state: { ...loginState.state, cookies: loginState.state.cookies.filter(({ name }) => !names.has(name)) },
  };
}
