import type { Fate } from '../../model/fate.ts';
import { LEAVES_SCOPE } from '../../safety/harm.ts';
import { isCall, isPartOfBuild, type Outgoing } from '../../safety/requests.ts';
import { isSecretName } from '../../safety/secrets.ts';
import type {
  Answer,
  InterceptedReply,
  InterceptedRequest,
  RequestDecision,
  RequestHandler,
  RequestTypes,
} from '../driver.ts';
import type { Shared } from '../pool/shared.ts';
import { withPrelude, workerPrelude } from '../session/agents.ts';
import { addressOfCall } from '../session/effects.ts';
import type { StepLog } from '../session/step-log.ts';
import type { Instance } from '../targets/build.ts';
import { failureOf } from './disruptions.ts';
import type { NetworkRecording } from './network-recording.ts';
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
} from './policy.ts';
import type { Code, Rewriter } from './rewriting.ts';

/** The type of a worker's script, and of each module that it imports. */
const WORKER_CODE = 'Other';
const WATCHED_TYPES = ['Document', 'XHR', 'Fetch', 'Ping', WORKER_CODE] as const;
const CODE_TYPES = ['Document', 'Script', WORKER_CODE];
const EMPTY_PAGE: Answer = { status: 200, headers: { 'content-type': 'text/html' }, body: Buffer.alloc(0) };

/** The test whose requests are intercepted. */
export interface InterceptedTest {
  instance: Instance;
  /** Nothing is stopped during a login. */
  loggingIn?: boolean;
  networkRecording?: NetworkRecording;
  rewriting?: { rewriter: Rewriter; fetchText: Code['fetchText'] };
  /** Whether a frame is the top one of the tab or of a popup that it knows. */
  isTopFrame(frameId: string): boolean;
  /** Absent for a page that is no test's. */
  stepLog?: Pick<
    StepLog,
    'step' | 'isConfirmed' | 'hasAskedToConfirm' | 'refusals' | 'noteWorkerScript' | 'calls' | 'disruptions'
  >;
  noteHeldBack?(method: string, url: string): Promise<void>;
  /** Is told of a page's address before that is judged. */
  noteNavigation?(url: URL): void;
  noteWrite?(): void;
  wantsBlankPage?(): boolean;
}

/** Decides what becomes of each request of one test: it is refused, disrupted, answered from a recording, rewritten or sent on. */
export class RequestInterceptor implements RequestHandler {
  /** By request id, what takes the reply into the network recording. */
  private readonly awaitedReplies = new Map<string, (answer: Answer) => void>();
  /** The ids of the requests whose replies are to be held back. */
  private readonly toHold = new Set<string>();

  constructor(
    private readonly test: InterceptedTest,
    private readonly shared: Shared,
  ) {}

  /** Scripts, styles and images are paused only where the config has something to say about them. */
  get types(): RequestTypes {
    const { config } = this.shared;
    if (config.scope.blockThirdParties || Object.keys(headersFor(this.test.instance, config)).length > 0) return 'all';
    return this.test.rewriting ? [...WATCHED_TYPES, 'Script'] : WATCHED_TYPES;
  }

  async onRequest(paused: InterceptedRequest): Promise<RequestDecision> {
    const { test } = this;
    const { config, secrets } = this.shared;
    const { instance, loggingIn, stepLog } = test;
    const { method, type, headers, body } = paused;
    const request: Outgoing = { method, url: new URL(paused.url), type, body };
    request.isConfirmed = this.mayActOnData(request) && stepLog?.isConfirmed;
    for (const [name, value] of Object.entries(headers))
      if (isSecretName(name) || /^cookie$/i.test(name)) secrets.addTokensIn(value);
    if (type === 'Document' && test.isTopFrame(paused.frameId)) test.noteNavigation?.(request.url);

    if (type === 'Document' && test.wantsBlankPage?.()) return answerWith(EMPTY_PAGE);
    const harm = loggingIn ? undefined : harmOf(request, instance, config, stepLog?.step ?? LOAD_RULES);
    if (harm) return this.refuse(request, paused.frameId, harm);

    // The page knows a call only by its first address.
    const fate = paused.isRedirected ? undefined : this.fateOf(request);
    if (fate === 'unanswered') return this.holdBack(paused, { kind: 'fail' });
    const decision = failureOf(fate, headers) ?? (await this.route(paused, request));
    if (fate !== 'held') return decision;
    if (decision.kind !== 'continue') return this.holdBack(paused, decision);
    // The server gets the request now, so that it sees those of a test in their order.
    this.toHold.add(paused.id);
    return { ...decision, wantsReply: true };
  }

  async onReply(paused: InterceptedRequest, reply: InterceptedReply): Promise<RequestDecision> {
    const decision = await this.takeReply(paused, reply);
    return this.toHold.delete(paused.id) ? this.holdBack(paused, decision) : decision;
  }

  /** Notes a call of the app's, and says how the step disrupts it. */
  private fateOf(request: Outgoing): Fate | undefined {
    const { instance, stepLog } = this.test;
    const { method, url, type } = request;
    const isOwnCall = isCall(request) && type !== 'Ping' && method !== 'OPTIONS' && !keepsLogin(request, instance);
    if (!stepLog || !isOwnCall || (method === 'GET' && isPartOfBuild(url))) return undefined;
    const { config } = this.shared;
    // A write to a third party that is refused anyway, such as a usage count.
    if (!isNear(url, instance, config) && writeObjection(request, instance, config)) return undefined;
    const call = this.shared.secrets.hide(`${method} ${addressOfCall(url, instance)}`);
    stepLog.calls.push(call);
    return stepLog.disruptions.fateOf(call);
  }

