import { STATUS_CODES } from 'node:http';
import type { Browser, CDPSession } from 'playwright';
import { LEAVES_SCOPE } from '../../safety/harm.ts';
import type { Outgoing } from '../../safety/requests.ts';
import { isCall, isPartOfBuild } from '../../safety/requests.ts';
import { isSecretName } from '../../safety/secrets.ts';
import type { Answer, NetworkRecording } from '../network/network-recording.ts';
import {
  harmOf,
  headersFor,
  isAppsOwn,
  isNear,
  keepsLogin,
  LOAD_RULES,
  socketRuleOf,
  writeObjection,
  writes,
} from '../network/policy.ts';
import type { Code, Rewriter } from '../network/rewriting.ts';
import type { Shared } from '../pool/shared.ts';
import { withPrelude, workerPrelude } from '../session/agents.ts';
import type { StepLog } from '../session/step-log.ts';
import type { Instance } from '../targets/build.ts';
import { unlessGone } from './closing.ts';

/** A worker's script, and each module that it imports, is of the type `Other`. */
const WATCHED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping', 'Other'] as const;
const CODE_TYPES = ['Document', 'Script', 'Other'];
const EMPTY_PAGE: Answer = { status: 200, headers: { 'content-type': 'text/html' }, body: Buffer.alloc(0) };

/** The part of CDP's `Fetch.requestPaused` that is read here. */
interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { method: string; url: string; headers: Record<string, string>; postData?: string };
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: { name: string; value: string }[];
}

/** Whoever has the browser just now. */
export interface InterceptedTest {
  instance: Instance;
  /** Nothing is stopped during a login. */
  loggingIn?: boolean;
  networkRecording?: NetworkRecording;
  rewriting?: { rewriter: Rewriter; fetchText: Code['fetchText'] };
  /** Whether a frame is the top one of the tab or of a popup that it knows. */
  isTopFrame(frameId: string): boolean;
  /** Absent for a page that is no test's. */
  stepLog?: StepLog;
  /** Is told of a page's address before that is judged. */
  noteNavigation?(url: URL): void;
  noteWrite?(): void;
}

/**
 * Stands between the whole browser and the network. Unlike a Playwright route it sees every hop of a redirect
 * and a popup's first request, and it leaves the HTTP cache on.
 */
export class RequestInterceptor {
  private intercepted: InterceptedTest | undefined;
  private patterns = '';
  private readonly recording = new Map<string, (answer: Answer) => void>();

  private constructor(
    private readonly session: CDPSession,
    private readonly shared: Shared,
  ) {}

  static async install(browser: Browser, shared: Shared): Promise<RequestInterceptor> {
    const interceptor = new RequestInterceptor(await browser.newBrowserCDPSession(), shared);
    interceptor.session.on('Fetch.requestPaused', (paused) => {
      const isReply = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
      (isReply ? interceptor.onReply(paused) : interceptor.onRequest(paused)).catch(unlessGone);
    });
    return interceptor;
  }

  /** Scripts, styles and images are paused only where the config has something to say about them. */
  async watch(intercepted: InterceptedTest): Promise<void> {
    const { config } = this.shared;
    this.intercepted = intercepted;
    const all = config.scope.blockThirdParties || Object.keys(headersFor(intercepted.instance, config)).length > 0;
    const types = [...WATCHED_TYPES, ...(intercepted.rewriting ? ['Script' as const] : [])];
    const patterns = all ? [{}] : types.map((resourceType) => ({ resourceType }));
    if (JSON.stringify(patterns) === this.patterns) return;
    this.patterns = JSON.stringify(patterns);
    await this.session.send('Fetch.enable', { patterns });
  }

  async isAlive(): Promise<boolean> {
    return (await this.session.send('Browser.getVersion').catch(unlessGone)) !== undefined;
  }

  async remove(): Promise<void> {
    await this.session.detach().catch(unlessGone);
  }

