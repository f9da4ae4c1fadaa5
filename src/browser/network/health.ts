import type { Request, Response } from '@playwright/test';
import type { Config } from '../../config/schema.ts';
import { templateOf } from '../../model/template.ts';
import type { Instance } from '../targets/build.ts';
import { isNear } from './policy.ts';
import { retryAfterMs } from './throttle.ts';

const NO_BACKEND = [502, 504];
const RESTART_MS = 1000;

export interface Overload {
  status: number;
  pauseMs: number;
}

/** Tells when the app's servers are down or overloaded. What a test shows then says nothing of the build. */
export class Health {
  /** Why a server could not be reached. */
  outage: string | undefined;
  /** A refusal that may pass. */
  overload: Overload | undefined;

  constructor(
    private readonly instance: Instance,
    private readonly config: Config,
  ) {}

  noteResponse(response: Response): void {
    const [request, status] = [response.request(), response.status()];
    const url = new URL(request.url());
    if (!url.protocol.startsWith('http') || !isNear(url, this.instance, this.config)) return;
    const call = `${request.method()} ${url.origin}${templateOf(url.pathname)}`;
    if (status < 400) {
      this.instance.answered.add(url.origin).add(call);
      return;
    }
    const asked = retryAfterMs(status, response.headers()['retry-after']);
    const isStartPage = url.href === this.instance.url.split('#')[0];
    if (asked !== undefined) this.overload ??= { status, pauseMs: asked };
    else if (isStartPage && [...NO_BACKEND, 503].includes(status)) this.outage = `status ${status}`;
    else if (NO_BACKEND.includes(status) && this.instance.answered.has(call))
      this.overload ??= { status, pauseMs: RESTART_MS };
  }

  noteUnreachable(request: Request, cause: string): void {
    const { origin } = new URL(request.url());
    if (origin === this.instance.origin) this.outage = cause;
    else if (this.instance.answered.has(origin)) this.outage = `${origin}: ${cause}`;
  }
}
