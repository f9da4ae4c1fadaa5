import { isUtf8 } from 'node:buffer';
import { GuiripError } from '../../model/errors.ts';
import { shortHash } from '../../model/hash.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Reply } from '../../model/suite.ts';
import { templateOf } from '../../model/template.ts';
import type { Outgoing } from '../../safety/requests.ts';
import { isCall, isPartOfBuild } from '../../safety/requests.ts';
import { isSecretName } from '../../safety/secrets.ts';
import type { Answer } from '../driver.ts';
import type { Shared } from '../pool/shared.ts';
import { addressOfCall } from '../session/effects.ts';
import type { Instance } from '../targets/build.ts';

/** Stands for the build's origin. Unlike the mark in states, a reply may hold it by no chance. */
const ORIGIN = '‹the build›';

/** These tell of one transfer, or of a session. */
const PASSING_HEADERS =
  /^(set-cookie|content-(length|encoding)|transfer-encoding|connection|keep-alive|date|age|etag|expires|last-modified|cache-control|.*-id|server.*|cf-.*|x-(runtime|ratelimit.*))$/;

/** The API's replies in one test: being recorded, or served in the API's place. */
export class NetworkRecording {
  /** A reply that was too large to keep. */
  failure: GuiripError | undefined;
  private readonly slots: (Reply | undefined)[] = [];
  private readonly unused: Reply[];

  constructor(
    private readonly instance: Instance,
    private readonly shared: Shared,
    private readonly given?: readonly Reply[],
  ) {
    this.unused = [...(given ?? [])];
  }

  get serves(): boolean {
    return this.given !== undefined;
  }

  get replies(): readonly Reply[] {
    return this.given ?? this.slots.filter((reply) => reply !== undefined);
  }

  /** Pages and code come from the build under test. Calls and posted forms are the API's. */
  holds(request: Outgoing): boolean {
    return request.method === 'GET'
      ? isCall(request) && !isPartOfBuild(request.url)
      : isCall(request) || request.type === 'Document';
  }

  /** Keeps a place in the order of the requests. Call the result with the reply. */
  expect(request: Outgoing): (answer: Answer) => void {
    const slot = this.slots.push(undefined) - 1;
    const key = this.keyOf(request);
    return ({ status, headers, body }): void => {
      if (body.length > LIMITS.replyBytes) {
        const message = `The reply to ${key.request} is larger than ${LIMITS.replyBytes / 1e6} MB, the most that is recorded. Put its address under "scope.excludeUrls", or use a reset.`;
        this.failure = new GuiripError('too-large', message);
        return;
      }
      if (isUtf8(body)) this.shared.secrets.addNamedIn(body.toString());
      const portable = (text: string): string =>
        this.shared.secrets.hide(text).replaceAll(this.instance.origin, ORIGIN);
      const kept = Object.entries(headers).filter(([name]) => !PASSING_HEADERS.test(name) && !isSecretName(name));
      const content = isUtf8(body)
        ? { body: portable(body.toString()) }
        : { body: body.toString('base64'), binary: true };
      const reply = {
        ...key,
        status,
        headers: Object.fromEntries(kept.map(([name, value]) => [name, portable(value)])),
        ...content,
      };
      this.slots[slot] = this.shared.intern(JSON.stringify(reply)) as Reply;
    };
  }

  /** The first unused reply to the most alike request. A request that is sent once more gets its last reply again. */
  answer(request: Outgoing): Answer | undefined {
    const key = this.keyOf(request);
    const pathOf = (address: string): string => templateOf(address.split('?')[0] ?? '');
    const isSame = (reply: Reply): boolean => reply.request === key.request;
    const reply =
      this.take((one) => isSame(one) && one.sent === key.sent) ??
      this.take(isSame) ??
      this.take((one) => templateOf(one.request) === templateOf(key.request)) ??
      this.given?.findLast(isSame) ??
      this.take((one) => pathOf(one.request) === pathOf(key.request));
    if (!reply) return undefined;
    const local = (text: string): string => text.replaceAll(ORIGIN, this.instance.origin);
    return {
      status: reply.status,
      headers: Object.fromEntries(Object.entries(reply.headers).map(([name, value]) => [name, local(value)])),
      body: reply.binary ? Buffer.from(reply.body, 'base64') : Buffer.from(local(reply.body)),
    };
  }

  private take(matches: (reply: Reply) => boolean): Reply | undefined {
    const index = this.unused.findIndex(matches);
    return index < 0 ? undefined : this.unused.splice(index, 1)[0];
  }

  private keyOf({ method, url, body }: Outgoing): Pick<Reply, 'request' | 'sent'> {
    const { hide } = this.shared.secrets;
    return {
      request: hide(`${method} ${addressOfCall(url, this.instance)}`),
      ...(body && { sent: shortHash(hide(body)) }),
    };
  }
}