  private async onRequest(paused: Paused): Promise<unknown> {
    const { intercepted } = this;
    if (!intercepted) return this.fail(paused);
    const { config, secrets } = this.shared;
    const { instance, networkRecording, loggingIn, stepLog } = intercepted;
    const { method, url, headers, postData } = paused.request;
    const request: Outgoing = { method, url: new URL(url), type: paused.resourceType, body: postData };
    const isDeed =
      (isCall(request) || request.type === 'Document') &&
      !isPartOfBuild(request.url) &&
      isNear(request.url, instance, config);
    request.isConfirmed = isDeed && stepLog?.isConfirmed;
    for (const [name, value] of Object.entries(headers))
      if (isSecretName(name) || /^cookie$/i.test(name)) secrets.addTokensIn(value);
    if (request.type === 'Document' && intercepted.isTopFrame(paused.frameId))
      intercepted.noteNavigation?.(request.url);

    const harm = loggingIn ? undefined : harmOf(request, instance, config, stepLog?.step ?? LOAD_RULES);
    if (harm) return this.refuse(paused, request, harm, intercepted);
    const onNetworkRecording =
      networkRecording?.holds(request) && !keepsLogin(request, instance) ? networkRecording : undefined;
    if (onNetworkRecording?.serves)
      return this.fulfill(paused, method === 'OPTIONS' ? preflightAnswer(headers) : onNetworkRecording.answer(request));
    const objection = loggingIn ? undefined : writeObjection(request, instance, config);
    if (objection) return this.refuse(paused, request, objection, intercepted);

    const recalled = request.type === 'Document' ? undefined : intercepted.rewriting?.rewriter.recall(url);
    if (typeof recalled === 'object') return this.serveCode(paused, recalled);
    const mayRewrite =
      request.type === 'Other' || (intercepted.rewriting && !recalled && CODE_TYPES.includes(request.type));

    if (!loggingIn && writes(request, instance)) intercepted.noteWrite?.();
    if (stepLog && isDeed && request.type !== 'Ping' && method !== 'OPTIONS') stepLog.isConfirmed = false;
    if (onNetworkRecording && method !== 'OPTIONS')
      this.recording.set(paused.requestId, onNetworkRecording.expect(request));
    if ((isCall(request) || request.type === 'Document') && isNear(request.url, instance, config))
      await this.shared.throttle.turn();
    // Headers that are given here hold for this hop alone, so a redirect takes them to no other origin.
    const added = request.url.origin === instance.origin ? headersFor(instance, config) : {};
    return this.session.send('Fetch.continueRequest', {
      requestId: paused.requestId,
      ...(Object.keys(added).length > 0 && { headers: entriesOf({ ...headers, ...added }) }),
      ...((mayRewrite || this.recording.has(paused.requestId)) && { interceptResponse: true }),
    });
  }

  private async onReply(paused: Paused): Promise<unknown> {
    const { requestId, resourceType, responseStatusCode: status, responseHeaders = [] } = paused;
    const keep = this.recording.get(requestId);
    const rewriting = this.intercepted?.rewriting;
    this.recording.delete(requestId);
    const headers = Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]));
    const type = headers['content-type'] ?? '';
    const kind = kindOfCode(resourceType, type);
    const isCode = kind && status === 200 && (rewriting || resourceType === 'Other');
    // A stream has no end to wait for, and a redirect no body to ask for.
    if ((keep || isCode) && status && !type.includes('event-stream')) {
      const content =
        headers.location && status >= 300 ? undefined : await this.session.send('Fetch.getResponseBody', { requestId });
      const answer = {
        status,
        headers,
        body: Buffer.from(content?.body ?? '', content?.base64Encoded ? 'base64' : 'utf8'),
      };
      keep?.(answer);
      const code = isCode && rewriting && { ...answer, url: paused.request.url, kind, fetchText: rewriting.fetchText };
      const rewritten = code && (await rewriting.rewriter.rewrite(code));
      if (rewritten || (isCode && resourceType === 'Other')) return this.serveCode(paused, rewritten || answer);
    }
    if (resourceType === 'Other') this.intercepted?.stepLog?.noteWorkerScript(paused.request.url);
    return this.session.send('Fetch.continueRequest', { requestId });
  }

  private serveCode(paused: Paused, code: Answer): Promise<unknown> {
    if (paused.resourceType !== 'Other') return this.fulfill(paused, code);
    this.intercepted?.stepLog?.noteWorkerScript(paused.request.url);
    const rule = socketRuleOf(this.shared.config, this.intercepted?.loggingIn);
    return this.fulfill(paused, withPrelude(code, workerPrelude(rule)));
  }

  private refuse(paused: Paused, request: Outgoing, reason: string, intercepted: InterceptedTest): Promise<unknown> {
    const isInner = request.type === 'Document' && !intercepted.isTopFrame(paused.frameId);
    const counts = isInner
      ? reason !== LEAVES_SCOPE
      : isAppsOwn(request, reason, intercepted.instance, this.shared.config);
    if (counts) intercepted.stepLog?.refusals.note(reason, request);
    // A frame or a new popup needs some document, or its opener waits for it for ever.
    return this.fulfill(paused, isInner ? EMPTY_PAGE : undefined);
  }

  private fulfill(paused: Paused, answer: Answer | undefined): Promise<unknown> {
    if (!answer) return this.fail(paused);
    return this.session.send('Fetch.fulfillRequest', {
      requestId: paused.requestId,
      responseCode: answer.status,
      responsePhrase: STATUS_CODES[answer.status] ?? 'Unknown',
      responseHeaders: entriesOf(answer.headers),
      body: answer.body.toString('base64'),
    });
  }

  private fail({ requestId }: Paused): Promise<unknown> {
    return this.session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }
}

/** The browser caches these, so a recording may lack one that a replay asks for. */
function preflightAnswer(asked: Record<string, string>): Answer {
  const header = (name: string): string => new Headers(asked).get(name) ?? '';
  const headers = {
    'access-control-allow-origin': header('origin'),
    'access-control-allow-methods': header('access-control-request-method'),
    'access-control-allow-headers': header('access-control-request-headers'),
    'access-control-allow-credentials': 'true',
  };
  return { status: 204, headers, body: Buffer.alloc(0) };
}

function entriesOf(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

function kindOfCode(resourceType: string, contentType: string): Code['kind'] | undefined {
  if (resourceType === 'Document') return contentType.includes('html') ? 'document' : undefined;
  return resourceType === 'Script' || (resourceType === 'Other' && contentType.includes('script'))
    ? 'script'
    : undefined;
}
