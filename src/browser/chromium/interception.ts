import { STATUS_CODES } from 'node:http';
import type { CDPSession } from '@playwright/test';
import { unlessGone } from '../closing.ts';
import type { InterceptedRequest, RequestDecision, RequestHandler, RequestTypes } from '../driver.ts';

/** The part of `Fetch.requestPaused` that is read here. */
interface Paused {
  requestId: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: { method: string; url: string; headers: Record<string, string>; postData?: string };
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: { name: string; value: string }[];
}

/**
 * Pauses the whole browser's requests, and carries out the handler's decisions. Unlike a Playwright route it sees every
 * hop of a redirect and a popup's first request, and it leaves the HTTP cache on.
 */
export class Interception {
  private handler: RequestHandler | undefined;
  private patterns = '';

  constructor(private readonly session: CDPSession) {
    session.on('Fetch.requestPaused', (paused) => void this.resume(paused).catch(unlessGone));
  }

  async set(handler: RequestHandler, types: RequestTypes): Promise<void> {
    this.handler = handler;
    const patterns = types === 'all' ? [{}] : types.map((resourceType) => ({ resourceType }));
    if (JSON.stringify(patterns) === this.patterns) return;
    this.patterns = JSON.stringify(patterns);
    await this.session.send('Fetch.enable', { patterns });
  }

  private async resume(paused: Paused): Promise<unknown> {
    const { requestId } = paused;
    const decision = await this.decide(paused);
    switch (decision.kind) {
      case 'fail':
        return this.session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      case 'disconnect':
        return this.session.send('Fetch.failRequest', { requestId, errorReason: 'ConnectionReset' });
      case 'answer':
        return this.session.send('Fetch.fulfillRequest', {
          requestId,
          responseCode: decision.answer.status,
          responsePhrase: STATUS_CODES[decision.answer.status] ?? 'Unknown',
          responseHeaders: entriesOf(decision.answer.headers),
          body: decision.answer.body.toString('base64'),
        });
      case 'continue':
        return this.session.send('Fetch.continueRequest', {
          requestId,
          ...(decision.headers && { headers: entriesOf(decision.headers) }),
          ...(decision.wantsReply && { interceptResponse: true }),
        });
    }
  }

  private async decide(paused: Paused): Promise<RequestDecision> {
    if (!this.handler) return { kind: 'fail' };
    const { requestId: id, frameId, resourceType: type, responseStatusCode: status, responseHeaders = [] } = paused;
    const { method, url, headers, postData: body } = paused.request;
    const request: InterceptedRequest = {
      id,
      frameId,
      type,
      method,
      url,
      headers,
      body,
      isRedirected: paused.redirectedRequestId !== undefined,
    };
    if (status === undefined && paused.responseErrorReason === undefined) return this.handler.onRequest(request);
    return this.handler.onReply(request, {
      status,
      headers: Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value])),
      readBody: async (): Promise<Buffer> => {
        const content = await this.session.send('Fetch.getResponseBody', { requestId: id });
        return Buffer.from(content.body, content.base64Encoded ? 'base64' : 'utf8');
      },
    });
  }
}

function entriesOf(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}
