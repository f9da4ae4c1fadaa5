import { routeOf } from '../../model/template.ts';
import type { Refused } from '../../model/view.ts';
import type { Outgoing } from '../../safety/requests.ts';
import { WRITES } from '../../safety/writes.ts';

/** Tells a stopped request that an event is there to send from one that only comes along with it. */
export class Refusals {
  private stopped: { reason: string; write?: string; isBeacon?: boolean }[] = [];
  private loadedPage = false;
  private readonly sentWhileLoading = new Set<string>();

  begin(): void {
    this.stopped = [];
    this.loadedPage = false;
  }

  noteLoad(): void {
    this.loadedPage = true;
  }

  note(reason: string, request?: Outgoing): void {
    const isCall = request && reason === WRITES && request.type !== 'Document';
    const write = isCall ? `${request.method} ${routeOf(request.url.pathname)}` : undefined;
    this.stopped.push({ reason, write, isBeacon: request?.type === 'Ping' });
  }

  /** All of an app's messages go to one address, so those at the start say nothing of the later ones. */
  noteSocketMessage({ pathname }: URL): void {
    this.stopped.push({ reason: WRITES, write: this.loadedPage ? `WS ${routeOf(pathname)}` : undefined });
  }

  /** With `atStart`, the writes so far are the page's own habit, and no later event's doing. */
  sum(atStart: boolean): Refused {
    if (atStart) for (const { write } of this.stopped) if (write) this.sentWhileLoading.add(write);
    const aside = this.stopped.filter(
      ({ write, isBeacon }) => write && (isBeacon || this.loadedPage || this.sentWhileLoading.has(write)),
    );
    return {
      blocked: this.stopped.find((one) => !aside.includes(one))?.reason,
      stoppedAside: aside.flatMap(({ write }) => write ?? []),
      stoppedCalls: aside.flatMap(({ write, isBeacon }) => (isBeacon ? [] : (write ?? []))),
    };
  }
}