  private async holdBack({ method, url }: InterceptedRequest, decision: RequestDecision): Promise<RequestDecision> {
    await Promise.all([this.test.stepLog?.disruptions.untilReleased(), this.test.noteHeldBack?.(method, url)]);
    return decision;
  }

  private goesToApp(request: Outgoing): boolean {
    return (
      (isCall(request) || request.type === 'Document') && isNear(request.url, this.test.instance, this.shared.config)
    );
  }

  private mayActOnData(request: Outgoing): boolean {
    return this.goesToApp(request) && !isPartOfBuild(request.url);
  }

  /** Who answers a request that does no harm: a recording, the rewriter, the server, or nobody. */
  private async route(paused: InterceptedRequest, request: Outgoing): Promise<RequestDecision> {
    const { test } = this;
    const { config, throttle } = this.shared;
    const { instance, networkRecording, loggingIn, stepLog, rewriting } = test;
    const { id, method, type, headers } = paused;
    const recording = networkRecording?.holds(request) && !keepsLogin(request, instance) ? networkRecording : undefined;
    if (recording?.serves)
      return answerWith(method === 'OPTIONS' ? preflightAnswer(headers) : recording.answer(request));
    const objection = loggingIn ? undefined : writeObjection(request, instance, config);
    if (objection) return this.refuse(request, paused.frameId, objection);

    const recalled = type === 'Document' ? undefined : rewriting?.rewriter.recall(paused.url);
    if (typeof recalled === 'object') return this.serveCode(paused, recalled);
    const mayRewrite = type === WORKER_CODE || (rewriting !== undefined && !recalled && CODE_TYPES.includes(type));

    if (!loggingIn && writes(request, instance)) test.noteWrite?.();
    if (stepLog && this.mayActOnData(request) && type !== 'Ping' && method !== 'OPTIONS') stepLog.isConfirmed = false;
    if (recording && method !== 'OPTIONS') this.awaitedReplies.set(id, recording.expect(request));
    if (this.goesToApp(request)) await throttle.turn();
    const added = request.url.origin === instance.origin ? headersFor(instance, config) : {};
    return {
      kind: 'continue',
      headers: Object.keys(added).length > 0 ? { ...headers, ...added } : undefined,
      wantsReply: mayRewrite || this.awaitedReplies.has(id),
    };
  }

  private async takeReply(
    paused: InterceptedRequest,
    { status, headers, readBody }: InterceptedReply,
  ): Promise<RequestDecision> {
    const { instance, rewriting, stepLog } = this.test;
    const { id, type, url } = paused;
    const record = this.awaitedReplies.get(id);
    this.awaitedReplies.delete(id);
    const contentType = headers['content-type'] ?? '';
    const kind = status === 200 && (rewriting || type === WORKER_CODE) ? kindOfCode(type, contentType) : undefined;
    // A stream has no end to wait for, and a redirect no body to ask for.
    if ((record || kind) && status && !contentType.includes('event-stream')) {
      const answer = { status, headers, body: headers.location && status >= 300 ? Buffer.alloc(0) : await readBody() };
      record?.(answer);
      const fetchText: Code['fetchText'] = async (named) =>
        URL.parse(named)?.origin === instance.origin ? rewriting?.fetchText(named) : undefined;
      const isForWorker = type === WORKER_CODE;
      const isRead = paused.method === 'GET' && !stepLog?.hasAskedToConfirm;
      const rewritten =
        kind && (await rewriting?.rewriter.rewrite({ ...answer, url, kind, isForWorker, isRead, fetchText }));
      if (rewritten || (kind && isForWorker)) return this.serveCode(paused, rewritten ?? answer);
    }
    if (type === WORKER_CODE) stepLog?.noteWorkerScript(url);
    return { kind: 'continue' };
  }

  /** A worker's code gets the prelude that holds its sockets to the rule on writes. */
  private serveCode({ type, url }: InterceptedRequest, code: Answer): RequestDecision {
    if (type !== WORKER_CODE) return answerWith(code);
    this.test.stepLog?.noteWorkerScript(url);
    return answerWith(withPrelude(code, workerPrelude(socketRuleOf(this.shared.config, this.test.loggingIn))));
  }

  private refuse(request: Outgoing, frameId: string, reason: string): RequestDecision {
    const { test } = this;
    const isInner = request.type === 'Document' && !test.isTopFrame(frameId);
    const counts = isInner ? reason !== LEAVES_SCOPE : isAppsOwn(request, reason, test.instance, this.shared.config);
    if (counts) test.stepLog?.refusals.note(reason, request);
    // A frame or a new popup needs some document, or its opener waits for it for ever.
    return answerWith(isInner ? EMPTY_PAGE : undefined);
  }
}

function answerWith(answer: Answer | undefined): RequestDecision {
  return answer ? { kind: 'answer', answer } : { kind: 'fail' };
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

function kindOfCode(type: string, contentType: string): Code['kind'] | undefined {
  if (type === 'Document') return contentType.includes('html') ? 'document' : undefined;
  return type === 'Script' || (type === WORKER_CODE && contentType.includes('script')) ? 'script' : undefined;
}
