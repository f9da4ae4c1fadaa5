import { endpointOf, isFailure } from '../../model/disruption.ts';
import type { Disruption, Fate } from '../../model/fate.ts';
import type { RequestDecision } from '../driver.ts';

/** By this header a server error is known to be guirip's own. */
const MARK = 'x-guirip';

/** Which calls of a test are failed or held back, and the replies that are waiting. */
export class Disruptions {
  /** Whether the present step has made a call that its disruption is for. */
  hasApplied = false;
  private current: Disruption | undefined;
  private lasting: Disruption[] = [];
  private held: (() => void)[] = [];

  /** What the last test left waiting goes with its page. */
  beginTest(): void {
    this.lasting = [];
    this.held = [];
  }

  beginStep(disruption: Disruption | undefined): void {
    if (this.current?.fate === 'unanswered') this.lasting.push(this.current);
    this.current = disruption;
    this.hasApplied = false;
  }

  /** Takes note of a call, by its method and address, and says what is to become of it. */
  fateOf(request: string): Fate | undefined {
    const isFor = (one: Disruption | undefined): boolean =>
      one !== undefined && endpointOf(one.request) === endpointOf(request);
    this.hasApplied ||= isFor(this.current);
    return [this.current, ...this.lasting].find(isFor)?.fate;
  }

  untilReleased(): Promise<void> {
    return new Promise((resolve) => this.held.push(resolve));
  }

  release(): void {
    for (const resume of this.held.splice(0)) resume();
  }
}

/** What stands in for the server, where the fate is a failure. A page on another origin may read it too. */
export function failureOf(fate: Fate | undefined, requestHeaders: Record<string, string>): RequestDecision | undefined {
  if (!isFailure(fate)) return undefined;
  if (fate === 'lost connection') return { kind: 'disconnect' };
  const headers = {
    [MARK]: fate ?? '',
    'content-type': 'text/plain',
    'access-control-allow-origin': new Headers(requestHeaders).get('origin') ?? '*',
    'access-control-allow-credentials': 'true',
  };
  return { kind: 'answer', answer: { status: 500, headers, body: Buffer.from('Internal Server Error') } };
}

export function isOwnFailure(replyHeaders: Record<string, string>): boolean {
  return MARK in replyHeaders;
}
